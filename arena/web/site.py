"""A league as a static site: a front page, a page for each bot, and the games' replays."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from arena.errors import InputError
from arena.referees.process.system import parallel_map
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.contest.access import STRANGER
from arena.tournaments.contest.club import Club
from arena.tournaments.league.league import CountedGame, League, open_league, relocated
from arena.tournaments.league.season import Season
from arena.tournaments.league.snapshot import Snapshot
from arena.translation import tr
from arena.views.notes import season_remarks
from arena.web import figures
from arena.web.club_page import task_lines, term_part
from arena.web.figures import Appearance
from arena.web.league_pages import bot_values, reported, results_part
from arena.web.output_folder import SiteFolder
from arena.web.render import Links, asset, asset_names, render, save_page, slug
from arena.web.replay_page import Place, Report, replay_page, reports
from arena.web.rules_page import rules_values
from arena.web.show_page import show_page

MOST_ROWS = 2000
"""Games listed on a bot's page, unless more than this have a replay."""


class Published(NamedTuple):
    front_page: Path
    show: Path | None
    """A knockout's show."""
    bots: int
    games: int
    replays: int


def write_site(
    folder: Path,
    out: Path,
    *,
    logs: bool,
    max_replays: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Published:
    """Write or update the site of the league in `folder`. `progress` counts the replays."""
    with open_league(folder, frozen=True) as league:
        site = _Site(league, folder.resolve(), logs=logs, max_replays=max_replays)
        site.write(SiteFolder(out, logs=logs), progress)
    show = out / "show.html" if site.snapshot.bracket else None
    return Published(
        out / "index.html", show, len(site.snapshot.names), len(site.games), len(site.exported)
    )


def write_club_site(folder: Path, out: Path, *, max_replays: int) -> Path:
    """Each task's site is in a subfolder of its name. Returns the front page."""
    with Club(folder) as club:
        tasks = task_lines(club, STRANGER, lambda name: f"{quote(name)}/index.html")
        page = render(
            "club.html",
            served=False,
            links=Links("", "index.html", "", str, str),
            league=folder.resolve().name,
            tasks=tasks,
            announcements=club.announcements(),
            term=term_part(club.table(STRANGER)),
            replays=0,
            games_played=0,
        )
    files = {f"assets/{name}": str(asset(name)) for name in asset_names()} | {"index.html": page}
    site = SiteFolder(out, logs=False, subfolders=["assets"])
    site.prepare(files)
    for task in tasks:
        write_site(folder / task.name, out / task.name, logs=False, max_replays=max_replays)
    for address, text in files.items():
        site.write(address, text)
    return out / "index.html"


def write_season_page(season: Season, path: Path) -> None:
    """One page that needs no other file."""
    save_page(
        render("season.html", root=None, season=season, remarks=season_remarks(season)),
        path,
        "season",
    )


class _Site:
    def __init__(self, league: League, folder: Path, *, logs: bool, max_replays: int) -> None:
        self.league, self.folder, self.logs = league, folder, logs
        self.snapshot = Snapshot.of(league)
        # A problem's site has its table and statement alone.
        self.games, self.bots = (
            ([], []) if league.config.is_problem else (league.games(), league.names)
        )
        self.appearances: dict[str, list[Appearance]] = {name: [] for name in self.bots}
        for game in self.games:
            for seat, name in enumerate(game.names):
                self.appearances[name].append(Appearance(game, seat))
        self.exported = {game.id: game for game in sorted(self._by_interest()[:max_replays])}
        self.histograms: dict[str, list[list[int]]] = {name: [] for name in league.names}

    def write(self, out: SiteFolder, progress: Callable[[int, int], None]) -> None:
        links = self._links("")
        assets = {f"assets/{name}": asset(name) for name in asset_names()}
        show = show_page(self.league, self.folder.name)
        pages = [*map(links.game, self.exported), *map(links.bot, self.bots), "rules.html"]
        out.prepare([links.table, *([links.show] if show else []), *assets, *pages])
        for address, text in assets.items():
            out.write(address, str(text))
        games = self.exported.values()
        tasks = ((game.id, self._record(game)) for game in games)
        made = zip(games, parallel_map(self._replay, tasks), strict=True)
        for done, (game, (page, histograms)) in enumerate(made, 1):
            out.write(links.game(game.id), page)
            for name, histogram in zip(game.names, histograms, strict=True):
                self.histograms[name].append(histogram)
            progress(done, len(games))
        template, values = rules_values(self.league.config)
        out.write("rules.html", self._render(template, links, **values, starters=()))
        for name in self.bots:
            out.write(links.bot(name), self._bot_page(name))
        if show:
            out.write(links.show, show)
        results = results_part(self.snapshot, links, logs=self.logs)
        out.write(
            links.table, self._render("front.html", links, snapshot=self.snapshot, results=results)
        )

    def _links(self, root: str) -> Links:
        return Links(
            root,
            table=f"{root}index.html",
            show=f"{root}show.html",
            bot=lambda name: f"{root}bots/{slug(name)}.html",
            game=lambda id: f"{root}games/{id}.html" if id in self.exported else "",
        )

    def _by_interest(self) -> list[CountedGame]:
        """Games whose fault is reported, then each group's first meeting, its second, and so on."""
        faulted = {each.game.id for own in self.appearances.values() for each in reported(own)}
        meetings: Counter[frozenset[str]] = Counter()

        def interest(game: CountedGame) -> tuple[bool, int, bytes]:
            meetings[group := frozenset(game.names)] += 1
            # The hash shuffles, so that a small cap doesn't go to the bots that played first.
            return game.id not in faulted, meetings[group], game.summary.fingerprint

        return sorted(self.games, key=interest)

    def _record(self, game: CountedGame) -> Record:
        league = self.league
        return relocated(league.record(game), league.game, self.folder, league.entrants)

    def _replay(self, task: tuple[int, Record]) -> tuple[str, list[list[int]]]:
        """A game's page, and each seat's move times."""
        id, record = task
        try:
            timeline = Timeline.of(self.league.game, record)
        except InputError as error:
            raise InputError(tr("Game #{id:d}: {error}", id=id, error=error)) from error
        links = self._links("../")
        bots = [links.bot(bot.name) for bot in record.players]
        place = Place(self.folder.name, str(id), links, bots)
        page = replay_page(record, timeline, f"{self.folder}:{id}", logs=self.logs, place=place)
        return page, [figures.time_histogram(record, seat) for seat in range(len(record.players))]

    def _bot_page(self, name: str) -> str:
        games = self.appearances[name]
        replays = [each for each in games if each.game.id in self.exported]
        others = [each for each in games if each.game.id not in self.exported]
        listed = sorted(replays + others[: max(0, MOST_ROWS - len(replays))])

        def reports_of(game: CountedGame) -> list[Report]:
            return reports(self._record(game), f"{self.folder}:{game.id}", logs=self.logs)

        return self._render(
            "bot.html",
            self._links("../"),
            **bot_values(self.snapshot, name, games, listed, reports_of),
            histogram=list(map(sum, zip(*self.histograms[name], strict=True))),
        )

    def _render(self, template: str, links: Links, **values: object) -> str:
        return render(
            template,
            served=False,
            links=links,
            league=self.folder.name,
            config=self.league.config,
            games_played=len(self.games),
            replays=len(self.exported),
            **values,
        )

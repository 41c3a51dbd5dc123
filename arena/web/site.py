"""A league as a static site: a front page, a page for each bot, and the games' replays."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.referees.process.system import parallel_map
from arena.referees.records.faults import Status
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.league.league import CountedGame, League, open_league
from arena.tournaments.league.overviews.bracket import read_bracket
from arena.tournaments.league.stored_games import relocated
from arena.tournaments.results.table import Standing
from arena.tournaments.systems.base import SystemName
from arena.translation import tr
from arena.views.common.league_notes import gauntlet_remark, unseparated
from arena.views.common.short_names import short_names
from arena.web import figures
from arena.web.faults import reports
from arena.web.figures import Appearance
from arena.web.output_folder import SiteFolder
from arena.web.render import asset, asset_names, render
from arena.web.replay_page import Place, replay_page
from arena.web.show_page import show_page

MOST_REPORTS = 10
"""Fault reports on a bot's page."""
MOST_ROWS = 2000
"""Games listed on a bot's page, unless more than this have a replay."""
HEADING_ROOM = 18
"""The letters of a name that head a column of the crosstable."""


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
    with open_league(folder) as league:
        site = _Site(league, folder.resolve(), logs=logs, max_replays=max_replays)
        site.write(SiteFolder(out, logs=logs), progress)
    show = out / "show.html" if site.bracket else None
    return Published(
        out / "index.html", show, len(league.names), site.table.games, len(site.exported)
    )


def slug(name: str) -> str:
    """A lasting file name for a bot, safe on any host and distinct where case is ignored."""
    readable = "-".join(re.findall("[a-z0-9]+", name.lower()))[:30] or "bot"
    return f"{readable}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:10]}"


class _Site:
    def __init__(self, league: League, folder: Path, *, logs: bool, max_replays: int) -> None:
        self.league, self.folder, self.logs = league, folder, logs
        self.table = league.table()
        self.bracket = read_bracket(league)
        self.games = {game.id: game for game in league.games()}
        self.slugs = {name: slug(name) for name in league.names}
        self.pages = {name: f"bots/{each}.html" for name, each in self.slugs.items()}
        self.appearances: dict[str, list[Appearance]] = {name: [] for name in league.names}
        for game in self.games.values():
            for seat, name in enumerate(game.names):
                seen = Appearance(game.id, game.round, game.size, game.names, game.summary, seat)
                self.appearances[name].append(seen)
        self.exported = {game.id for game in self._by_interest()[:max_replays]}
        self.histograms: dict[str, list[list[int]]] = {name: [] for name in league.names}

    def write(self, out: SiteFolder, progress: Callable[[int, int], None]) -> None:
        assets = {f"assets/{name}": asset(name) for name in asset_names()}
        replays = {f"games/{id}.html": self.games[id] for id in sorted(self.exported)}
        show = show_page(self.league, self.folder.name)
        out.prepare(
            [
                "index.html",
                *(["show.html"] if show else []),
                *assets,
                *replays,
                *self.pages.values(),
            ]
        )
        for address, text in assets.items():
            out.write(address, str(text))
        tasks = ((game.id, self._record(game)) for game in replays.values())
        made = zip(replays.items(), parallel_map(self._replay, tasks), strict=True)
        for done, ((address, game), (page, histograms)) in enumerate(made, 1):
            out.write(address, page)
            for name, histogram in zip(game.names, histograms, strict=True):
                self.histograms[name].append(histogram)
            progress(done, len(replays))
        for bot in self.table.standings:
            out.write(self.pages[bot.name], self._bot_page(bot))
        if show:
            out.write("show.html", show)
        out.write("index.html", self._front_page())

    def _by_interest(self) -> list[CountedGame]:
        """Games whose fault is reported, then each group's first meeting, its second, and so on."""
        reported = {game.id for name in self.appearances for game in self._reported(name)}
        meetings: Counter[frozenset[str]] = Counter()

        def interest(game: CountedGame) -> tuple[bool, int, bytes]:
            meetings[group := frozenset(game.names)] += 1
            # The hash shuffles, so that a small cap doesn't go to the bots that played first.
            return game.id not in reported, meetings[group], game.summary.fingerprint

        return sorted(self.games.values(), key=interest)

    def _reported(self, name: str) -> list[Appearance]:
        """A bot's faulted games, with each kind of fault before a second of any."""
        seen: Counter[Status] = Counter()

        def novelty(game: Appearance) -> int:
            seen[game.own.status] += 1
            return seen[game.own.status]

        faulted = [game for game in self.appearances[name] if game.own.status is not Status.OK]
        return sorted(faulted, key=novelty)[:MOST_REPORTS]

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
        place = Place(self.folder.name, str(id), [self.pages[bot.name] for bot in record.players])
        page = replay_page(record, timeline, f"{self.folder}:{id}", logs=self.logs, place=place)
        return page, [figures.time_histogram(record, seat) for seat in range(len(record.players))]

    def _front_page(self) -> str:
        gauntlet = self.league.config.system is SystemName.GAUNTLET and self.table.games
        return self._render(
            "index.html",
            root="",
            axis=figures.rating_axis(self.table.standings),
            absent=self.league.absent,
            unseparated=unseparated,
            headings=short_names([bot.name for bot in self.table.standings], HEADING_ROOM),
            bracket=self.bracket,
            replays={id: f"games/{id}.html" for id in self.exported},
            gauntlet=gauntlet_remark(self.league.entrants[0].name) if gauntlet else "",
        )

    def _bot_page(self, bot: Standing) -> str:
        games = self.appearances[bot.name]
        replays = [game for game in games if game.id in self.exported]
        others = [game for game in games if game.id not in self.exported]
        listed = replays + others[: max(0, MOST_ROWS - len(replays))]
        faults = [
            (game, report)
            for game in self._reported(bot.name)
            for record in [self._record(self.games[game.id])]
            for report in reports(record, f"{self.folder}:{game.id}", logs=self.logs)
            if report.seat == game.seat
        ]
        return self._render(
            "bot.html",
            root="../",
            bot=bot,
            opponents=figures.by_opponent(games),
            seats=figures.by_seat(games),
            slowest=max((game.own.slowest_micros for game in games), default=0),
            histogram=list(map(sum, zip(*self.histograms[bot.name], strict=True))),
            time_steps=figures.TIME_STEPS,
            reports=faults,
            games=sorted(listed, key=lambda game: game.id),
        )

    def _render(self, template: str, **values: object) -> str:
        return render(
            template,
            league=self.folder.name,
            config=self.league.config,
            logs=self.logs,
            table=self.table,
            slugs=self.slugs,
            pages=self.pages,
            exported=self.exported,
            **values,
        )

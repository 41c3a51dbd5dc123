"""What a league's table and a bot's page show, on a static site and on a server alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup

from arena.referees.records.faults import Status
from arena.tournaments.contest.history import GameRow
from arena.tournaments.league.league import CountedGame
from arena.tournaments.league.snapshot import Snapshot
from arena.tournaments.systems.base import SystemName
from arena.views.notes import gauntlet_remark
from arena.views.text import short_names
from arena.web import figures
from arena.web.figures import Appearance
from arena.web.render import Links, render
from arena.web.replay_page import Report

MOST_REPORTS = 10
"""Fault reports on a bot's page."""
HEADING_ROOM = 18
"""The letters of a name that head a column of the crosstable."""
MOST_CROSSED_LIVE = 30
"""A served page is sent again every few seconds, so it has no crosstable of more bots than this."""


def results_part(
    snapshot: Snapshot, links: Links, *, logs: bool = False, latest: Sequence[GameRow] | None = None
) -> Markup:
    """The body of the front page. A server gives the `latest` games."""
    table = snapshot.table
    if table.of_problem:
        return Markup(render("problem_standings.html", snapshot=snapshot))
    gauntlet = snapshot.config.system is SystemName.GAUNTLET and table.games
    page = render(
        "standings.html",
        snapshot=snapshot,
        links=links,
        logs=logs,
        latest=latest,
        kept=[row for name in snapshot.config.kept_versions if (row := table.row(name))],
        axis=figures.rating_axis(table.standings),
        crossed=latest is None or len(table.standings) <= MOST_CROSSED_LIVE,
        headings=short_names([bot.name for bot in table.standings], HEADING_ROOM),
        gauntlet=gauntlet_remark(snapshot.entrants[0].name) if gauntlet else "",
    )
    return Markup(page)


def reported(games: Iterable[Appearance]) -> list[Appearance]:
    """A bot's faulted games, with each kind of fault before a second of any."""
    seen: Counter[Status] = Counter()

    def novelty(each: Appearance) -> int:
        seen[each.own.status] += 1
        return seen[each.own.status]

    faulted = [each for each in games if each.own.status is not Status.OK]
    return sorted(faulted, key=novelty)[:MOST_REPORTS]


def bot_values(
    snapshot: Snapshot,
    name: str,
    games: Sequence[Appearance],
    listed: Sequence[Appearance],
    reports_of: Callable[[CountedGame], list[Report]],
) -> dict[str, object]:
    """For bot.html. Of the bot's `games`, those that are `listed` get a row."""
    return {
        "name": name,
        "table": snapshot.table,
        "standing": snapshot.table.row(name),
        "opponents": figures.by_opponent(games),
        "seats": figures.by_seat(games),
        "slowest": max((each.own.slowest_micros for each in games), default=0),
        "time_steps": figures.TIME_STEPS,
        "reports": [
            (each.game, report)
            for each in reported(games)
            for report in reports_of(each.game)
            if report.seat == each.seat
        ],
        "listed": listed,
    }

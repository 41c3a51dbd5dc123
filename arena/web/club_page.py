"""A club's front page, on a site and on a server alike."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from arena.tournaments.contest.access import Who
from arena.tournaments.contest.club import Club
from arena.tournaments.league.season import Season
from arena.tournaments.league.settings import Config
from arena.views.notes import season_remarks
from arena.web.render import render


class TaskLine(NamedTuple):
    name: str
    address: str
    config: Config
    closed: bool


def task_lines(club: Club, who: Who, address: Callable[[str], str]) -> list[TaskLine]:
    return [
        TaskLine(name, address(name), task.config, task.takes_no_versions)
        for name, task in club.tasks_for(who).items()
    ]


def term_part(season: Season) -> Markup:
    return Markup(render("season_table.html", season=season, remarks=season_remarks(season)))

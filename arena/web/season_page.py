"""A season's table as one page that needs no other file."""

from pathlib import Path

from arena.tournaments.league.overviews.season import Season
from arena.views.common.league_notes import season_remarks
from arena.web.render import render, save_page


def write_season_page(season: Season, path: Path) -> None:
    save_page(render("season.html", root=None, season=season, remarks=season_remarks(season)), path)

"""No command replaces a file that arena didn't write as the same kind."""

from pathlib import Path

import pytest

from tests.support import arena
from tests.tournaments.leagues import QUICK, walker, write

WRITERS = {
    "page.html": ("replay", "L:1", "--html"),
    "season.html": ("league", "season", "L", "--html"),
    "game.json": ("play", "flood", "greedy", "random", "--size", "3x3", "--replay"),
    "input.txt": ("rerun", "L:1", "--seat", 0, "--input-to"),
    "L.zip": ("league", "backup", "L"),
}


@pytest.fixture
def league():
    talker = walker("talker.py", before_move="print('PRIVATE', file=sys.stderr)")
    arena("league", "new", "L", "flood", talker, walker("quiet.py"), *QUICK, "--run")


def test_each_command_replaces_its_own_kind_of_file_alone(league):
    for name, command in WRITERS.items():
        write(name, "")
        arena(*command, name)
        arena(*command, name)
    others = [*WRITERS, "L/league.db", write("notes.json", '{"about": "arena-replay"}')]
    before = [Path(name).read_bytes() for name in others]
    for own, command in WRITERS.items():
        for name in set(others) - {own}:
            assert name in arena(*command, name, code=2).stderr
    assert [Path(name).read_bytes() for name in others] == before


def test_the_page_of_a_leagues_game_has_logs_only_if_asked(league):
    arena("replay", "L:1", "--html", "page.html")
    assert "PRIVATE" not in Path("page.html").read_text()
    arena("replay", "L:1", "--html", "page.html", "--with-logs")
    assert "PRIVATE" in Path("page.html").read_text()

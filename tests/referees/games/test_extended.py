"""A plain game may use the names of `ExtendedGame` for its own purposes."""

from pathlib import Path

import pytest

from arena import check_game, play
from tests.support import ROOT, arena, arena_json

CLAIM = (ROOT / "tests/referees/games/tiny.py").read_text()
OWN_NAMES = """
def own(*arguments):
    raise AssertionError("arena called a method of the game's own")

class Namesake(Claim):
    lower_is_better = True
    default_options = ["quick", "slow"]
    house_bots = 3
    starter_bots = None
    greeting_for = closing_for = board_seen_by = reply_is_complete = own
"""
# It takes the first free cell in the order that it is given.
TAKER = """
import sys
while True:
    cells = input() + input()
    cell = next(cell for cell in map(int, sys.argv[1]) if cells[cell] == ".")
    print(cell // 3, cell % 3, flush=True)
"""
BOTS = ("high=bot.py 251403", "low=bot.py 031425")


@pytest.fixture(autouse=True)
def files(private_folders):
    Path("namesake.py").write_text(CLAIM + OWN_NAMES, encoding="utf-8")
    Path("bot.py").write_text(TAKER)


def test_it_plays_as_if_it_had_none_of_the_names():
    check_game("namesake.py")
    players = play("namesake.py", *BOTS, time=30).players
    assert [(player.score, player.rank) for player in players] == [(8, 1), (4, 2)]


def test_its_league_ranks_the_higher_score_first():
    table = arena_json(
        "league", "new", "L", "namesake.py", *BOTS, "--time", 30, "--rounds=1", "--run"
    )
    assert [(row["name"], row["points"]) for row in table["standings"]] == [("high", 2), ("low", 0)]
    arena("league", "site", "L", "site")


def test_play_tells_an_author_who_forgot_the_base_class():
    Path("forgot.py").write_text(CLAIM + "\nClaim.lower_is_better = True\n", encoding="utf-8")
    note = "claim defines lower_is_better, which arena reads only in a subclass of"
    assert note in arena("play", "forgot.py", "random", "random", "--time", 30).stderr

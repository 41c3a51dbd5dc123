from pathlib import Path

from tests.support import arena
from tests.tournaments.leagues import duel, sayer

UNSEEDED = """
import itertools
_calls = itertools.count()
Duel.board = lambda self: [str(next(_calls))]
"""


def test_a_game_that_cannot_repeat_itself_leaves_no_replay():
    game, bots = Path(duel()), (sayer("low", 1), sayer("high", 2))
    arena("play", game, *bots, "--time", 30)
    before = arena("replay", "last", "--game", game).stdout
    unseeded = Path("unseeded.py")
    unseeded.write_text(game.read_text() + UNSEEDED)
    for options in ((), ("--replay", "kept.json")):
        done = arena("play", unseeded, *bots, "--time", 30, *options, code=3)
        assert "plays out differently" in done.stderr
    assert not Path("kept.json").exists()
    assert arena("replay", "last", "--game", game).stdout == before

import re
from pathlib import Path

import pytest

from arena import Setup, check_game, play
from arena.referees.games.loading import load_game
from tests.support import ROOT


@pytest.mark.parametrize(
    ("name", "bot"), [("tron", "roomy"), ("battleship", "hunter"), ("tour", "nearest")]
)
def test_an_example_conforms_and_its_bot_does_not_lose_to_random(name, bot):
    check_game(file := ROOT / "examples" / f"{name}.py", games=6)
    if name == "tour":
        ours, randoms = (play(file, each, seed=1).players[0] for each in (bot, "random"))
        assert ours.status == "ok" and ours.score < randoms.score
    else:
        players = play(file, bot, "random", seed=1).players
        assert players[0].rank == 1 and [player.status for player in players] == ["ok", "ok"]


def test_riders_that_meet_both_crash():
    tron = load_game(str(ROOT / "examples/tron.py"))(Setup(seats=2, options={"map": "A.B"}))
    tron.play("R")
    tron.play("L")
    assert (tron.to_move, tron.ranks()) == (None, [1, 1])


def test_the_manuals_whole_game_conforms():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/your-game.md").read_text(), re.S)
    (source,) = [block for block in blocks if "class Pennies" in block]
    Path("pennies.py").write_text(source)
    check_game("pennies.py")

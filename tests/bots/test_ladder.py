"""The bundled bots as programs. How strong they are is measured by benchmarks/strength.py."""

import ast
import os
import subprocess
import sys

import pytest

import arena
from arena.referees.games.base import Setup
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.programs.house_bots import bundled_bots
from arena.views.annotations import read_log
from tests.support import ROOT

LADDER = ["random", "greedy", "voronoi", "champion"]
GAMES = {"xonix": Xonix, "flood": Flood}

each_game = pytest.mark.parametrize("game", GAMES)


def run(game, bot, positions, **env):
    """Feed a bot positions, then the end of its input."""
    done = subprocess.run(
        [sys.executable, bundled_bots(game)[bot]],
        input="".join(positions),
        capture_output=True,
        text=True,
        timeout=60,
        env={**os.environ, "ARENA_MOVE_MS": "10", **env},
    )
    assert done.returncode == 0, done.stderr
    return done


def start(game):
    return GAMES[game](Setup(seats=2)).position()


def scores(result):
    assert [player.status for player in result.players] == ["ok"] * len(result.players)
    return [player.score for player in result.players]


@each_game
def test_the_ladder_has_four_rungs(game):
    assert sorted(bundled_bots(game)) == sorted(LADDER)


@each_game
def test_bots_need_only_the_standard_library(game):
    files = list((ROOT / "bots" / game).glob("*.py"))
    imported = set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    foreign = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    assert foreign <= {file.stem for file in files}


@each_game
@pytest.mark.parametrize("bot", LADDER)
def test_a_bot_answers_each_position_and_ends_with_its_input(game, bot):
    done = run(game, bot, [start(game)] * 3)
    moves = done.stdout.splitlines()
    assert len(moves) == 3
    assert set(moves) <= set(GAMES[game].letters)
    assert bot == "voronoi" or not done.stderr


@each_game
@pytest.mark.parametrize("bot", LADDER[:3])
def test_the_seed_fixes_the_moves_of_the_lower_rungs(game, bot):
    first, again, other = (run(game, bot, [start(game)] * 30, ARENA_SEED=s).stdout for s in "001")
    assert first == again != other


@pytest.mark.parametrize("bot", LADDER)
def test_a_xonix_bot_that_is_walled_in_still_answers(bot):
    rows = ["32" + "." * 13, "24" + "." * 13, *["." * 15] * 13, ""]
    assert run("xonix", bot, ["\n".join(rows)]).stdout.strip() in set("LRUD")


@each_game
@pytest.mark.parametrize(("upper", "lower"), [("greedy", "random"), ("voronoi", "greedy")])
def test_a_rung_takes_more_cells_than_the_one_below(game, upper, lower):
    first = scores(arena.play(game, upper, lower, seed=1, opening=4))
    second = scores(arena.play(game, lower, upper, seed=1, opening=4))
    assert first[0] + second[1] > first[1] + second[0]


@each_game
def test_voronoi_marks_its_choices_and_plots_its_territory(game):
    done = run(game, "voronoi", [start(game)])
    text, marks, plots = read_log(done.stderr, 15, 15)
    column = {"xonix": 0, "flood": 14}[game]
    targets = {"D": (1, column), "R": (0, column + 1), "L": (0, column - 1)}
    (chosen,) = [mark for mark in marks if mark[:2] == targets[done.stdout.strip()]]
    assert not text
    assert len({mark.colour for mark in marks}) == len(marks) == 2
    assert plots == {"territory": float(chosen.label)}


@pytest.mark.parametrize("size", ["2x2", "2x9", "7x2", "6x7"])
def test_the_whole_ladder_plays_flood_on_any_board(size):
    result = arena.play("flood", *LADDER[::-1], size=size, seed=3, opening=1, time=0.5)
    assert sum(scores(result)) == 4 + result.turns

"""Greetings, closing messages, long replies and options, with real bots."""

import json
import shutil
from pathlib import Path

import pytest

import arena as api
from tests.referees.games.club import DEAD, DILEMMA, SUMS, TIT_FOR_TAT, write
from tests.support import ROOT, arena, arena_json


@pytest.fixture(autouse=True)
def club(private_folders):
    write(dilemma=DILEMMA, tft=TIT_FOR_TAT, sums=SUMS, dead=DEAD)
    shutil.copytree(ROOT / "examples", "examples")


def played(*arguments, **options):
    api.play(*arguments, replay="game.json", seed=1, **options)
    return json.loads(Path("game.json").read_text())


def test_a_bot_is_greeted_and_told_the_end_also_in_a_rerun():
    record = played("dilemma.py", "tft.py", "tft.py", options={"rounds": 3})
    assert (record["scores"], record["settings"]["options"]) == ([9, 9], {"rounds": 3})
    assert record["logs"] == {"5": "heard END 9\n", "6": "heard END 9\n"}
    rerun = ["rerun", "game.json", "tft.py", "--seat", 1, "--game", "dilemma.py"]
    assert arena_json(*rerun) == {"first_difference": None}
    arena(*rerun, "--input-to", "input.txt")
    assert Path("input.txt").read_text() == "3 1\nC\nC\nEND 9\n"
    assert arena_json("ask", "dilemma.py", "tft.py", "game.json@3")["move"] == "C"


def test_an_opening_does_not_swallow_the_greeting():
    played("examples/tron.py", "roomy", "roomy", opening=2)
    assert json.loads(Path("game.json").read_text())["faults"] == [None, None]
    assert arena_json("check", "dilemma.py", "tft.py")["passed"]


def test_check_plays_no_opening_when_told_so():
    write(counts="input()\nassert input().startswith('A')\nprint('U', flush=True)")
    checked = ["check", "examples/tron.py", "counts.py", "--option", "map=map.txt", "--seed", 1]
    Path("map.txt").write_text("A......B\n")
    arena(*checked, "--opening", 0)
    arena(*checked, code=1)


def test_two_crashes_in_one_round_draw():
    players = api.play("dilemma.py", "dead.py", "dead.py").players
    assert [(player.status, player.rank) for player in players] == [("crash", 1)] * 2


def test_every_start_is_greeted_and_a_reply_may_have_several_lines():
    write(
        restarts="assert input() == 'seat 0'\ninput()\nprint('2\\r\\n\\n 1 \\n2', end='')",
        files="assert open('input.txt').read().startswith('seat 1\\nturn')\n"
        "open('output.txt', 'w').write('1\\n0.5\\n')",
    )
    record = played("sums.py", "restarts.py", "files.py")
    assert record["moves"] == ["2\n1\n2", "1\n0.5"] * 2
    assert (record["scores"], record["ranks"]) == ([6, 1], [2, 1])
    assert [player["starts"] for player in record["players"]] == [2, 2]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("print(2, flush=True); time.sleep(0.1); print('1\\n2', flush=True)", "ok"),
        ("print('3\\n1', flush=True); input()", "bad-output"),
        ("print('many', flush=True); time.sleep(60)", "bad-output"),
        ("print(10**9)\nwhile True: print('1' * 999)", "bad-output"),
    ],
)
def test_a_long_reply_is_read_to_its_end_and_no_further(answer, status):
    write(bot=f"import time\ninput(), input()\n{answer}")
    assert api.play("sums.py", "bot.py", "random", time=10).players[0].status == status


def test_a_solver_may_read_its_input_to_the_end():
    write(bot="import sys\nprint(*range(int(sys.stdin.read().split()[0])), sep='\\n')")
    (player,) = api.play("examples/tour.py", "bot.py", options={"towns": 2000}).players
    assert player.status == "ok" and isinstance(player.score, float)


def test_random_plays_any_game_from_its_seed():
    games = [played("examples/battleship.py", "random", "hunter") for _ in range(2)]
    assert games[0]["moves"] == games[1]["moves"] and games[0]["faults"] == [None, None]
    assert "hunter" in arena("bots", "examples/battleship.py").stdout


def test_a_file_option_is_kept_in_the_record_as_text():
    Path("карта.txt").write_bytes("A.#\r\n..B\r\n\r\n".encode("utf-16"))
    options = ["--option", "map=карта.txt", "--replay", "game.json"]
    arena("play", "examples/tron.py", "roomy", "random", *options)
    Path("карта.txt").unlink()
    shown = arena("replay", "game.json", "--game", "examples/tron.py", "--turn", 0).stdout
    assert "A.#\n..B\n" in shown


@pytest.mark.parametrize(
    ("game", "option", "message"),
    [
        ("dilemma.py", "rounds=many", "rounds must be a whole number, not 'many'"),
        ("dilemma.py", "rounds=0", "refuses these options: play at least one round"),
        ("dilemma.py", "round=2", "Its options are: rounds."),
        ("dilemma.py", "rounds", "NAME=VALUE"),
        ("xonix", "rounds=2", "xonix has no options"),
        ("examples/tron.py", "map=gone.txt", "gone.txt"),
    ],
)
def test_a_wrong_option_is_explained(game, option, message):
    assert message in arena("play", game, "random", "random", "--option", option, code=2).stderr


@pytest.mark.parametrize(
    "content", [b"\x7fELF\2\1\1\0\0", b"#!/bin/sh\nwhile read x; do :; done\n"]
)
def test_an_executable_is_not_a_game(content):
    Path("bot").write_bytes(content)
    assert "bot is not a game" in arena("play", "./bot", "a", "b", code=2).stderr

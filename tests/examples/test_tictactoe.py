"""A game in one file gets all of arena. Tic-tac-toe stands for any such game."""

import copy
import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena import Setup, check_game
from arena.referees.games.loading import load_game
from tests.support import ROOT, arena, arena_json
from tests.views.terminal import END, Terminal

GAME = ROOT / "examples" / "tictactoe.py"
PERFECT = ROOT / "examples" / "tictactoe_perfect.py"

FIRST_EMPTY = """
while True:
    mark, board = input(), input() + input() + input()
    print(*divmod(board.index("."), 3), flush=True)
"""


@pytest.fixture(autouse=True)
def club(private_folders):
    shutil.copy(GAME, "game.py")
    shutil.copy(PERFECT, "perfect.py")
    Path("naive.py").write_text(FIRST_EMPTY)


def edit_game(old, new):
    """Returns the number of the line that was changed."""
    source = GAME.read_text()
    Path("game.py").write_text(source.replace(old, new, 1))
    return source[: source.index(old)].count("\n") + 1


def test_it_conforms():
    check_game(GAME)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_perfect_bot_never_loses_to_any_line_of_play(seat):
    best_cells = runpy.run_path(PERFECT)["best_cells"]
    seen, outcomes = set(), set()

    def explore(state):
        board = "".join(state.board())
        if board in seen:
            return
        seen.add(board)
        if state.to_move is None:
            outcomes.add(state.scores()[seat] - state.scores()[1 - seat])
            return
        moves = state.legal_moves()
        if state.to_move == seat:
            moves = [f"{cell // 3} {cell % 3}" for cell in best_cells(board, "XO"[seat])]
        for move in moves:
            after = copy.deepcopy(state)
            after.play(move)
            explore(after)

    explore(load_game(str(GAME))(Setup(seats=2)))
    assert outcomes == {0, 1}


def test_the_perfect_bot_classes_positions():
    value = runpy.run_path(PERFECT)["value"]
    assert value(".........", "X") == 0
    assert value("XO.......", "X") == 1
    assert value("XO..X....", "O") == -1


def test_play_replay_html_and_rerun():
    played = arena_json("play", "./game.py", "perfect", "naive", "--seed", 1, "--replay", "g.json")
    assert played["game"] == "tictactoe"
    assert [(each["score"], each["rank"]) for each in played["players"]] == [(1, 1), (0, 2)]
    named = ("--game", "game.py")
    assert "X" in arena("replay", "g.json", *named, "--turn", 1, "--plain").stdout
    arena("replay", "g.json", *named, "--html", "g.html")
    assert "perfect wins" in Path("g.html").read_text()
    rerun = ("rerun", "g.json", "perfect", *named, "--seat")
    assert arena_json(*rerun, 0) == {"first_difference": None}
    assert arena_json(*rerun, 1, code=1)["first_difference"] in (2, 4)


def test_the_live_board_and_the_viewer():
    with Terminal("play", "game.py", "human", "perfect") as terminal:
        terminal.see("Your move")
        terminal.type("1 1\r")
        terminal.see(" X ", " O ", "drawn")
    arena("play", "game.py", "perfect", "perfect", "--replay", "g.json")
    with Terminal("replay", "g.json", "--game", "game.py") as terminal:
        terminal.see("tictactoe", "turn 0 of 9")
        terminal.type(END)
        terminal.see("turn 9 of 9", " X ", " O ")
        terminal.type("q")
        assert terminal.exit_code() == 0


def test_a_replay_loads_no_file_that_the_user_did_not_name():
    edit_game("MARKS =", f"open({str(Path('ran').resolve())!r}, 'w').close()\nMARKS =")
    arena("play", "game.py", "naive", "naive", "--replay", "g.json")
    Path("ran").unlink()
    for command in (["replay", "g.json"], ["rerun", "g.json", "naive", "--seat", 0]):
        assert "--game" in arena(*command, code=2).stderr
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("reply", "status"), [("1 1", "illegal-move"), ("3 0", "illegal-move"), ("b2", "bad-output")]
)
def test_a_wrong_line_is_the_bots_fault(reply, status):
    Path("stubborn.py").write_text(FIRST_EMPTY.replace('*divmod(board.index("."), 3)', repr(reply)))
    players = arena_json("play", "game.py", "stubborn", "naive")["players"]
    assert [(each["status"], each["rank"]) for each in players] == [(status, 2), ("ok", 1)]
    assert reply in players[0]["detail"]


def test_check():
    assert arena_json("check", "game.py", "perfect")["passed"]
    Path("stubborn.py").write_text(FIRST_EMPTY.replace('board.index(".")', "4"))
    assert not arena_json("check", "game.py", "stubborn", code=1)["passed"]


def test_compare():
    compared = arena_json("compare", "game.py", "perfect", "naive", "--opening", 1, "--seed", 1)
    assert compared["verdict"] == "stronger"


def test_a_league_of_perfect_bots_is_all_draws_and_notices_new_rules():
    bots = [f"{name}=perfect.py" for name in "abc"]
    arena("league", "new", "cup", "game.py", *bots, "--rounds", 2, "--run")
    table = arena_json("league", "table", "cup")
    assert table["games"] == 12
    assert [(each["draws"], each["rank"]) for each in table["standings"]] == [(8, 1)] * 3
    assert "X" in arena("replay", "cup:1", "--plain").stdout
    arena("league", "site", "cup", "site")
    assert "A draw" in Path("site/games/12.html").read_text()

    edit_game("self.turns == len(self.cells)", "self.turns == 2")
    assert arena_json("league", "table", "cup")["games"] == 12
    assert "rules" in arena("league", "run", "cup").stderr
    assert [game["turns"] for game in arena_json("league", "games", "cup")["games"]] == [2] * 12


@pytest.mark.parametrize(
    "line",
    [
        'MARKS = "XO"',
        "self.turns = 0",
        'return "\\n".join(',
        'return [f"{row} {column}"',
        "self.turns += 1",
        "return [int(mark * 3",
        'return ["".join(',
    ],
)
def test_an_exception_in_the_game_is_reported_at_its_line(line):
    number = edit_game(line, f"1 / 0; {line}")
    done = arena("play", "game.py", "naive", "naive", "--opening", 1, "--json", code=3)
    assert f"{Path('game.py').resolve()}, line {number}: ZeroDivisionError" in done.stderr
    assert "Traceback" not in done.stderr
    assert done.stdout == ""


def test_an_exception_in_the_game_penalises_nobody():
    number = edit_game("self.turns += 1", "self.turns += 1 / 0")
    arena("league", "new", "cup", "game.py", "perfect", "naive")
    for command in (["league", "run", "cup"], ["check", "game.py", "naive"]):
        assert f"game.py, line {number}:" in "".join(arena(*command, code=3).stderr.split("\n"))
    table = arena_json("league", "table", "cup")
    assert [(each["games"], each["faults"]) for each in table["standings"]] == [(0, 0)] * 2


PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "club-games"
version = "1"

[project.entry-points."arena.games"]
tictactoe = "club_games:TicTacToe"
"""


def test_an_installed_game_goes_by_its_name():
    Path("project/club_games").mkdir(parents=True)
    Path("project/pyproject.toml").write_text(PROJECT)
    Path("game.py").rename("project/club_games/__init__.py")
    install = "pip install --quiet --no-index --no-build-isolation --target packages ./project"
    subprocess.run([sys.executable, "-m", *install.split()], check=True, capture_output=True)
    shutil.rmtree("project")
    env = {"PYTHONPATH": str(Path("packages").resolve())}

    assert "tictactoe" in arena("games", env=env).stdout
    assert "three in a row" in arena("rules", "tictactoe", env=env).stdout
    arena("play", "tictactoe", "perfect", "naive", "--replay", "g.json", env=env)
    assert "X" in arena("replay", "g.json", env=env).stdout
    arena("league", "new", "cup", "tictactoe", "perfect", "naive", "--rounds=1", "--run", env=env)
    assert arena_json("league", "table", "cup", env=env)["games"] == 2
    assert "isn't installed" in arena("replay", "g.json", code=2).stderr

    entries = next(Path("packages").glob("*.dist-info/entry_points.txt"))
    entries.write_text(entries.read_text().replace("tictactoe =", "misnamed ="))
    assert "named 'tictactoe'" in arena("rules", "misnamed", env=env, code=2).stderr


def test_what_a_game_prints_stays_out_of_the_json():
    Path("noisy.py").write_text(Path(GAME).read_text() + "print('loaded')")
    done = arena("play", "noisy.py", PERFECT, PERFECT, "--json")
    assert json.loads(done.stdout)["turns"] == 9 and "loaded" in done.stderr

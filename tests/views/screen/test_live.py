import json
import re
import subprocess
import sys
import termios
import time
from pathlib import Path

import psutil
import pytest

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.loop import Match
from arena.referees.players.bot import Bot
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.files import read_replay
from arena.referees.records.settings import choose_settings
from arena.views.screen.live import FRAME_SECONDS, LiveBoard, Pace
from arena.views.screen.match_thread import MatchThread
from tests.support import ROOT, arena
from tests.views.matches import Script, match_of, text_of
from tests.views.terminal import CTRL_C, DOWN, LEFT, RIGHT, UP, Terminal

TINY = ROOT / "tests" / "referees" / "games" / "tiny.py"

# Answers twice, then thinks for as long as it is let.
PONDERER = r"""
import os, sys, time
for turn in range(2):
    sys.stdin.read(240)
    print(f"pid={os.getpid()}. [red]x\x1b[2J\n@mark 7 7 red ok", file=sys.stderr, flush=True)
    print("R", flush=True)
time.sleep(600)
"""


def ponder(*options, **terminal):
    Path("bot.py").write_text(PONDERER)
    return Terminal("play", "xonix", "[red]a=bot.py", "greedy", "--time", 500, *options, **terminal)


def see_the_clock_run(terminal):
    """Any three readings will do, since a busy test may miss a given one."""
    seen = set()

    def has_run():
        seen.update(re.findall(r"thinking (\d+\.\d) s", terminal.text))
        return len(seen) >= 3

    terminal.until(has_run)


@pytest.mark.parametrize("turns", [9, 200, 1000, 10_000, 100_000])
@pytest.mark.parametrize("seconds_to_play", [0.1, 5, 15])
def test_the_default_pace_fits_any_game_in_20_seconds(turns, seconds_to_play):
    pace, now, shown = Pace(None), 0.0, [0]
    while shown[-1] < turns:
        now += FRAME_SECONDS
        shown.append(pace.advance(FRAME_SECONDS, min(turns, int(turns * now / seconds_to_play))))
    assert now < 17
    assert len(set(shown)) >= min(turns, 200)


def test_a_delay_sets_the_pace():
    pace = Pace(0.5)
    assert [pace.advance(0.25, 3) for _ in range(8)] == [0, 1, 1, 2, 2, 3, 3, 3]
    assert Pace(0).advance(0, 700) == 700


def test_the_board_stays_alive_while_a_bot_thinks_and_ctrl_c_cleans_up():
    with ponder() as terminal:
        terminal.see("turn 4", "[red]a", "[red]x\\x1b[2J", "ok", "ctrl-c stop")
        see_the_clock_run(terminal)
        bot = psutil.Process(int(terminal.text.split("pid=")[1].split(".")[0]))
        terminal.resize(120, 40)
        terminal.until(lambda: "ctrl-c stop" in terminal.screen.display[39])
        terminal.type(CTRL_C)
        assert terminal.exit_code() == 130
        assert terminal.restored
        assert not bot.is_running()


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}])
def test_the_board_is_readable_on_a_poor_terminal(env):
    with ponder(env=env) as terminal:
        terminal.see(" 0 ####@0. . ", "@1", "14 ", "ctrl-c stop")
        assert "\\u" not in terminal.text


def test_enter_skips_to_the_result():
    with Terminal(
        "play", "flood", *["greedy"] * 4, "--delay", 60, "--replay", "g.json"
    ) as terminal:
        terminal.see("turn 0", "greedy-4", "skip to the end")
        terminal.type("\r")
        assert terminal.exit_code() == 0
        assert terminal.restored
        assert "Replay: g.json" in terminal.text


def test_no_watch_draws_only_the_final_board():
    with Terminal("play", "xonix", "greedy", "random", "--no-watch", "--seed", 1) as terminal:
        assert terminal.exit_code() == 0
        assert b"\x1b[?1049h" not in terminal.raw
        assert "greedy wins" in terminal.text


def test_a_piped_game_imports_no_terminal_library():
    code = "import atexit, sys; from arena.cli import main"
    code += "; atexit.register(lambda: print({'rich', 'textual'} & set(sys.modules))); main()"
    command = [sys.executable, "-c", code, "play", "flood", "random", "random"]
    assert subprocess.check_output(command, text=True).endswith("set()\n")


def test_a_pause_is_charged_to_nobody(monkeypatch):
    """The clocks that a turn is timed by jump an hour while the match waits between two steps."""
    settings, ahead = choose_settings(Xonix, 2, time=600), 0
    for module in (each for name, each in list(sys.modules.items()) if ".process." in name):
        if hasattr(module, "perf_counter"):
            monkeypatch.setattr(module, "perf_counter", lambda: time.perf_counter() + ahead)
    with open_backend() as backend:
        built = build(find_program("random", Xonix), backend)
        bots = [Bot(built, Xonix, settings, seat, backend) for seat in range(2)]
        with Match(Xonix, settings, bots) as match:
            for _ in range(5):
                match.step()
                ahead += 3600
            record = match.record()
    assert (record.turns, record.faults) == (5, (None, None))
    assert max(record.micros) < 600e6


def test_a_stepped_game_is_saved_as_far_as_it_went():
    options = ("--step", "--time", 30, "--replay", "g.json")
    with Terminal("play", "xonix", "random", "random", *options) as terminal:
        terminal.see("turn 0 of 0+")
        terminal.type(RIGHT * 5)
        terminal.see("turn 5 of 5+")
        terminal.type("q")
        assert terminal.exit_code() == 0
    record = read_replay(Path("g.json"))
    assert (record.turns, record.faults) == (5, (None, None))


@pytest.mark.parametrize("opening", [0, 2])
def test_the_clock_shows_what_the_referee_allows(opening):
    players = Script("a", "UDUDUD"), Script("b", "UDUDUD")
    match = match_of(Xonix, *players, time="3/10", startup=2, opening=opening)
    for _ in range(2 * (opening + 4)):
        match.step()
    board, left = LiveBoard(MatchThread(match), {}, None, shades=True), []
    for moves in range(5):
        board.number = 2 * (opening + moves)
        left.append(re.findall(r"([\d.]+) s left", text_of(board.draw(100, 30))))
    # Each move takes 0.25 s. The first is paid from start-up, and the fourth starts a new 10 s.
    assert left == [[seconds] * 2 for seconds in ("12.0", "10.0", "9.8", "10.0", "9.8")]


@pytest.mark.parametrize(("size", "rows_a_cell"), [((80, 24), 1), ((120, 40), 2)])
def test_the_board_grows_with_the_terminal_and_a_label_is_always_readable(size, rows_a_cell):
    match = match_of(Xonix, Script("a", "R", {1: "@mark 3 4 red -52\n"}), Script("b", "L"))
    match.step()
    lines = text_of(LiveBoard(MatchThread(match), {}, None, shades=True).draw(*size)).split("\n")
    first, last = (next(n for n, s in enumerate(lines) if s.startswith(r)) for r in (" 0 ", "14 "))
    assert last - first == 14 * rows_a_cell
    assert "".join(lines).count("-52") == 1


def test_step_stays_alive_while_a_bot_thinks_and_quitting_saves_the_game():
    with ponder("--step", "--replay", "g.json") as terminal:
        terminal.see("paused", "turn 0 of 0+")
        terminal.type(RIGHT * 5)
        terminal.see("turn 4 of 4+")
        see_the_clock_run(terminal)
        terminal.type(LEFT)
        terminal.see("turn 3 of 4+", "[red]x")
        terminal.type("q")
        assert terminal.exit_code() == 0
        assert terminal.restored
        assert "Stopped after 4 turns" in terminal.text
    assert read_replay(Path("g.json")).turns == 4


def test_a_person_plays_with_the_arrows_and_cannot_forfeit():
    options = ("--size", "2x2", "--replay", "g.json", "--json")
    with Terminal(
        "play", "flood", "me=human", "human", *options, stdout=subprocess.PIPE
    ) as terminal:
        terminal.see("Your move, me:")
        terminal.type(UP)
        terminal.see("U steps off the board")
        terminal.type(DOWN)
        terminal.see("Your move, human:")
        terminal.type("s")
        assert terminal.exit_code() == 0
        result = json.loads(terminal.process.stdout.read())
    assert [player["status"] for player in result["players"]] == ["ok", "ok"]
    assert read_replay(Path("g.json")).moves == ("D", "S")


def test_a_person_types_whole_lines():
    with Terminal("play", TINY, "a=human", "b=human", "--replay", "g.json") as terminal:
        terminal.see("Your move, a:", "such as 0 0")
        terminal.type("what\r")
        terminal.see("a move is ROW COLUMN")
        terminal.type("1 x\x7f2\r0 0\r0 1\r0 2\r1 0\r1 1\r")
        assert terminal.exit_code() == 0
    assert read_replay(Path("g.json")).moves == ("1 2", "0 0", "0 1", "0 2", "1 0", "1 1")


def test_a_person_is_told_what_the_board_does_not_show_and_ctrl_z_is_off():
    Path("game.py").write_text(
        TINY.read_text().replace('return "\\n"', 'return "die 5\\n" + "\\n"')
    )
    with Terminal("play", "game.py", "a=human", "b=human") as terminal:
        terminal.see("Your move, a:", "sent: die 5")
        assert "..." not in terminal.text
        assert termios.tcgetattr(terminal.slave)[6][termios.VSUSP] != b"\x1a"


def test_under_json_a_delay_shows_the_board_on_stderr():
    options = ("--size", "3x3", "--json", "--delay", 60)
    with Terminal(
        "play", "flood", "random", "random", *options, stdout=subprocess.PIPE
    ) as terminal:
        terminal.see("skip to the end")
        terminal.type("\r")
        assert terminal.exit_code() == 0
        assert json.loads(terminal.process.stdout.read())["game"] == "flood"


def test_a_delay_without_the_live_board_is_remarked_on():
    played = arena("play", "xonix", "random", "greedy", "--no-watch", "--delay", 60)
    assert "--delay has no effect with --no-watch" in played.stderr


def test_ctrl_c_stops_a_game_that_waits_for_a_person():
    with Terminal("play", "xonix", "human", "greedy") as terminal:
        terminal.see("Your move")
        terminal.type(CTRL_C)
        assert terminal.exit_code() == 130
        assert terminal.restored


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["human", "greedy"], "human needs a terminal"),
        (["random", "greedy", "--step"], "--step needs a terminal"),
        (["random", "greedy", "--delay", "nan"], "--delay must be from 0 to 60"),
    ],
)
def test_what_cannot_be_shown_is_refused(arguments, error):
    assert error in arena("play", "xonix", *arguments, code=2).stderr

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from arena.referees.records.files import read_replay, write_replay
from tests.support import ARENA, ROOT, arena, arena_json, need
from tests.views.terminal import Terminal

# Its moves depend on its seed and on all that it has been sent. CHANGE alters its fifth.
WANDERER = """
import os, random, sys, zlib
chance, seen, turn = random.Random(os.environ["ARENA_SEED"]), 0, 0
while board := sys.stdin.read(240):
    turn, seen = turn + 1, zlib.crc32(board.encode(), seen)
    index = chance.randrange(4) + seen
    print("ms", os.environ["ARENA_MOVE_MS"], "seen", seen, file=sys.stderr)
    if turn == 5:
        CHANGE
    if turn == 12:
        sys.exit(7)
    print("LRUD"[index % 4], flush=True)
"""

FILE_BOT = """
import os, sys
print(os.environ["ARENA_SEED"], open("input.txt").read(), sep="\\n", end="", file=sys.stderr)
open("output.txt", "w").write("D")
"""

ONE_MOVE_BOT = """
import os, sys
print(os.environ["ARENA_SEED"], *[input() for _ in range(7)], sep="\\n", file=sys.stderr)
print("D")
"""

C_BOT = """#include <stdio.h>
int choose(const char *board, int turn) { return turn == 4 ? 'X' : "RD"[turn % 2]; }
int main(void) {
    char board[241] = "";
    for (int turn = 1; fread(board, 1, 240, stdin) == 240; turn++) {
        printf("%c\\n", choose(board, turn));
        fflush(stdout);
    }
}
"""


def wanderer(file, change="pass"):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(WANDERER.replace("CHANGE", change))
    return file


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Seat 0 has opening turns 1 and 3, its fifth move at turn 13, and a crash at turn 27."""
    folder = tmp_path_factory.mktemp("played")
    bot = wanderer(folder / "мои боты" / "it's $a bot.py")
    options = ("--seed", 3, "--opening", 2, "--time", 7, "--replay", folder / "a game.json")
    return folder / "a game.json", bot, arena("play", "xonix", bot, bot, *options).stdout


def test_the_command_in_a_fault_report_reproduces_the_fault(played):
    [command] = re.findall(r"arena (rerun .*)", played[2])
    done = subprocess.run(
        f"{shlex.quote(ARENA)} {command}", shell=True, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stdout.startswith("The fault is reproduced: crash at turn 27.")
    assert done.stdout.rstrip().endswith(command)


def test_a_reproduced_fault_is_no_difference(played):
    document = arena_json("rerun", *played[:2], "--seat", 0, code=1)
    assert document["first_difference"] is None
    assert (document["fault"]["turn"], document["fault"]["status"]) == (27, "crash")


def test_the_same_bot_makes_the_same_moves(played):
    assert arena_json("rerun", *played[:2], "--seat", 1) == {"first_difference": None}
    told = arena("rerun", *played[:2], "--seat", 0, "--turn", 26).stdout
    assert "the same 11 moves, up to turn 26" in told


def test_a_difference_shows_the_position_both_moves_and_the_logs(played):
    bot = wanderer("new.py", "index += 1; print('[red]new\\x1b[2J', file=sys.stderr)")
    told = arena("rerun", played[0], bot, "--seat", 0, "--time", "off", code=1).stdout
    move = read_replay(played[0]).moves[12]
    assert told.startswith("new first differs from the game at turn 13.")
    assert len(re.findall(r"^  [.1-4]{15}$", told, re.MULTILINE)) == 15
    assert re.search(rf"recorded +{move} .*\n  now +{'LRUDL'['LRUD'.index(move) + 1]} ", told)
    assert "[red]new\\x1b[2J" in told
    then, now = re.findall(r"ms 7000 seen (\d+)", told)
    assert then == now


def test_a_mended_bot_now_answers(played):
    Path("new.py").write_text(played[1].read_text().replace("sys.exit(7)", "pass"))
    told = arena("rerun", played[0], "new.py", "--seat", 0, code=1).stdout
    assert told.startswith("The fault is gone: at turn 27 new now answers")


def test_more_time_is_not_called_a_cure():
    Path("bot.py").write_text("import time; input(); time.sleep(1); print('D')")
    arena("play", "xonix", "bot.py", "greedy", "--time", 0.05, "--startup", 0)
    told = arena("rerun", "last", "bot.py", "--seat", 0, "--time", "off", code=1).stdout
    assert told.startswith("At turn 1 bot now answers, but only with more time")


def test_a_new_fault_is_a_difference(played):
    bot = wanderer("new.py", "print('oops', flush=True)")
    document = arena_json("rerun", played[0], bot, "--seat", 1, code=1)
    assert (document["first_difference"], document["fault"]["status"]) == (14, "bad-output")


def test_continuing_rebuilds_the_opponent_and_keeps_last(played):
    bot = wanderer("new.py", "index += 1")
    options = ("--continue", "--against", played[1], "--replay", "on.json", "--json")
    done = arena("rerun", played[0], bot, "--seat", 0, *options, code=1)
    old, new = read_replay(played[0]), read_replay(Path("on.json"))
    assert new.moves[:12] == old.moves[:12]
    assert new.moves[12] != old.moves[12]
    assert json.loads(done.stdout)["continued"]["turns"] == 27
    assert arena_json("rerun", "on.json", played[1], "--seat", 1) == {"first_difference": None}
    assert "no last replay" in arena("replay", "last", code=2).stderr


def test_recorded_opponents_run_only_with_consent(played):
    record, ran = read_replay(played[0]), Path("ran").absolute()
    planted = replace(record.players[1], spec=f"touch {ran}")
    write_replay(replace(record, players=(record.players[0], planted)), Path("g.json"))
    command = ("rerun", "g.json", wanderer("new.py", "index += 1"), "--seat", 0, "--continue")
    for answer in ("", "n\n"):
        assert f"seat 1: touch {ran}" in arena(*command, input=answer, code=2).stderr
        assert not ran.exists()
    arena(*command, input="y\n", code=1)
    assert ran.exists()


def test_the_input_and_variables_written_make_the_bot_play_the_same(played):
    told = arena("rerun", *played[:2], "--seat", 0, "--turn", 14, "--input-to", "in.txt").stderr
    assert "5 positions, up to turn 13" in told
    env = os.environ | dict(re.findall(r"(\w+)=(\d+)", told))
    given = Path("in.txt").read_text()
    done = subprocess.run(
        [sys.executable, played[1]], input=given, env=env, capture_output=True, text=True
    )
    assert tuple(done.stdout.split()) == read_replay(played[0]).moves[4:13:2]


@pytest.mark.parametrize("source", [FILE_BOT, ONE_MOVE_BOT], ids=["files", "stdout"])
def test_a_bot_started_for_each_move_gets_one_turn_and_cannot_be_waited_for(source):
    Path("bot.py").write_text(source)
    arena("play", "flood", "bot.py", "greedy", "--size", "5x9", "--replay", "g.json")
    command = ("rerun", "g.json", "bot.py", "--seat", 0)
    told = arena(*command, "--turn", 5, "--input-to", "input.txt").stderr
    seed, position = read_replay(Path("g.json")).logs[5].split("\n", 1)
    assert Path("input.txt").read_text() == position
    assert f"ARENA_SEED={seed} " in told
    assert "Use --turn 5 --input-to" in arena(*command, "--wait-at", 5, code=2).stderr


@pytest.mark.parametrize(
    ("options", "error"),
    [
        (["--seat", 2], "There is no seat 2."),
        (["--seat", 0, "--turn", 28], "There is no turn 28"),
        (["--seat", 0, "--wait-at", 8], "not asked for a move at turn 8. Try 7 or 9."),
        (["--seat", 0, "--turn", 3, "--input-to", "x"], "Try 5 or 7."),
        (["--seat", 0, "--input-to", "bot.py"], "bot.py is not a file of this kind"),
        (["--seat", 0, "--against", "greedy"], "go with --continue"),
    ],
)
def test_wrong_options_are_named(played, options, error):
    assert error in arena("rerun", played[0], wanderer("bot.py"), *options, code=2).stderr


def test_a_bot_is_not_overwritten_when_the_files_name_is_left_out(played):
    source = Path(wanderer("bot.py")).read_text()
    arena("rerun", played[0], "--seat", 0, "--input-to", "bot.py", code=2)
    assert Path("bot.py").read_text() == source


def test_gdb_attaches_while_the_bot_waits():
    gdb, _ = need("gdb"), need("gcc")
    Path("bot.c").write_text(C_BOT)
    arena("play", "xonix", "bot.c", "greedy", "--debug", "--time", 0.5, "--replay", "g.json")
    with Terminal(
        "rerun", "g.json", "bot.c", "--seat", 0, "--wait-at", 7, size=(300, 60)
    ) as waiting:
        waiting.see("press Enter")
        attach = shlex.split(re.search("gdb (-p .*)", waiting.text)[1])
        with Terminal("-q", "-nx", *attach, program=gdb, env={"TERM": "dumb"}) as debugger:
            debugger.see("(gdb)")
            if "ptrace:" in debugger.text:
                pytest.skip("this system restricts ptrace")
            debugger.type("break choose\ncontinue\n")
            debugger.see("Continuing.")
            waiting.type("\r")
            debugger.see("turn=4", "int choose(const char")
            debugger.type("detach\n")
            assert waiting.exit_code() == 1
        assert "The fault is reproduced: bad-output at turn 7." in waiting.text


def test_the_walk_through_finds_and_fixes_the_planted_bug():
    shutil.copy(ROOT / "examples" / "buggy.py", ".")
    played = arena("play", "flood", "buggy.py", "greedy", "--size", "7x7", "--seed", 4).stdout
    assert "buggy (seat 0), turn 13: illegal-move" in played
    assert "@mark -1 " in arena("replay", "last", "--turn", 13).stdout

    source = Path("buggy.py").read_text()
    stop = "    if row == 0: pdb.Pdb(stdin=open('/dev/tty'), stdout=sys.stderr).set_trace()\n"
    Path("paused.py").write_text(
        "import pdb\n" + source.replace("    runs = {}\n", stop + "    runs = {}\n")
    )
    arena("rerun", "last", "buggy.py", "--seat", 0, "--turn", 13, "--input-to", "in.txt")
    with open("in.txt") as given, Terminal("paused.py", program=sys.executable, stdin=given) as pdb:
        pdb.see("(Pdb)")
        pdb.type("p 'free', is_free(board, -1, column)\n")
        pdb.see("('free', True)")

    Path("buggy.py").write_text(source.replace("return row <", "return 0 <= row <"))
    command = ("rerun", "last", "buggy.py", "--seat", 0, "--continue", "--against", "greedy")
    told = arena(*command, code=1).stdout
    assert told.startswith("buggy first differs from the game at turn 9.")
    assert "seat 0  ok" in told

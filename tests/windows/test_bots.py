"""Both protocols, and each way in which a student on Windows gives a bot."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena.referees.process.system import shell, tools
from arena.referees.programs.finding.find import find_program
from tests.referees.bots import flood, own_moves, python_bot, quitter, record_of, source, xonix
from tests.support import ROOT, arena, need

UNHURRIED = {"time": 30, "startup": 60}
DOWN = "for _ in positions(): print('D', flush=True)"
# Its stack is far over the megabyte that MinGW gives by default.
FILES_IN_C = r"""
    #include <stdio.h>
    int main(void) {
        volatile char deep[30 << 20];
        int rows;
        freopen("input.txt", "r", stdin);
        freopen("output.txt", "w", stdout);
        deep[0] = scanf("%d", &rows);
        puts(deep[0] == 1 && rows == 4 ? "D" : "?");
        return 0;
    }
    """


def walked_off_the_board(record):
    return (own_moves(record), record.faults[0].status) == ("DDD", "illegal-move")


def test_a_python_bot_with_a_cyrillic_path_crlf_and_a_utf8_log():
    bot = Path("bots", "мой бот.py").absolute()
    bot.parent.mkdir()
    text = (ROOT / "bots/starters/xonix.py").read_text("utf-8")
    bot.write_text(f"import sys; print('ход №1', file=sys.stderr)\n{text}", "utf-8", newline="\r\n")
    record = xonix(str(bot), **UNHURRIED)
    assert (record.players[0].name, record.faults[0]) == ("мой бот", None)
    assert len(own_moves(record)) == 6 and record.turn(1).log.startswith("ход №1\n")


def test_python_speaks_through_files():
    bot = python_bot("assert open('input.txt').read(); print('D', file=open('output.txt', 'w'))")
    record = flood(bot, **UNHURRIED)
    assert record.players[0].uses_files and walked_off_the_board(record)


def test_a_bot_that_exits_after_each_move_may_leave_input_unread():
    record = flood(python_bot("os.read(0, 3); print('D')"), **UNHURRIED)
    assert walked_off_the_board(record)


def test_mingw_builds_c_for_both_protocols():
    need("gcc")
    stream = xonix(str(ROOT / "bots/starters/xonix.c"), **UNHURRIED)
    assert (len(own_moves(stream)), stream.faults[0]) == (6, None)
    files = flood(source("files.c", FILES_IN_C), debug=True, **UNHURRIED)
    assert files.players[0].uses_files and walked_off_the_board(files)


def test_mingw_builds_visual_cpp():
    need("g++")
    text = r"""
        #include "stdafx.h"
        #include <windows.h>
        #include <conio.h>
        void main() {
            __int64 rows;
            char big[30];
            scanf("%I64d", &rows);
            sprintf(big, "%I64d", rows << 40);
            Sleep(1);
            puts(GetTickCount() && !strcmp(big, "4398046511104") ? "D" : "?");
            getch();
        }
        """
    record = flood(source("old.cpp", text), **UNHURRIED)
    assert walked_off_the_board(record)


def test_an_exe_plays_alone_with_arguments_and_in_a_folder():
    Path("папка").mkdir()
    subprocess.run([need("gcc"), ROOT / "bots/starters/xonix.c", "-o", "bot.exe"], check=True)
    shutil.copy("bot.exe", "папка/мой бот.exe")
    for bot in (r".\bot.exe", "bot.exe 3", "папка", r'"папка\мой бот.exe" --depth=3'):
        assert not find_program(bot, None).recipe.typed
        assert xonix(bot, moves=1, **UNHURRIED).faults[0] is None


def test_a_launcher_and_its_child_are_paused_between_turns(monkeypatch):
    """A virtual environment's python.exe starts the real one as a child, as `py` does."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    shutil.copy("env/Scripts/python.exe", "env/Scripts/py.exe")
    monkeypatch.setenv("PATH", os.path.abspath("env/Scripts"), prepend=os.pathsep)
    ticker = """
        import threading
        gaps = [0]
        def tick():
            while True:
                before = time.perf_counter()
                time.sleep(0.01)
                gaps.append(time.perf_counter() - before)
        threading.Thread(target=tick, daemon=True).start()
        for _ in positions():
            time.sleep(0.2)
            print(max(gaps), file=sys.stderr, flush=True)
            say("D\\n")
        """
    bot = rf"py .\{python_bot(ticker)}"
    record = record_of("xonix", bot, quitter(1, pause=1.5), **UNHURRIED)
    assert float(record.turn(3).log) > 1


def test_the_stores_python_is_passed_over(monkeypatch):
    Path("WindowsApps").mkdir()
    shutil.copy(tools.which("find"), "WindowsApps/python3.exe")  # It fails, as the Store's does.
    monkeypatch.setenv("PATH", os.path.abspath("WindowsApps"), prepend=os.pathsep)
    assert xonix(f"python3 {python_bot(DOWN)}", moves=1, **UNHURRIED).faults[0] is None


@pytest.mark.parametrize(
    ("bot", "digest"),
    [
        (r"entry\main.py", "3ed07d33b287cbcb84d12d933185099f"),
        ("entry", "3ed07d33b287cbcb84d12d933185099f"),
        (r"python entry\main.py --book=entry\data\book.txt", "66b287d43779551e1431617c8b8781ac"),
    ],
)
def test_a_programs_hash_is_the_one_that_linux_gives(bot, digest):
    Path("entry/data").mkdir(parents=True)
    Path("entry/main.py").write_bytes(b"open('data/book.txt')\n")
    Path("entry/data/book.txt").write_bytes(b"D\n")
    assert find_program(bot, None).digest == digest


def test_a_missing_compiler_gets_a_hint_for_windows():
    said = arena("play", "xonix", source("bot.rs", "fn main() {}"), "random", code=2).stderr
    assert "On Windows: winget install Rustlang.Rustup" in said


def test_a_quoted_word_reaches_a_program_whole():
    words = [r"C:\bots\bot.py", "мой бот", 'say "hi"', "a b\\", "a&b", ""]
    assert shell.join(words[:2]) == r'C:\bots\bot.py "мой бот"'
    command = shell.join([sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))", *words])
    assert subprocess.check_output(command, text=True).strip() == ascii(words)

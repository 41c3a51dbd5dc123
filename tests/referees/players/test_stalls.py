"""A bot that waits for input while it owes a move. Under `--time off`, only certainty ends it."""

import pytest

from tests.referees.bots import flood, own_moves, python_bot, source, xonix
from tests.support import need, need_sandbox

UNFLUSHED = {
    "bot.py": (
        "python3",
        "flush=True",
        "import sys\nwhile all([sys.stdin.readline() for _ in range(15)]): print('D')",
    ),
    "bot.c": (
        "gcc",
        "fflush",
        """#include <stdio.h>
        char s[99];
        int main() { for (int n = 1; scanf("%s", s) == 1; n++) if (n % 15 == 0) puts("D"); }
        """,
    ),
    "bot.pas": (
        "fpc",
        "flush",
        """var i: integer;
        begin while not eof do begin for i := 1 to 15 do readln; writeln('D') end end.
        """,
    ),
    "bot.go": (
        "go",
        "flush",
        """package main
        import ("bufio"; "os")
        func main() {
            in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
            for n := 1; in.Scan(); n++ { if n % 15 == 0 { out.WriteString("D\\n") } }
            out.Flush()
        }
        """,
    ),
    "Bot.java": (
        "javac",
        "flush",
        """public class Bot { public static void main(String[] a) {
            var in = new java.util.Scanner(System.in);
            var out = new java.io.PrintWriter(System.out);
            for (int n = 1; in.hasNext(); n++) { in.next(); if (n % 15 == 0) out.println("D"); }
        } }
        """,
    ),
}


@pytest.mark.parametrize("name", UNFLUSHED)
def test_a_missing_flush_gets_the_line_to_add(name, monkeypatch):
    tool, line, text = UNFLUSHED[name]
    need(tool)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    fault = xonix(source(name, text), time="off").faults[0]
    assert (fault.status, fault.turn, fault.stderr) == ("stalled", 1, "")
    assert line in fault.advice.lower().replace("true", "True") and "too many" not in fault.advice


@pytest.mark.parametrize("end", ["", " "])
def test_a_missing_flush_is_seen_without_newlines(end):
    bot = python_bot(f"for _ in positions(): print('D', end={end!r})")
    assert "didn't flush it" in xonix(bot, time="off").faults[0].advice


def test_a_stall_is_seen_in_the_sandbox():
    need_sandbox()
    fault = xonix(source("bot.py", UNFLUSHED["bot.py"][2]), time="off", sandbox=True).faults[0]
    assert fault.status == "stalled" and "didn't flush it" in fault.advice


@pytest.mark.parametrize("name", ["bot.py", "bot.c", "bot.pas"])
def test_forgiving_lets_it_play(name):
    tool, _, text = UNFLUSHED[name]
    need(tool)
    assert own_moves(xonix(source(name, text), forgive_flush=True)) == "DDDDDD"


@pytest.mark.parametrize(
    "body",
    [
        "while True: [input() for _ in range(16)]; say('D\\n')",
        "while True: [sys.stdin.readline() for _ in range(16)]; say('D\\n')",
        "sys.stdin.read(); print('D')",
    ],
)
@pytest.mark.parametrize("game", [xonix, flood])
def test_reading_too_much_is_told_apart(game, body):
    fault = game(python_bot(body), time="off", **({"size": "9x9"} if game is flood else {})).faults[
        0
    ]
    assert fault.status == "stalled" and "too many lines" in fault.advice


def test_node_waiting_for_the_end_is_stalled_when_its_time_is_up():
    need("node")
    bot = source("bot.js", "process.stdin.resume().on('end', () => console.log('D'));")
    fault = xonix(bot, time=0.5, startup=0.5).faults[0]
    assert fault.status == "stalled" and "end of its input" in fault.advice


@pytest.mark.parametrize(
    "later",
    [
        "threading.Timer(0.3, say, ['D\\n']).start()",
        "signal.signal(signal.SIGALRM, lambda *_: say('D\\n')); signal.setitimer(0, 0.3)",
        "subprocess.Popen('sleep 0.3; echo D', shell=True)",
    ],
)
def test_a_bot_that_will_answer_is_not_stalled(later):
    bot = python_bot(f"import signal, subprocess, threading\nfor _ in positions(): {later}")
    record = xonix(bot, moves=0)
    assert (own_moves(record), record.faults[0]) == ("D", None)


def test_nor_is_a_go_bot_whose_timer_will_answer():
    need("go")
    text = """package main
        import ("fmt"; "io"; "os"; "time")
        func main() {
            time.AfterFunc(400 * time.Millisecond, func() { fmt.Println("D") })
            io.ReadAll(os.Stdin)
        }
        """
    assert own_moves(xonix(source("bot.go", text), moves=0)) == "D"


def test_a_slow_thread_beside_a_reader_is_a_timeout():
    bot = python_bot("import threading\nfor _ in positions(): threading.Timer(60, print).start()")
    assert xonix(bot, time=0.3, startup=0).faults[0].status == "timeout"

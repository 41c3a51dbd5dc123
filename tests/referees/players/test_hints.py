"""Each mistake gets its own advice, and no other mistake's."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.play import referee
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from tests.referees.bots import flood, python_bot, source, xonix
from tests.support import arena, arena_json, need, need_sandbox


def c_bot(body):
    need("gcc")
    return source("bot.c", f"#include <stdio.h>\nchar s[99];\nint main() {{ {body} }}")


@pytest.mark.parametrize(
    "body",
    [
        "while True: sys.stdin.read(); print('D', flush=True)",
        "for _ in sys.stdin.readlines()[::15]: print('D', flush=True)",
    ],
)
@pytest.mark.parametrize("sandbox", [False, True])
def test_a_bot_that_flushes_but_reads_to_the_end(body, sandbox):
    if sandbox:
        need_sandbox()
    advice = xonix(python_bot(body), sandbox=sandbox).faults[0].advice
    assert "one position at a time" in advice and "flush" not in advice.lower()


@pytest.mark.parametrize(
    "body",
    [
        "while True: [sys.stdin.readline() for _ in range(15)]; print('D')",
        "for turn, _ in enumerate(positions()): print('D', flush=turn < 2)",
    ],
    ids=["goes on past the end", "flushes only at first"],
)
def test_a_missing_flush_is_not_taken_for_that(body):
    assert xonix(python_bot(body)).faults[0].cause == "unflushed"


def test_whitespace_at_the_end_of_a_format():
    body = (
        r'for (int n = 1; scanf("%s\n", s) == 1; n++) if (n % 15 == 0) puts("D"), fflush(stdout);'
    )
    advice = xonix(c_bot(body)).faults[0].advice
    assert "too many lines" in advice and r'"%s\n", waits for more' in advice
    sixteen = python_bot("while True: [input() for _ in range(16)]; say('D\\n')")
    assert "scanf" not in xonix(sixteen).faults[0].advice


@pytest.mark.parametrize("prompt", ["Size: ", "> ", "Введите поле: ", "Board:\n", "size please "])
def test_a_prompt(prompt):
    bot = python_bot(f"while True: [input({prompt!r}) for _ in range(15)]; say('D\\n')")
    assert "remove the prompt" in xonix(bot).faults[0].advice


def test_a_bot_is_quoted_in_the_encoding_that_it_prints_in():
    prompt = "Введите поле в 15 строк\n".encode("cp1251")
    bot = python_bot(f"os.write(2, {prompt!r}); say({prompt!r}); next(positions())")
    with open_backend() as backend:
        ours, other = (build(find_program(each, "xonix"), backend) for each in (bot, "random"))
        ours = replace(ours, launch=replace(ours.launch, encoding="cp1251"))
        fault = referee(Xonix, choose_settings(Xonix, 2), [ours, other], backend).faults[0]
    assert "It printed 'Введите'" in fault.what and "isn't plain text" not in fault.advice
    assert fault.printed == fault.stderr == "Введите поле в 15 строк\n"


def test_a_prompt_that_comes_out_with_the_move():
    body = 'for (;;) { printf("Size: "); scanf("%s", s); puts("D"); fflush(stdout); }'
    assert flood(c_bot(body)).faults[0].cause == "prompt"


@pytest.mark.parametrize(
    "body",
    [
        "for text in positions(): print('Size:', len(text)); print('D', flush=True)",
        "say('starting\\n')\nfor _ in positions(): say('D\\n')",
    ],
)
def test_debugging_output_is_no_prompt(body):
    assert xonix(python_bot(body)).faults[0].cause == "debug-output"


@pytest.mark.parametrize(
    "bot",
    [
        lambda: python_bot("open('input.txt').read()"),
        lambda: python_bot("for _ in positions(): open('output.txt', 'w').write('D')"),
        lambda: c_bot('fscanf(fopen("INPUT.TXT", "r"), "%s", s);'),
        lambda: c_bot('freopen("input.txt", "r", stdin); scanf("%s", s);'),
    ],
)
@pytest.mark.parametrize("sandbox", [False, True])
def test_files_in_a_game_that_has_none(bot, sandbox):
    if sandbox:
        need_sandbox()
    assert "xonix has no files and uses stdin" in xonix(bot(), sandbox=sandbox).faults[0].advice


def test_another_crash_before_reading_is_not_put_down_to_files():
    assert "files" not in xonix(python_bot("open('book.txt')")).faults[0].advice


def test_a_byte_that_is_not_text_is_spelt_out():
    bot = python_bot("for _ in positions(): say(b'\\xff\\n')")
    report = arena("play", "xonix", bot, "random").stdout
    assert r"It printed '\xff', which" in report and r"It printed: '\xff\n'" in report
    assert "isn't plain text" in report and "\ufffd" not in report
    filer = python_bot("open('output.txt', 'wb').write(b'D \\xff')")
    assert r"'D \xff'" in flood(filer).faults[0].what


@pytest.mark.parametrize(
    ("work", "cause"),
    [("compute(0.05); time.sleep(9)", "sleeping"), ("time.sleep(0.05); compute(9)", "computing")],
)
def test_a_timeout_says_where_the_time_went(work, cause):
    fault = xonix(python_bot(f"for _ in positions(): {work}"), time=0.4, startup=0).faults[0]
    found = re.search(r"(\d+) ms computing and (\d+) ms sleeping", fault.what)
    computing, sleeping = map(int, found.groups())
    assert fault.cause == cause and computing + sleeping >= 399
    assert computing >= 50 and sleeping > 0 and (sleeping > computing) == (cause == "sleeping")


def test_so_does_one_by_the_wall_clock(monkeypatch):
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    fault = xonix(python_bot("time.sleep(9)"), time=1, startup=0).faults[0]
    assert fault.arguments["idle_ms"] > fault.arguments["computing_ms"]
    assert "ms sleeping or waiting" in fault.what


@pytest.mark.parametrize(
    "move",
    [
        "open('input.txt').read(); {}; open('output.txt', 'w').write('D')",
        "next(positions()); {}; say('D\\n')",
    ],
    ids=["files", "stdin"],
)
def test_the_cost_of_starting_for_every_move(move):
    fault = flood(python_bot("compute(0.15); " + move.format("pass")), time=0.1).faults[0]
    assert fault.cause == "slow-start" and "stream protocol" in fault.advice
    assert fault.arguments["run_ms"] > 150 and "endless" not in fault.advice
    thinker = python_bot(move.format("compute(1)"))
    assert flood(thinker, time=0.2).faults[0].cause == "computing"


def test_a_rerun_tells_the_bot_its_new_allowance():
    bot = python_bot("""
        for _ in positions():
            compute(int(os.environ["ARENA_MOVE_MS"]) / 4000)
            say("S\\n")
        """)
    arena("play", "flood", bot, "random", "--size", "2x2", "--time", 1, "--replay", "g.json")
    rerun = ("rerun", "g.json", bot, "--seat", 0, "--time", 0.15, "--startup", 0)
    assert Path("g.json").exists() and arena_json(*rerun) == {"first_difference": None}

"""How a reply is read, and each way of getting it wrong, with real bots."""

import pytest

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.play import referee
from arena.referees.players.fault_messages import OUT_OF_STEP
from arena.referees.process.backend import open_backend
from arena.referees.process.log import Log
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from tests.referees.bots import own_moves, python_bot, record_of, source, xonix
from tests.support import ROOT, need, need_sandbox


@pytest.fixture(params=["open", "sandbox", "portable"])
def anywhere(request, monkeypatch):
    """Options for each of the three ways in which a bot can be run."""
    if request.param == "sandbox":
        need_sandbox()
    if request.param == "portable":
        monkeypatch.setenv("ARENA_PORTABLE", "1")
    return {"sandbox": request.param == "sandbox"}


@pytest.mark.parametrize("reply", [b"D", b"D\r\n", b"\n\n  D \n\n", b"\xef\xbb\xbfD\n"])
def test_spacing_does_not_matter(reply, anywhere):
    record = xonix(python_bot(f"for _ in positions(): say({reply!r})"), **anywhere)
    assert (own_moves(record), record.faults[0]) == ("DDDDDD", None)
    assert not record.players[0].warnings


def test_a_letter_with_no_newline_counts_after_a_silence():
    bot = python_bot("for _ in positions(): say('D'); time.sleep(3600)")
    assert own_moves(xonix(bot, moves=0)) == "D"


def test_a_huge_log_is_capped_and_keeps_its_end():
    bot = python_bot("""
        for _ in positions():
            sys.stderr.write("x" * 2**20 + "the end\\n")
            say("D\\n")
        """)
    record = xonix(bot, moves=1)
    assert record.faults[0] is None
    log = record.logs[3]
    assert len(log) < 70_000 and log.startswith("[log capped") and log.endswith("xthe end\n")


def test_a_whole_games_log_is_bounded():
    bot = python_bot("for _ in positions(): os.write(2, b'x' * 60_000); say('D\\n')")
    record = xonix(bot, moves=200)
    assert sum(map(len, record.logs.values())) < 4.5 * 2**20
    assert record.logs[401].startswith("[log capped")


def test_a_stray_byte_spoils_no_other_character_of_a_log():
    line = "иду вниз ".encode() + b"\xff\n"
    record = xonix(python_bot(f"for _ in positions(): os.write(2, {line!r}); say('D\\n')"))
    assert (record.faults[0], record.logs[1]) == (None, "иду вниз \ufffd\n")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_log_reads_as_it_was_written_wherever_it_is_cut(encoding):
    line, log = "Ёж думает: ход №1\n", Log("scratch", encoding)
    for _ in range(2):
        log.add(line.encode(encoding))
        assert log.take() == line
    for size in range(12, 40):
        assert (line * 2).endswith(log.end(size))
    log.add(("я" * 40_000 + "\n").encode(encoding))
    assert log.take().endswith("я" * 30_000 + "\n")


def test_a_bot_that_never_reads_plays_with_a_warning(anywhere):
    record = record_of("xonix", "yes D", "yes U", **anywhere)
    assert (record.turns, record.faults) == (1000, (None, None))
    assert record.players[0].warnings == (str(OUT_OF_STEP),)


def test_words_printed_ahead_are_used_for_later_turns():
    record = xonix(python_bot("say('D R\\nL\\n'); sys.exit()"))
    assert (own_moves(record), record.faults[0].status) == ("DRL", "crash")
    assert record.players[0].warnings == (str(OUT_OF_STEP),)


def test_endless_bytes_are_bad_output():
    fault = xonix(python_bot("while True: say('D' * 1000)"), time="off").faults[0]
    assert fault.status == "bad-output" and len(str(fault.detail)) < 300


def test_endless_white_space_is_a_timeout():
    fault = xonix(python_bot("while True: say(' ' * 1000)"), time=0.1, startup=0).faults[0]
    assert fault.status == "timeout"


@pytest.mark.parametrize("how", ["say(text)", "for c in text: say(c); compute(0.002)"])
def test_debugging_output_is_never_read_as_a_move(how):
    bot = python_bot(f"for _ in positions():\n text = 'DEBUG x=1\\nD\\n'\n {how}")
    fault = xonix(bot).faults[0]
    assert (fault.status, fault.turn) == ("bad-output", 1)
    assert "'DEBUG'" in fault.what and "stderr" in fault.advice


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("DD", "one letter"),
        ("down", "first letter"),
        ("d", "capitals"),
        ("Д", "Latin"),
        ("'D'", "quotes"),
        ("S", "L, R, U, D."),
        ("\0", "plain text"),
        ("thinking…", "send debugging output to stderr"),
    ],
)
def test_a_bad_word_is_quoted_with_its_cause(word, cause):
    fault = xonix(python_bot(f"for _ in positions(): say({word!r} + '\\n')")).faults[0]
    assert fault.status == "bad-output" and repr(word) in fault.what and cause in fault.advice


def test_answering_once_is_told_to_loop(anywhere):
    fault = xonix(python_bot("next(positions()); say('D')"), **anywhere).faults[0]
    assert (fault.status, fault.turn, fault.exit) == ("crash", 3, "exit code 0")
    assert "must loop" in fault.advice


@pytest.mark.parametrize(
    ("body", "evidence"),
    [
        ("import ctypes; ctypes.string_at(0)", "signal SIGSEGV"),
        ("1 / 0", "ZeroDivisionError"),
        ("os.close(0); time.sleep(3600)", "closed its stdin"),
        ("os.close(1); time.sleep(3600)", "closed its stdout"),
    ],
)
def test_a_crash_needs_no_clock(body, evidence, anywhere):
    bot = python_bot(f"next(positions())\n{body}")
    fault = xonix(bot, time="off", **anywhere).faults[0]
    assert (fault.status, fault.turn) == ("crash", 1)
    assert evidence in fault.what + fault.stderr


@pytest.mark.parametrize(
    ("body", "turn"),
    [
        ("next(positions()); say('D\\n'); os.close(0)", 3),
        ("next(positions()); say('D\\n'); compute(0.01); os.close(0)", 3),
        ("next(positions()); os.close(0); say('D\\n')", 3),
        ("next(positions()); os.close(0); compute(0.01); say('D\\n' * 9)", 3),
        ("os.close(0); say('D\\n')", 1),
    ],
)
def test_closing_stdin_costs_the_first_position_that_goes_unread(body, turn):
    fault = xonix(python_bot(f"{body}; time.sleep(3600)")).faults[0]
    assert (fault.what, fault.turn) == ("It closed its stdin.", turn)


def test_a_signal_is_named_through_a_shell_wrapper(anywhere):
    bot = python_bot("import ctypes; ctypes.string_at(0)")
    fault = xonix(f"sh -c 'python3 {bot}; exit $?'", **anywhere).faults[0]
    assert "SIGSEGV" in fault.what and "out of range" in fault.advice


def test_a_traceback_names_the_file_as_its_author_does():
    assert 'File "bot.py"' in xonix(python_bot("1 / 0")).faults[0].stderr


def test_a_bad_word_before_an_exit_is_always_the_fault():
    need("gcc")
    bot = source("bad.c", '#include <stdio.h>\nint main() { puts("oops"); return 3; }')
    settings = choose_settings(Xonix, 2, seed=1)
    with open_backend() as backend:
        bots = [build(find_program(each, "xonix"), backend) for each in (bot, "random")]
        fault, *others = [referee(Xonix, settings, bots, backend).faults[0] for _ in range(100)]
    assert others == [fault] * 99
    assert (fault.status, fault.printed) == ("bad-output", "oops\n")


@pytest.mark.parametrize("body", ["time.sleep(3600)", "while True: os.write(2, b'hm\\n')"])
def test_running_past_the_limit_is_a_timeout(body, anywhere):
    bot = python_bot(f"for turn, _ in enumerate(positions()):\n if turn:\n  {body}\n say('D\\n')")
    record = xonix(bot, time=0.3, **anywhere)
    assert (record.faults[0].status, record.faults[0].turn) == ("timeout", 3)
    assert "flush" not in record.faults[0].advice


@pytest.mark.parametrize(
    ("reply", "status", "said"),
    [
        ("1  2\r\n", "illegal-move", "not free"),
        ("1 2", "illegal-move", "not free"),
        ("hello there\n", "bad-output", "ROW COLUMN"),
    ],
)
def test_moves_may_be_whole_lines(reply, status, said):
    bot = python_bot(f"while input() and input(): say({reply!r})")
    other = python_bot("while input() and input(): say('0 0\\n')", "other")
    record = record_of(ROOT / "tests/referees/games/tiny.py", bot, other)
    assert record.faults[0].status == status and said in record.faults[0].what
    assert record.moves[:-1] == (("1 2", "0 0") if status == "illegal-move" else ())
    assert record.ranks == (2, 1)


def test_a_line_that_ends_in_an_ellipsis_is_the_games_to_judge():
    bot = python_bot("while input() and input(): say('thinking…\\n')")
    fault = record_of(ROOT / "tests/referees/games/tiny.py", bot, bot).faults[0]
    assert (fault.cause, fault.arguments["move"]) == ("unreadable-move", "thinking…")
    assert "longer" not in fault.what and "stderr" in fault.advice

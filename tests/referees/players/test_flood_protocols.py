"""Flood's two kinds of bot: by stream, and by input.txt and output.txt."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.referees.bots import flood, own_moves, python_bot, record_of
from tests.support import need_sandbox

DOWN_OR_STAY = "'S' if 'A' in text.split()[-1] else 'D'"


@pytest.fixture(params=[False, True], ids=["open", "sandbox"])
def sandbox(request):
    if request.param:
        need_sandbox()
    return request.param


@pytest.mark.parametrize("names", [("input.txt", "output.txt"), ("INPUT.TXT", "OUTPUT.TXT")])
def test_a_file_bot_plays_and_its_stdout_is_a_log(names, sandbox):
    bot = python_bot(f"""
        say("thinking\\n")
        time.sleep(0.03)
        text = open({names[0]!r}).read()
        open({names[1]!r}, "w").write({DOWN_OR_STAY})
        """)
    record = flood(bot, sandbox=sandbox)
    assert (own_moves(record), record.faults[0]) == ("DDDS", None)
    assert record.players[0].uses_files and not record.players[1].uses_files
    assert record.logs[1] == record.logs[3] == "thinking\n"


def test_a_file_bot_plays_without_proc(monkeypatch):
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    bot = python_bot(
        f"text = open('input.txt').read(); open('output.txt', 'w').write({DOWN_OR_STAY})"
    )
    assert own_moves(flood(bot, time=10)) == "DDDS"


def test_a_stale_output_is_no_move(sandbox):
    bot = python_bot("""
        if not os.path.exists("seen"):
            open("seen", "w"), open("Output.txt", "w").write("D")
        """)
    fault = flood(bot, sandbox=sandbox).faults[0]
    assert (fault.status, fault.turn) == ("crash", 3) and "output.txt" in fault.what


def test_the_file_wins_over_stdout():
    bot = python_bot(f"""
        text = next(positions())
        say("L\\n")
        open("output.txt", "w").write({DOWN_OR_STAY})
        """)
    assert own_moves(flood(bot)) == "DDDS"


def test_a_file_bot_that_waits_for_a_key_plays():
    bot = python_bot(f"""
        text = open("input.txt").read()
        with open("output.txt", "w") as file:
            file.write({DOWN_OR_STAY})
        sys.stdin.read()
        """)
    assert own_moves(flood(bot)) == "DDDS"


@pytest.mark.parametrize(("text", "said"), [("", "empty"), ("D 5", "more than"), ("d", "capital")])
def test_a_bad_file_is_bad_output(text, said):
    fault = flood(python_bot(f"open('output.txt', 'w').write({text!r})")).faults[0]
    assert fault.status == "bad-output" and said in str(fault.detail)


def test_links_in_the_scratch_folder_are_not_followed(sandbox):
    outside = Path("outside.txt").absolute()
    outside.write_text("L")
    bot = python_bot(f"""
        if os.path.exists("seen"):
            os.symlink({str(outside)!r}, "output.txt")
        else:
            open("seen", "w"), open("output.txt", "w").write("D")
            os.remove("input.txt"), os.symlink({str(outside)!r}, "input.txt")
        """)
    record = flood(bot, sandbox=sandbox)
    assert (own_moves(record), record.faults[0].status, outside.read_text()) == ("D", "crash", "L")


@pytest.mark.parametrize("linger", [0, 0.1])
def test_a_stream_bot_that_exits_is_started_again_with_a_new_seed(linger, sandbox):
    bot = python_bot(f"""
        text = next(positions())
        print(os.environ["ARENA_SEED"], file=sys.stderr)
        say({DOWN_OR_STAY})
        time.sleep({linger})
        """)
    record = flood(bot, sandbox=sandbox)
    assert (own_moves(record), record.faults[0]) == ("DDDS", None)
    seeds = {int(record.logs[number]) for number in record.asked(0)}
    assert len(seeds) == 4 and max(seeds) < 2**31


def test_reading_a_position_and_then_exiting_is_a_crash():
    fault = flood(python_bot("p = positions(); next(p); say('D\\n'); next(p)")).faults[0]
    assert (fault.status, fault.turn) == ("crash", 3)


def test_only_the_first_start_gets_the_allowance():
    bot = python_bot("time.sleep(0.6); open('output.txt', 'w').write('D')")
    fault = flood(bot, time=0.3).faults[0]
    assert (fault.status, fault.turn) == ("timeout", 3)


def test_stdout_is_not_judged_before_the_bot_reads():
    fault = flood("yes D", time=0.1, startup=0).faults[0]
    assert fault.status == "timeout" and "never read" in fault.advice


def test_parallel_games_share_no_folder():
    bot = python_bot("print(os.getcwd()); open('output.txt', 'w').write('S')")
    with ThreadPoolExecutor(3) as pool:
        records = list(pool.map(lambda _: record_of("flood", bot, bot), range(3)))
    assert len({log for record in records for log in record.logs.values()}) == 6

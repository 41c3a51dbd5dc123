"""A doubtful timeout counts only if it happens again, and a second try gives a bot nothing."""

import subprocess
from pathlib import Path

import pytest

from arena.referees.players import supervisor
from arena.referees.players.bot import SECOND_TRIES
from tests.referees.bots import flood, own_moves, python_bot, quitter, xonix
from tests.support import ARENA, arena, arena_json

# It is late with its third move in its first few runs, and moves R when it is late.
HICCUPS = """
    with open({diary!r}, "a+", 1) as diary:
        diary.seek(0)
        runs = diary.read().count("start")
        print("start", os.environ["ARENA_SEED"], os.path.exists("notes"), file=diary)
        open("notes", "w")
        for turn, position in enumerate(positions()):
            print(hash(position), file=diary)
            late = turn == 2 and runs < {late_runs}
            {wait} if late else None
            say("R\\n" if late else "D\\n")
    """


def hiccups(late_runs, wait="time.sleep(0.4)"):
    diary = str(Path("diary").absolute())
    return python_bot(HICCUPS.format(diary=diary, late_runs=late_runs, wait=wait))


def runs():
    return [run.splitlines() for run in Path("diary").read_text().split("start ")[1:]]


@pytest.fixture
def wide_margin(monkeypatch):
    """So that no test depends on hitting a twentieth of a second."""
    monkeypatch.setattr(supervisor, "MARGIN", 60)


@pytest.mark.parametrize("opening", [0, 2])
@pytest.mark.parametrize("portable", ["0", "1"])
def test_the_second_try_starts_from_nothing_and_its_move_is_played(
    portable, opening, wide_margin, monkeypatch
):
    monkeypatch.setenv("ARENA_PORTABLE", portable)
    record = xonix(hiccups(1), moves=3, time=0.2, opening=opening)
    assert (record.faults[0], own_moves(record)) == (None, "DDDD")
    assert "late with 1 move" in record.players[0].warnings[0]
    first, second = runs()
    assert first == second[:4] and first[0].endswith("False")


def test_a_bot_that_is_late_every_time_loses(wide_margin):
    record = xonix(hiccups(99), time=0.2)
    assert (record.faults[0].status, record.faults[0].turn) == ("timeout", 5)
    assert len(runs()) == 1 + SECOND_TRIES and not record.players[0].warnings


def test_a_bot_that_never_answers_gets_no_second_try(monkeypatch):
    monkeypatch.setattr("arena.referees.process.process._HELD_UP", 60)
    assert xonix(hiccups(1, "time.sleep(600)"), time=0.2).faults[0].status == "timeout"
    assert len(runs()) == 1


def test_a_second_try_has_only_what_was_left_of_a_block(wide_margin):
    bot = python_bot(f"""
        again = os.path.exists({str(Path("ran").absolute())!r})
        open({str(Path("ran").absolute())!r}, "w")
        for turn, _ in enumerate(positions()):
            time.sleep([0, 0 if again else 0.6, 0.6][turn])
            say("D\\n")
        """)
    assert xonix(bot, moves=2, time="9/1").faults[0].status == "timeout"


def test_a_bot_that_uses_files_gets_its_folder_rebuilt(wide_margin):
    bot = python_bot(f"""
        print(end="x", file=open("count", "a"), flush=True)
        if open("count").read() == "xx" and not os.path.exists({str(Path("ran").absolute())!r}):
            open({str(Path("ran").absolute())!r}, "w")
            time.sleep(1.2)
        open("output.txt", "w").write("D" if len(open("count").read()) <= 3 else "S")
        """)
    record = flood(bot, time=0.8)
    assert record.faults[0] is None and own_moves(record).startswith("DDD")
    assert record.players[0].warnings


# It acts out a suspended machine, by stopping the referee, which is its keeper's parent.
SUSPENDS = (
    "(referee := __import__('psutil').Process().parent().parent(),"
    " referee.suspend(), time.sleep(0.6), referee.resume(), time.sleep(600))"
)


def test_play_check_and_leagues_all_confirm():
    bot, limits = hiccups(1, SUSPENDS), ("--time", "0.3", "--no-sandbox", "--seed", "1")
    played = subprocess.check_output([ARENA, "play", "xonix", bot, quitter(4), *limits], text=True)
    assert "bot wins" in played and "late with 1 move" in played
    Path("diary").unlink()
    assert arena_json("check", "xonix", bot, *limits, env={})["passed"]
    Path("diary").unlink()
    arena("league", "new", "L", "xonix", bot, "random", "--rounds", 1, *limits)
    arena("league", "run", "L", "-j", 1, env={})
    assert not any(row["faults"] for row in arena_json("league", "table", "L")["standings"])
    assert len(runs()) == 3

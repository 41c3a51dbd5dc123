"""Whether the clock is fair, on a quiet machine and with four CPU hogs for each core."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.loop import Match
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend, has_fair_clock, open_backend
from arena.referees.process.linux.sandbox import sandbox_problem
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.record import Participant
from arena.referees.records.settings import choose_settings
from benchmarks.measuring import BOTS, report

OVERRUNS = 20


class Trial(NamedTuple):
    name: str
    spec: str
    limit: float
    moves: int
    honest: bool = True


THINKER = shlex.join([sys.executable, str(BOTS / "thinker.py")])
PARENT = shlex.quote(str(BOTS / "parent.c"))
CHILD_TRIALS = [
    Trial("system(), at 0.02 s", f"{PARENT} system", 0.02, 2000),
    Trial("popen(), at 0.02 s", f"{PARENT} popen", 0.02, 2000),
    Trial("subprocess.run(), at 0.02 s", f"{THINKER} subprocess 0", 0.02, 2000),
    Trial("a child uses 70% of 0.02 s", f"{PARENT} fork 0.7", 0.02, 2000),
    Trial("a child uses 80% of 0.02 s", f"{PARENT} fork 0.8", 0.02, 2000),
    Trial("a child uses twice 0.1 s", f"{PARENT} fork 2", 0.1, OVERRUNS, honest=False),
    Trial("a vfork child sleeps twice 0.1 s", f"{PARENT} vfork 2", 0.1, OVERRUNS, honest=False),
]


@contextmanager
def hogs(count: int) -> Iterator[None]:
    # In sessions of their own, as bots are, so that the scheduler favours neither.
    hog = [sys.executable, "-c", f"import os\nwhile os.getppid() == {os.getpid()}: pass"]
    running = [subprocess.Popen(hog, start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for process in running:
            process.kill()
            process.wait()


class Standing:
    """An opponent that needs no process, and keeps to its corner."""

    def ask(self, position: str) -> tuple[str, float, str]:
        return "D", 0.0, ""

    def describe(self) -> Participant:
        return Participant(name="standing")

    def close(self) -> None:
        pass


class Tally(NamedTuple):
    forfeits: int
    second_tries: int
    """The games in which a timeout was not confirmed."""
    most_charged: float


def play(trial: Trial, moves: int, sandbox: bool, backend: Backend) -> Tally:
    """Whole games, until the bot has had this many moves. Its first in a game doesn't count."""
    built = build(find_program(trial.spec, "xonix"), backend, sandbox=sandbox)
    settings = choose_settings(Xonix, 2, time=trial.limit, sandbox=sandbox)
    lost, excused, charges = 0, 0, list[float]()
    while len(charges) < moves:
        bot = Bot(built, Xonix, settings, 0, backend)
        with Match(Xonix, settings, [bot, Standing()]) as match:
            own = (turn for turn in match if turn.seat == 0 and turn.number > 1)
            charges += [turn.seconds for turn in islice(own, moves - len(charges))]
            lost += match.record().faults[0] is not None
            excused += bool(bot.describe().warnings)
    return Tally(lost, excused, max(charges))


def lone_trials(folder: str) -> list[Trial]:
    slow_java = Path(folder, "Thinker.java")
    slow_java.write_text((BOTS / "Thinker.java").read_text().replace("= 0.5", "= 2"))
    return [
        Trial("a fifth of the limit", f"{THINKER} compute 0.2", 0.1, 200),
        Trial("half the limit, one thread", f"{THINKER} compute 0.5", 0.1, 200),
        Trial("half the limit, a new thread each turn", f"{THINKER} thread 0.5", 0.1, 200),
        Trial("half the limit, with naps", f"{THINKER} naps 0.5", 0.1, 200),
        Trial("half the limit, Java", str(BOTS / "Thinker.java"), 0.1, 200),
        Trial("a fifth over the limit", f"{THINKER} compute 1.2", 0.1, OVERRUNS, honest=False),
        Trial("twice the limit, computing", f"{THINKER} compute 2", 0.1, OVERRUNS, honest=False),
        Trial("twice the limit, Java", str(slow_java), 0.1, OVERRUNS, honest=False),
        Trial("twice the limit, sleeping", f"{THINKER} sleep 2", 0.1, OVERRUNS, honest=False),
    ]


def run(
    trials: list[Trial], most_moves: int, backend: Backend, *, sandbox: bool, crowded: bool
) -> None:
    if not trials:
        return
    clock = "fair" if has_fair_clock() else "wall"
    print(f"The {clock} clock, {'a' if sandbox else 'no'} sandbox, {'' if crowded else 'no '}hogs:")
    with hogs(4 * (os.cpu_count() or 1) * crowded):
        for trial in trials:
            moves = min(trial.moves, most_moves)
            lost, excused, most = play(trial, moves, sandbox, backend)
            expected = 0 if trial.honest else moves
            figure = f"{lost} of {moves} forfeit; most charged {most * 1000:.1f} ms"
            figure += f"; a second try saved {excused} of its games" if excused else ""
            report(trial.name, figure, f"{expected} forfeit", lost == expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--moves", type=int, default=2000, help="the most moves in a row of the report"
    )
    parser.add_argument("--only", default="", help="run the rows whose names have this text")
    given = parser.parse_args()
    if problem := sandbox_problem():
        print(f"The rows with the sandbox are left out: {problem}.")
    with tempfile.TemporaryDirectory() as folder:
        lone, with_child = (
            [trial for trial in trials if given.only in trial.name]
            for trials in (lone_trials(folder), CHILD_TRIALS)
        )
        with open_backend() as backend:
            run(lone, given.moves, backend, sandbox=False, crowded=True)
            for sandbox in (False,) if problem else (False, True):
                for crowded in (False, True):
                    run(with_child, given.moves, backend, sandbox=sandbox, crowded=crowded)
        if has_fair_clock():
            os.environ["ARENA_PORTABLE"] = "1"
            with open_backend() as backend:
                run(lone, given.moves, backend, sandbox=False, crowded=True)


if __name__ == "__main__":
    main()

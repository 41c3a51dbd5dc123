"""Whether the clock is fair on a crowded machine: four CPU hogs for each core."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.referees.games.xonix import Xonix
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend, open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.faults import Forfeit
from arena.referees.records.settings import choose_settings
from benchmarks.measuring import BOTS, report

LIMIT = 0.1
MOVES = 200
OVERRUNS = 20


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


def forfeits(spec: str, moves: int, backend: Backend) -> tuple[int, float]:
    """How many of the moves forfeit, and the most that one was charged. First moves don't count."""
    built = build(find_program(spec, "xonix"), backend)
    settings = choose_settings(Xonix, 2, time=LIMIT)
    position, lost, charges = Xonix(settings.setup(2)).position(), 0, list[float]()
    while len(charges) < moves:
        bot = Bot(built, Xonix, settings, 0, backend)
        bot.ask(position)
        try:
            while len(charges) < moves:
                charges.append(bot.ask(position)[1])
        except Forfeit as forfeit:
            lost += 1
            charges.append(forfeit.seconds)
        finally:
            bot.close()
    return lost, max(charges)


def main() -> None:
    thinker = shlex.join([sys.executable, str(BOTS / "thinker.py")])
    with tempfile.TemporaryDirectory() as folder, open_backend() as backend:
        slow_java = Path(folder, "Thinker.java")
        slow_java.write_text((BOTS / "Thinker.java").read_text().replace("= 0.5", "= 2"))
        trials = {
            "half the limit, one thread": (f"{thinker} compute 0.5", MOVES, 0),
            "half the limit, a new thread each turn": (f"{thinker} thread 0.5", MOVES, 0),
            "half the limit, Java": (str(BOTS / "Thinker.java"), MOVES, 0),
            "twice the limit, computing": (f"{thinker} compute 2", OVERRUNS, OVERRUNS),
            "twice the limit, Java": (str(slow_java), OVERRUNS, OVERRUNS),
            "twice the limit, sleeping": (f"{thinker} sleep 2", OVERRUNS, OVERRUNS),
        }
        with hogs(4 * (os.cpu_count() or 1)):
            for name, (spec, moves, expected) in trials.items():
                lost, most = forfeits(spec, moves, backend)
                figure = f"{lost} of {moves} forfeit; most charged {most * 1000:.0f} ms"
                report(name, figure, f"{expected} forfeit", lost == expected)


if __name__ == "__main__":
    main()

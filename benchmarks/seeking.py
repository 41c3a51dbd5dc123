"""The longest built-in game: how quickly the viewer opens and seeks, and the live pace."""

import asyncio
import contextlib
import os
import random
import statistics
import subprocess
import tempfile
import time
from itertools import cycle
from pathlib import Path

from arena.referees.games.built_in.flood import Flood
from arena.referees.match.loop import Match
from arena.referees.records.files import decode, encode
from arena.referees.records.record import Participant
from arena.referees.records.settings import choose_settings
from arena.referees.records.timeline import Timeline
from arena.views.text import time_text
from arena.views.turn_index import TurnIndex
from arena.views.viewer.app import Viewer
from benchmarks.measuring import ARENA, report

SEEKS = 200
LOG = "depth 12, 48211 nodes\n@mark 50 50 green 7\n@plot eval 0.25\n"
ROUTES = {"A": "L" * 99 + "D" + "R" * 99 + "D", "B": "R" * 99 + "U" + "L" * 99 + "U"}

SNAKE = f"""
import itertools, sys
route = None
while position := sys.stdin.read(10110):
    route = route or itertools.cycle({ROUTES}[position[8]])
    print(next(route), flush=True)
"""


class Snake:
    """Fills its half of a 100×100 board."""

    def __init__(self, letter: str) -> None:
        self._letter, self._route = letter, cycle(ROUTES[letter])

    def ask(self, position: str) -> tuple[str, float, str]:
        return next(self._route), 0.001, LOG

    def describe(self) -> Participant:
        return Participant(name=self._letter)

    def close(self) -> None:
        pass


async def seek(index: TurnIndex, size: tuple[int, int], key: str) -> list[float]:
    """The seconds from choosing a random turn to having every line of the screen."""
    app, chance, seconds = Viewer(index), random.Random(0), []
    async with app.run_test(size=size) as pilot:
        await pilot.press(key)
        for _ in range(SEEKS):
            began = time.perf_counter()
            app.controls.go(chance.randrange(index.turns + 1))
            app.canvas.show(app.pages.draw(*size))
            app.canvas.render_lines(app.canvas.region)
            seconds.append(time.perf_counter() - began)
    return seconds


def watch_live() -> float:
    """The seconds that `arena play` takes for the same game on a terminal."""
    with tempfile.TemporaryDirectory() as folder:
        (bot := Path(folder, "snake.py")).write_text(SNAKE)
        command = [
            ARENA,
            "play",
            "flood",
            str(bot),
            str(bot),
        ]
        env = os.environ | {"TERM": "xterm-256color", "XDG_STATE_HOME": folder}
        master, slave = os.openpty()
        began = time.perf_counter()
        with subprocess.Popen([*command, "--size", "100x100"], stdin=slave, stdout=slave, env=env):
            os.close(slave)
            shown = b""
            with contextlib.suppress(OSError):  # Linux ends a pty with EIO
                while data := os.read(master, 1 << 16):
                    shown = shown[-1000:] + data
        os.close(master)
        if b"9,998 turns" not in shown:
            raise SystemExit("The game didn't last 9,998 turns.")
        return time.perf_counter() - began


def _report(what: str, seconds: float, target: float) -> None:
    report(what, time_text(seconds), time_text(target), seconds <= target)


def main() -> None:
    settings = choose_settings(Flood, 2, seed=0, size="100x100")
    data = encode(Match(Flood, settings, [Snake("A"), Snake("B")]).run())
    began = time.perf_counter()
    index = TurnIndex(Timeline.of(Flood, decode(data, "benchmark")), ["A", "B"])
    _report(f"Open {index.turns:,} logged turns", time.perf_counter() - began, 1)
    for size, key, page in [
        ((80, 24), "home", "board"),
        ((240, 70), "home", "board"),
        ((240, 70), "z", "zoomed"),
        ((80, 24), "i", "input"),
    ]:
        seconds = asyncio.run(seek(index, size, key))
        slow = statistics.quantiles(seconds, n=20)[-1]
        _report(f"Seek, {size[0]}×{size[1]} {page}, 95th percentile", slow, 0.1)
    _report("Watch it live, from start to exit", watch_live(), 20)


if __name__ == "__main__":
    main()

"""Where a move by pipes goes: what each guarantee adds to a bare loop, and arena's own parts."""

import os
import select
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import chdir
from itertools import pairwise

from arena.referees.games.base import Setup
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.loop import Match
from arena.referees.match.play import seated
from arena.referees.process.backend import Backend, open_backend
from arena.referees.process.workers import own_core
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import Built
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from arena.tournaments.executors.base import Played
from benchmarks.measuring import BOTS, report

GAMES = 150
LOOPS = ("a bare loop", "with a timeout", "and the fair clock", "and Xonix's rules")
PARTS = ("seating", "two starts and first moves", "the other moves", "ending", "the record")


def loop(binary: str, level: int) -> float:
    """Seconds for 1,000 round trips, with as many of the additions in LOOPS as `level` says."""
    pipe, ends, game = subprocess.PIPE, [], Xonix(Setup(seats=2))
    board = game.position().encode()
    bots = [subprocess.Popen(binary, stdin=pipe, stdout=pipe) for _ in range(2)]
    for bot in bots:
        assert bot.stdin and bot.stdout
        (poller := select.poll()).register(bot.stdout, select.POLLIN)
        ends.append((bot.stdin.fileno(), bot.stdout.fileno(), poller, ~bot.pid << 3 | 2))
    began = time.perf_counter()
    for stdin, stdout, poller, clock in ends * 500:
        os.write(stdin, game.position().encode() if level > 2 else board)
        if level > 0:
            poller.poll(1000)
        move = os.read(stdout, 64)
        if level > 1:
            time.clock_gettime(clock)
        if level > 2:
            game.play(chr(move[0]))
    seconds = time.perf_counter() - began
    for bot in bots:
        bot.communicate()
    return seconds


def parts(bot: Built, backend: Backend, seed: int) -> list[float]:
    """The seconds of each of PARTS, scaled to a game of 1,000 turns."""
    settings, times = choose_settings(Xonix, 2, seed=seed), [time.perf_counter()]
    with seated(Xonix, settings, [bot, bot], backend) as players:
        match = Match(Xonix, settings, players)
        times.append(time.perf_counter())
        match.step()
        match.step()
        times.append(time.perf_counter())
        record = match.run()
        times.append(time.perf_counter())
    times.append(time.perf_counter())
    Played.of(record)
    times.append(time.perf_counter())
    return [(end - start) * 1000 / record.turns for start, end in pairwise(times)]


def main() -> None:
    seconds = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), own_core() as core:
        os.environ["XDG_CACHE_HOME"] = folder
        with open_backend(core) as backend:
            bot = build(find_program(str(BOTS / "trivial.c"), Xonix), backend)
            for seed in range(GAMES):
                for level, name in enumerate(LOOPS):
                    seconds[f"Round trips, {name}"].append(loop(bot.binary, level))
                for name, part in zip(PARTS, parts(bot, backend, seed), strict=True):
                    seconds[f"arena, {name}"].append(part)
    for name, values in seconds.items():
        report(name, f"{statistics.median(values) * 1000:.1f} µs a move")


if __name__ == "__main__":
    main()

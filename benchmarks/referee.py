"""What the referee itself costs, beside the least that any could, and beside a peer."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import ARENA, BOTS, medians, report, run

REPEATS = 9
PEER = Path(sys.prefix, "peer")
THINKING_STEPS = 500_000


class League(NamedTuple):
    seconds: float
    moves: int
    peak_mb: float


def compile_bot(source: str, name: str, *flags: str) -> str:
    subprocess.run(["gcc", "-O2", *flags, "-o", name, BOTS / source], check=True)
    return os.path.abspath(name)


def floor(bot: str, *, one_core: bool = False) -> float:
    """Seconds a move of a bare loop that starts two bots and makes 1,000 round trips."""
    board, cores, times = (b"." * 15 + b"\n") * 15, os.sched_getaffinity(0), []
    os.sched_setaffinity(0, {max(cores)} if one_core else cores)
    for _ in range(100):
        began = time.perf_counter()
        pipe = subprocess.PIPE
        with (
            subprocess.Popen([bot], stdin=pipe, stdout=pipe) as first,
            subprocess.Popen([bot], stdin=pipe, stdout=pipe) as second,
        ):
            ends = [
                (p.stdin.fileno(), p.stdout.fileno())
                for p in (first, second)
                if p.stdin and p.stdout
            ]
            for stdin, stdout in ends * 500:
                os.write(stdin, board)
                os.read(stdout, 64)
        times.append((time.perf_counter() - began) / 1000)
    os.sched_setaffinity(0, cores)
    return statistics.mean(times)


def league(game: str, bot: str, games: int, *options: str, jobs: int = 1) -> League:
    shutil.rmtree("league", ignore_errors=True)
    entries = (game, f"a={bot}", f"b={bot}")
    run(ARENA, "league", "new", "league", *entries, "--rounds", games // 2, "--seed", 1, *options)
    playing = run(ARENA, "league", "run", "league", "-j", jobs)
    played = json.loads(run(ARENA, "league", "games", "league", "--json").stdout)["games"]
    assert len(played) == games
    assert all(player["status"] == "ok" for one in played for player in one["players"])
    moves = sum(one["turns"] for one in played)
    return League(playing.seconds, moves, playing.peak_mb)


def per_move(game: str, bot: str, games: int, *options: str, jobs: int = 1) -> float:
    """Less the command's start-up, for which a league of two games stands."""
    short, long = (league(game, bot, count, *options, jobs=jobs) for count in (2, games + 2))
    return (long.seconds - short.seconds) / (long.moves - short.moves)


def at_most(name: str, figure: str, ratio: float, of: str, target: float) -> None:
    report(name, f"{figure}, {ratio:.2f}× {of}", f"at most {target:.3g}×", ratio <= target)


def cost_of_a_move(bot: str) -> None:
    measures = {
        "floor": partial(floor, bot),
        "floor, on one core": partial(floor, bot, one_core=True),
        "open": partial(per_move, "xonix", bot, 100, "--no-sandbox"),
        "sandbox": partial(per_move, "xonix", bot, 100, "--sandbox"),
    }
    peer = (sys.executable, Path(__file__).with_name("peer.py"), PEER, bot)
    measures |= {"peer": partial(_last_number, *peer)} if PEER.exists() else {}
    seconds = medians(measures, REPEATS)
    figures = {name: f"{value * 1e6:.1f} µs a move" for name, value in seconds.items()}
    for name in ("floor", "floor, on one core"):
        report(name, figures[name])
    report("kaggle-environments", figures.get("peer", "not installed: run make bench"))
    for name, target in (("open", 2.5), ("sandbox", 4)):
        ratio = seconds[name] / seconds["floor"]
        at_most(f"Xonix league, {name}", figures[name], ratio, "the floor", target)


def _last_number(*command: object) -> float:
    return float(run(command[0], "-P", *command[1:]).stdout.split()[-1])


def two_jobs() -> None:
    bot = compile_bot("trivial.c", "thinking", f"-DTHINK={THINKING_STEPS}")
    measures = {str(j): partial(per_move, "xonix", bot, 12, jobs=j) for j in (1, 2)}
    seconds = medians(measures, 3)
    ratio = seconds["1"] / seconds["2"]
    figure = f"{ratio:.2f}× as fast, at {seconds['1'] * 1000:.2f} ms a move"
    report("-j 2 against -j 1", figure, "at least 1.8×", ratio >= 1.8)


def large_boards() -> None:
    bot = compile_bot("snake.c", "snake")
    sides = {"30x30": 100, "100x100": 10}
    seconds = medians(
        {
            size: partial(per_move, "flood", bot, games, "--size", size, "--no-sandbox")
            for size, games in sides.items()
        },
        3,
    )
    small, large = seconds.values()
    text = (len("100 100\nA\n") + 100 * 101) / (len("30 30\nA\n") + 30 * 31)
    figure = f"{small * 1e6:.1f} to {large * 1e6:.1f} µs a move"
    at_most("Flood from 30×30 to 100×100", figure, large / small, "as long", text)


def many_games(bot: str) -> None:
    pairs = [[league("xonix", bot, games, "--no-sandbox") for games in (50, 500)] for _ in range(3)]
    (few, few_mb), (many, many_mb) = (
        (statistics.median(one.seconds for one in runs), max(one.peak_mb for one in runs))
        for runs in zip(*pairs, strict=True)
    )
    at_most("50 to 500 games, time", f"{few:.2f} to {many:.2f} s", many / few, "as long", 10)
    figure = f"{few_mb:.0f} to {many_mb:.0f} MB"
    at_most("50 to 500 games, memory", figure, many_mb / few_mb, "as much", 1.1)


def start_up(bot: str) -> None:
    commands = {
        "imports": (sys.executable, "-c", "import click, rich.console"),
        "arena --help": (ARENA, "--help"),
        "arena play, piped": (ARENA, "play", "xonix", bot, bot, "--seed", "1"),
    }
    seconds = medians({name: partial(_seconds, *words) for name, words in commands.items()}, 31)
    report("import click, rich.console", f"{seconds['imports'] * 1000:.0f} ms")
    for name, target in (("arena --help", 1.5), ("arena play, piped", 3)):
        ratio = seconds[name] / seconds["imports"]
        at_most(name, f"{seconds[name] * 1000:.0f} ms", ratio, "the imports", target)


def _seconds(*command: object) -> float:
    return run(*command).seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CACHE_HOME=f"{folder}/cache")
        bot = compile_bot("trivial.c", "trivial")
        cost_of_a_move(bot)
        start_up(bot)
        two_jobs()
        large_boards()
        many_games(bot)


if __name__ == "__main__":
    main()

"""What the referee itself costs, beside the least that any could, and beside a peer."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.referees.programs.building.toolchains import bots_python
from benchmarks.measuring import ARENA, BOTS, at_most, medians, on_one_core, report, run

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


def floor(bot: str) -> float:
    """Seconds a move of a bare loop that starts two bots and makes 1,000 round trips."""
    board, times = (b"." * 15 + b"\n") * 15, []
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
    return statistics.mean(times)


def file_floor(command: list[str], moves: int) -> float:
    """Seconds a move of a bare loop: write input.txt, start the bot, wait, read output.txt."""
    position = "15 15\nA\n" + "." * 14 + "A\n" + ("." * 15 + "\n") * 14
    began = time.perf_counter()
    for _ in range(moves):
        Path("input.txt").write_text(position)
        subprocess.run(command, check=True)
        Path("output.txt").read_text()
    return (time.perf_counter() - began) / moves


def stream_floor(bot: str) -> float:
    """Seconds a move of a bare loop that starts a Python bot for every 11 moves."""
    position = b"5 5\nA\n....A\n" + b".....\n" * 3 + b"B....\n"
    began = time.perf_counter()
    for _ in range(20):
        subprocess.run(
            [bots_python().path, bot], input=position * 11, capture_output=True, check=True
        )
    return (time.perf_counter() - began) / (20 * 11)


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


def against_floor(
    title: str,
    floor: Callable[[], float],
    per_move: Callable[[str], float],
    targets: tuple[float, float] | None,
    **others: Callable[[], float],
) -> None:
    """Time a league's move without the sandbox and with it, in turn with the floor."""
    options = ("--no-sandbox", "--sandbox")
    leagues = {option: partial(per_move, option) for option in options}
    seconds = medians({"floor": partial(on_one_core, floor), **others, **leagues}, REPEATS)
    figures = {name: f"{value * 1e6:,.1f} µs a move" for name, value in seconds.items()}
    for name in ("floor", *others):
        report(f"{title}, {name}", figures[name])
    for option, target in zip(options, targets or (None, None), strict=True):
        ratio = seconds[option] / seconds["floor"]
        at_most(f"{title}, {option}", figures[option], ratio, "the floor", target)


def pipes() -> None:
    bot = compile_bot("trivial.c", "trivial")
    peer = (sys.executable, Path(__file__).with_name("peer.py"), PEER, bot)
    others = {"kaggle_environments": partial(_last_number, *peer)} if PEER.exists() else {}
    league_move = partial(per_move, "xonix", bot, 100)
    against_floor("Pipes", partial(floor, bot), league_move, (2, 2.3), **others)


def program() -> None:
    """A referee that is a program, beside a game in Python."""
    bot = compile_bot("trivial.c", "trivial")
    text = f'name = "c"\nreferee = "{BOTS / "referee.c"}"\nprotocol = "brutaltester"\n'
    Path("game.toml").write_text(text)
    for option in ("--no-sandbox", "--sandbox"):
        games = {game: partial(per_move, game, bot, 50, option) for game in ("xonix", "game.toml")}
        python, c = medians(games, 5).values()
        at_most(f"A referee in C, {option}", f"{c * 1e6:.1f} µs a move", c / python, "Xonix", 2)


def files() -> None:
    bot = compile_bot("files.c", "files")
    league_move = partial(per_move, "flood", bot, 6)
    against_floor("input.txt", partial(file_floor, [bot], 1000), league_move, (1.5, 1.8))


def python_bots() -> None:
    """Games of 23 moves, in which starting Python is most of the cost."""
    run(ARENA, "new", "flood", "python", "starter.py")
    bot = shutil.copy(BOTS / "files.py", "files.py")
    start = partial(file_floor, [bots_python().path, bot], 40)
    with_files = partial(per_move, "flood", bot, 4, "--size", "5x5")
    against_floor("Python, input.txt", start, with_files, None)
    with_pipes = partial(per_move, "flood", "starter.py", 20, "--size", "5x5")
    against_floor("Python, pipes", partial(stream_floor, "starter.py"), with_pipes, None)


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


def many_games() -> None:
    bot = compile_bot("trivial.c", "trivial")
    pairs = [[league("xonix", bot, games, "--no-sandbox") for games in (50, 500)] for _ in range(3)]
    (few, few_mb), (many, many_mb) = (
        (statistics.median(one.seconds for one in runs), max(one.peak_mb for one in runs))
        for runs in zip(*pairs, strict=True)
    )
    at_most("50 to 500 games, time", f"{few:.2f} to {many:.2f} s", many / few, "as long", 10)
    figure = f"{few_mb:.0f} to {many_mb:.0f} MB"
    at_most("50 to 500 games, memory", figure, many_mb / few_mb, "as much", 1.1)


def start_up() -> None:
    bot = compile_bot("trivial.c", "trivial")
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="the functions to run, if not all")
    wanted = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CACHE_HOME=f"{folder}/cache")
        for part in (
            pipes,
            program,
            files,
            python_bots,
            start_up,
            two_jobs,
            large_boards,
            many_games,
        ):
            if part.__name__ in wanted or not wanted:
                part()


if __name__ == "__main__":
    main()

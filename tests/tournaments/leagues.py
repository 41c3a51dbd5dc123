"""Small real bots, and ways to watch a run from outside."""

import contextlib
import subprocess
from pathlib import Path

import psutil

from arena.tournaments.league.league import open_league
from arena.tournaments.results.summary import SeatSummary, Summary
from tests.support import ARENA

QUICK = ("--size", "4x4", "--rounds", "1", "--time", "30", "--seed", "1", "--no-sandbox")

# A deterministic flood bot: it takes the first free step in its own order.
WALKER = """\
import os, sys, time
STEPS = dict(L=(0, -1), R=(0, 1), U=(-1, 0), D=(1, 0))
while line := sys.stdin.readline():
    rows, columns = map(int, line.split())
    me = input()
    board = [input() for _ in range(rows)]
    {before_move}
    r, c = divmod("".join(board).index(me), columns)
    for move in {order!r}:
        row, column = r + STEPS[move][0], c + STEPS[move][1]
        if 0 <= row < rows and 0 <= column < columns and board[row][column] == ".":
            print(move, flush=True)
            break
"""

# One move each, from a shell; the higher number wins.
DUEL = """\
import os
from arena import Game

class Duel(Game):
    name = "duel"

    def __init__(self, setup):
        super().__init__(setup)
        self.said = [0, 0]

    def position(self):
        return "go\\n"

    def legal_moves(self):
        return ["1"]

    def play(self, move):
        {in_play}
        self.said[self.to_move] = int(move)
        self.to_move = 1 if self.to_move == 0 else None

    def scores(self):
        return self.said

    def board(self):
        return ["."]
"""


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return str(path)


def walker(path, order="LRUD", before_move="pass"):
    return write(path, WALKER.format(order=order, before_move=before_move))


def walkers(folder="in", orders=("LRUD", "DLUR", "URDL")):
    return [
        walker(f"{folder}/{name}.py", order) for name, order in zip("abcde", orders, strict=False)
    ]


class Gate:
    """A bot that doesn't move in the second seat until the gate is opened."""

    def __init__(self, path, order="RDLU"):
        self._open, self._waiting = Path("open").absolute(), Path("waiting").absolute()
        self._waiting.mkdir(exist_ok=True)
        wait = (
            f"while me == 'B' and not os.path.exists({str(self._open)!r}):"
            f" open({str(self._waiting)!r} + f'/{{os.getpid()}}', 'a').close(); time.sleep(0.02)"
        )
        self.bot = walker(path, order, wait)

    def waiting(self):
        """The pids of the copies that are waiting now."""
        return [int(file.name) for file in self._waiting.iterdir() if alive(int(file.name))]

    def open(self):
        self._open.touch()


def duel(in_play="pass"):
    return write("duel.py", DUEL.format(in_play=in_play))


def sayer(path, number):
    """A bot for the duel."""
    write(path, f"#!/bin/sh\nread go; echo {number}; read end\n")
    Path(path).chmod(0o755)
    return path


def edit(old, new, path="L/league.toml"):
    text = Path(path).read_text()
    assert old in text
    # In one step, since a server may be watching the file.
    Path(write(f"{path}.new", text.replace(old, new))).replace(path)


def game_ids(folder="L"):
    with open_league(Path(folder)) as league:
        return [game.id for game in league.games()]


def results(folder="L"):
    """The table and its games, less what depends on the clock and on the order of play."""
    with open_league(Path(folder)) as league:
        rows = [{**vars(row), "seconds_per_move": None} for row in league.table().standings]
        games = [(g.names, g.round, g.summary.seed, g.summary.fingerprint) for g in league.games()]
    return rows, sorted(games)


def summary(*scores, ranks=None, fingerprint=b""):
    ranks = ranks or [1 + sum(other > score for other in scores) for score in scores]
    seats = [SeatSummary(score, rank, 1, 1, 1) for score, rank in zip(scores, ranks, strict=True)]
    return Summary(0, 1, fingerprint, tuple(seats))


@contextlib.contextmanager
def started(*arguments):
    """The command in the background, leading a process group as it would in a terminal."""
    process = subprocess.Popen(
        [ARENA, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False

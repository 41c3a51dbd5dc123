"""Small real bots, written out for each test, and games against them."""

import textwrap
from pathlib import Path

import arena
from arena.referees.records.files import read_replay

PRELUDE = """\
import os, sys, time

def positions():
    while first := sys.stdin.readline():
        rest = int(first.split()[0]) + 1 if " " in first else 14
        yield first + "".join(sys.stdin.readline() for _ in range(rest))

def say(text):
    os.write(1, text if isinstance(text, bytes) else text.encode())

def compute(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass

"""


def python_bot(body, name="bot"):
    path = Path(f"{name}.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PRELUDE + textwrap.dedent(body))
    return str(path)


def source(name, text):
    Path(name).write_text(textwrap.dedent(text))
    return name


def quitter(moves, pause=0.0):
    """An opponent that ends a Xonix game, by a fault, after so many moves."""
    body = f"""
        for turn, _ in enumerate(positions()):
            time.sleep({pause})
            say("D\\n" if turn < {moves} else "resign\\n")
        """
    return python_bot(body, "quitter")


def record_of(game, *bots, **options):
    return read_replay(Path(arena.play(game, *bots, **{"seed": 1, **options}).replay))


def xonix(bot, moves=5, **options):
    """The record of a short game with `bot` in seat 0."""
    return record_of("xonix", bot, quitter(moves), **options)


def flood(bot, **options):
    """The record of a small game with `bot` in seat 0, where D is legal three times."""
    stayer = python_bot("for _ in positions(): say('S\\n')", "stayer")
    return record_of("flood", bot, stayer, **{"size": "4x4", **options})


def own_moves(record):
    return "".join(record.turn(number).move for number in record.asked(0))

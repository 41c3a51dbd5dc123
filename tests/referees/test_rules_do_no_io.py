"""The rules of games and puzzles do no I/O. import-linter can't see builtins, so this looks."""

import ast

import pytest

from tests.support import ROOT

# These two read a user's game file.
LOADERS = {ROOT / "referees/games/loading.py", ROOT / "referees/games/mistakes.py"}
RULES = sorted(
    {*ROOT.glob("referees/games/**/*.py"), *ROOT.glob("referees/puzzles/**/*.py")} - LOADERS
)

BANNED_BUILTINS = {"open", "print", "input", "breakpoint", "exec", "eval", "__import__"}
OPENERS = {"open", "open_code", "FileIO"}
"""The parts of `io` and `codecs` that reach files."""
ALLOWED_IMPORTS = """
    __future__ abc bisect collections contextlib dataclasses enum functools heapq itertools math
    operator random re string typing unicodedata codecs io msgspec
    arena.errors arena.messages inspect arena.referees.puzzles
    arena.referees.games.openspiel arena.referees.games.options pyspiel
    arena.referees.games.base arena.referees.games.extended arena.referees.games.simultaneous
    arena.referees.games.time_control arena.referees.games.built_in arena.referees.games.moves
"""
"""Listing what is allowed makes each new import a decision."""


def is_allowed(name):
    if name.rpartition(".")[2] in OPENERS:
        return False
    return any(f"{name}.".startswith(f"{allowed}.") for allowed in ALLOWED_IMPORTS.split())


def possible_io(source):
    """The builtins and imports by which this source could do I/O."""
    found = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name in BANNED_BUILTINS:
                found.append(name)
            case ast.Attribute(attr=name) if name in OPENERS:
                found.append(name)
            case ast.Import(names=aliases):
                found += [alias.name for alias in aliases]
            case ast.ImportFrom(module=module, names=aliases):
                found += [f"{module}.{alias.name}" for alias in aliases]
    return [name for name in found if not is_allowed(name)]


def test_rules_do_no_io():
    assert {"xonix.py", "flood.py", "rules.py"} <= {path.name for path in RULES}
    found = {path: possible_io(path.read_bytes()) for path in RULES}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def play(self):\n    return open('moves').read()", "open"),
        ("import io\nio.FileIO(0)", "FileIO"),
        ("say = print", "print"),
        ("move = input()", "input"),
        ("import os.path", "os.path"),
        ("import math, time as clock", "time"),
        ("def play():\n    import subprocess", "subprocess"),
        ("from pathlib import Path", "pathlib.Path"),
        ("from socket import socket", "socket.socket"),
        ("from io import StringIO, open", "io.open"),
        ("from arena.referees.games import loading", "arena.referees.games.loading"),
    ],
)
def test_the_check_notices_io(source, name):
    assert possible_io(source) == [name]

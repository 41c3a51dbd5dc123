"""fixed.json: what arena has fixed about a league, as league.toml is what its host has chosen.

It holds the secret behind a contest's seeds, the game's file as it was played, what pages say of a
problem, and the closing. Only the holder of the league's lock writes it. Fields may be added, with
defaults.
"""

import ast
import secrets
from pathlib import Path

import msgspec
from msgspec import Struct

from arena import textfiles
from arena.errors import InputError, from_newer_arena, write_failure
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_source, game_version
from arena.referees.games.problem_task import ProblemFacts
from arena.referees.games.refereed import referee_of

FIXED_FILE = "fixed.json"
FORMAT = 1
_MAX_BYTES = 2**30


class KeptGame(Struct, frozen=True):
    """One set of rules that has been played, in its latest wording."""

    version: str
    """What its games are filed under: the hash of its first wording."""
    file_name: str
    source: bytes


class Closing(Struct, frozen=True):
    deadline: str
    """As league.toml had it. The closing holds only while that stays the same."""
    secret: str = ""
    """Behind the deciding table's seeds. With none, the league was closed as it stood."""
    digests: frozenset[str] = frozenset()
    """The versions that were fixed."""

    @property
    def identity(self) -> str:
        return self.secret or self.deadline


def new_secret() -> str:
    return secrets.token_hex(16)


class Fixed(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    secret: str = ""
    games: tuple[KeptGame, ...] = ()
    """The last is the one in force."""
    closing: Closing | None = None
    problem: ProblemFacts | None = None

    def same_rules(self, game: Rules) -> KeptGame | None:
        """The kept game that differs from this one in its wording at most."""
        version, source = game_version(game), game_source(game)
        for kept in reversed(self.games):
            in_python = not (referee_of(game) or kept.file_name.lower().endswith(".toml"))
            if kept.version == version or (in_python and _code(kept.source) == _code(source)):
                return kept
        return None


def read_fixed(folder: Path) -> Fixed | None:
    path = folder / FIXED_FILE
    if not path.exists():
        return None
    try:
        fixed = msgspec.json.decode(textfiles.read_text(path, _MAX_BYTES), type=Fixed)
    except msgspec.DecodeError as error:
        message = msg("{file} is damaged ({reason}). Restore a copy.", file=path, reason=error)
        raise InputError(message) from error
    if fixed.format > FORMAT:
        raise from_newer_arena(path)
    return fixed


def write_fixed(folder: Path, fixed: Fixed) -> None:
    try:
        textfiles.write_bytes(folder / FIXED_FILE, msgspec.json.encode(fixed) + b"\n")
    except OSError as error:
        raise write_failure(folder / FIXED_FILE, error) from error


def _code(source: bytes) -> str | None:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        if isinstance(getattr(node, "body", None), list):
            vars(node)["body"] = [each for each in vars(node)["body"] if not _is_docstring(each)]
    return ast.dump(tree)


def _is_docstring(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)

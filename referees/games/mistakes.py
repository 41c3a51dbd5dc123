"""A game author's mistakes: in what its class declares, and in its code as it runs."""

import inspect
import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from arena.errors import ArenaError, InputError, RefereeError
from arena.messages import msg, translatable
from arena.referees.games.base import Cell, Game, Option
from arena.referees.games.extended import ExtendedGame
from arena.referees.games.openspiel import PREFIX as OPENSPIEL
from arena.referees.games.simultaneous import SimultaneousGame
from arena.referees.games.time_control import parse_time


def check_declaration(game: object, origin: str) -> type[Game]:
    """`origin` names the game's file or entry point in errors."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise InputError(msg("{origin} is not a subclass of arena.Game.", origin=origin))
    missing = sorted(game.__abstractmethods__) + ([] if hasattr(game, "name") else ["name"])
    if missing:
        raise InputError(
            msg(
                "The game in {origin} must define: {names}.",
                origin=origin,
                names=", ".join(missing),
            )
        )
    attributes = _ATTRIBUTES | (_EXTRAS if issubclass(game, ExtendedGame) else {})
    for attribute, (is_right, right) in attributes.items():
        value = getattr(game, attribute)
        with suppress(TypeError, ValueError, AttributeError, InputError):
            if is_right(value):
                continue
        raise InputError(
            msg(
                "In the game in {origin}, {attribute} must be {right}, not {value!r}.",
                origin=origin,
                attribute=attribute,
                right=msg(right),
                value=value,
            )
        )
    if issubclass(game, SimultaneousGame) and (
        game.play is not SimultaneousGame.play or game.forfeit is not SimultaneousGame.forfeit
    ):
        message = msg(
            "The game in {origin} has rounds, so it can't define play or forfeit.", origin=origin
        )
        raise InputError(message)
    return game


def _counts(values: Sequence[object]) -> bool:
    whole = all(type(value) is int and value > 0 for value in values)
    return whole and isinstance(values, Sequence) and len(values) > 0


def _is_legend(legend: Mapping[str, Cell]) -> bool:
    return all(
        len(symbol) == 1 and len(cell.text) <= 1 and (cell.seat or 0) >= 0
        for symbol, cell in legend.items()
    )


def _are_options(options: Mapping[str, object]) -> bool:
    return all(
        re.fullmatch(r"\w[\w-]*", name) and isinstance(default, Option)
        for name, default in options.items()
    )


def _are_house_bots(bots: Mapping[str, str]) -> bool:
    return all(re.fullmatch(r"\w[\w-]*", name) for name in bots) and _are_paths([*bots.values()])


def _are_paths(paths: Sequence[str]) -> bool:
    return isinstance(paths, list | tuple) and all(isinstance(path, str) for path in paths)


_Rule = tuple[Callable[[Any], object], str]
"""A test of an attribute's value, and what it must be, in words."""

_ATTRIBUTES: dict[str, _Rule] = {
    "name": (
        re.compile(rf"({OPENSPIEL})?\w[\w-]{{0,39}}").fullmatch,
        translatable("up to 40 letters, digits, - and _"),
    ),
    "seats": (_counts, translatable("the numbers of players, such as (2,) or (2, 3, 4)")),
    "size": (
        lambda size: size is None or (_counts(size) and len(size) == 2),
        translatable("(rows, columns)"),
    ),
    "sides": (_counts, translatable("a range, such as range(3, 20)")),
    "time": (parse_time, translatable("a time control, such as '0.5' or '10/10'")),
    "memory": (lambda memory: _counts([memory]), translatable("a whole number of MB")),
    "letters": (
        re.compile(r"\S*").fullmatch,
        translatable("a string with a character for each move"),
    ),
    "legend": (
        _is_legend,
        translatable("a dict from one character to a Cell, with at most one as its text"),
    ),
}
_EXTRAS: dict[str, _Rule] = {
    "default_options": (
        _are_options,
        translatable("a dict from a name to a bool, a number or text"),
    ),
    "house_bots": (
        _are_house_bots,
        translatable("a dict from a name to a path, such as {{'easy': 'easy.py'}}"),
    ),
    "starter_bots": (
        _are_paths,
        translatable("a list of paths, such as ['start.py', 'start.cpp']"),
    ),
}


_REFEREES = Path(__file__).parents[1]


@contextmanager
def game_code(name: str) -> Iterator[None]:
    """Turn an exception in a game's code into arena's failure, at the author's file and line."""
    try:
        yield
    except ArenaError:
        raise
    except (Exception, SystemExit) as error:
        raise game_failure(name, error) from error


def game_failure(name: str, error: BaseException) -> RefereeError:
    places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    outside = [place for place in places if not _is_ours_or_pythons(place[0])] or places[-1:]
    # arena called the author's code, which may have failed deep in somebody's library.
    home = Path(outside[0][0]).parent
    file, line = [place for place in outside if Path(place[0]).parent == home][-1]
    cause = f"{type(error).__name__}: {error}"
    return RefereeError(
        msg(
            "The game {game} failed at {file}, line {line}: {error}",
            game=name,
            file=file,
            line=line,
            error=cause,
        )
    )


def _is_ours_or_pythons(file: str) -> bool:
    path = Path(file)
    if file.startswith("<") or path.is_relative_to(_REFEREES):
        return True
    # Outside a virtual environment, installed packages lie within Python's own library.
    return path.is_relative_to(Path(inspect.__file__).parent) and "site-packages" not in path.parts

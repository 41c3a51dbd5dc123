"""Finding a game: built in, installed through an entry point, or in a file that the user names."""

import hashlib
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from arena.errors import ArenaError, InputError, RefereeError
from arena.referees.games.base import Game
from arena.referees.games.flood import Flood
from arena.referees.games.xonix import Xonix

ENTRY_POINT_GROUP = "arena.games"
BUILT_IN: dict[str, type[Game]] = {game.name: game for game in (Xonix, Flood)}

_FILE_MODULE = "arena_game_"
_ARENA = Path(__file__).parents[1]


def load_game(spec: str) -> type[Game]:
    """The game with this name, or the one in this Python file."""
    if spec.lower() in BUILT_IN:
        return BUILT_IN[spec.lower()]
    if spec.endswith(".py") or "/" in spec:
        return _load_file(Path(spec))
    return named_game(spec)


def named_game(name: str) -> type[Game]:
    """A built-in or installed game. Never a file, so the name may come from a replay."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
        with game_code(entry.value):
            game = entry.load()
        return _checked(game, entry.value)
    names = ", ".join(game_names())
    raise InputError(f"There is no game {name!r}. Choose {names}, or give a game's .py file.")


def game_names() -> list[str]:
    from importlib.metadata import entry_points

    return [*BUILT_IN, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - set(BUILT_IN))]


def game_file(game: type[Game]) -> Path | None:
    """The file that the user named for this game, if it came from one."""
    from_file = game.__module__.startswith(_FILE_MODULE)
    return Path(inspect.getfile(game)) if from_file else None


def game_version(game: type[Game]) -> str:
    """Changes whenever the rules may have: a file's hash, or else the game's revision."""
    if game_file(game):
        return str(sys.modules[game.__module__].__digest__)
    return str(game.revision)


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
    libraries = (str(_ARENA), str(Path(inspect.__file__).parent), "<")
    authors = [place for place in places if not place[0].startswith(libraries)]
    # An installed game lives among the libraries.
    file, line = (authors or places)[-1]
    return RefereeError(
        f"The game {name} failed at {file}, line {line}: {type(error).__name__}: {error}"
    )


def _load_file(path: Path) -> type[Game]:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Can't read the game {path}: {error.strerror}.") from error
    # Run from the bytes that were hashed, so that an edit can't hide behind an old version.
    digest = hashlib.sha256(source).hexdigest()[:16]
    file = str(path.resolve())
    place = hashlib.sha256(file.encode(errors="replace")).hexdigest()[:8]
    module = ModuleType(f"{_FILE_MODULE}{digest}_{place}")
    vars(module).update(__file__=file, __digest__=digest)
    sys.modules[module.__name__] = module
    with game_code(path.name):
        exec(compile(source, file, "exec"), vars(module))
    games = {
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Game)
        and value.__module__ == module.__name__
    }
    leaves = [game for game in games if not games.intersection(game.__subclasses__())]
    if len(leaves) != 1:
        raise InputError(f"{path} must define one subclass of arena.Game; it has {len(leaves)}.")
    return _checked(leaves[0], str(path))


def _checked(game: object, origin: str) -> type[Game]:
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise InputError(f"{origin} is not a subclass of arena.Game.")
    missing = sorted(game.__abstractmethods__)
    if not isinstance(getattr(game, "name", None), str):
        missing.append("name")
    if missing:
        raise InputError(f"The game in {origin} must define: {', '.join(missing)}.")
    return game

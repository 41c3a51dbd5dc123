"""Finding a game: built in, installed through an entry point, or in a file that the user names."""

import ast
import hashlib
import inspect
import re
import sys
from pathlib import Path
from types import ModuleType

from arena.errors import InputError, os_reason
from arena.messages import AnyText, msg
from arena.referees.games.base import Game, Setup
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import Rules, extended
from arena.referees.games.mistakes import check_declaration, game_code
from arena.referees.games.openspiel import PREFIX as OPENSPIEL
from arena.referees.games.options import default_options
from arena.referees.games.refereed import RefereedGame

ENTRY_POINT_GROUP = "arena.games"
BUILT_IN: dict[str, Rules] = {game.name: game for game in (Xonix, Flood)}

_FILE_MODULE = "arena_game_"


def load_game(spec: str) -> Rules:
    """The game with this name, or the one in this Python file or game.toml."""
    if spec.lower() in BUILT_IN:
        return BUILT_IN[spec.lower()]
    if spec.lower().startswith(OPENSPIEL):
        return named_game(spec)
    if spec.lower().endswith((".py", ".toml")) or "/" in spec or "\\" in spec:
        return load_file(Path(spec))
    return named_game(spec)


def named_game(name: str) -> Rules:
    """A built-in or installed game. Never a file, so the name may come from a replay."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name.lower().startswith(OPENSPIEL):
        return _openspiel_game(name[len(OPENSPIEL) :])
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
        with game_code(entry.value):
            game = entry.load()
        game = checked_game(game, entry.value)
        if game.name != name:  # a replay would name a game that can't be found
            raise InputError(f"{entry.value} is installed as {name!r}, but named {game.name!r}.")
        return game
    from arena.referees.puzzles.catalog import PUZZLES

    if name.lower() in PUZZLES:
        raise InputError(
            msg("{name} is a puzzle, not a game: use arena judge, stress or solve.", name=name)
        )
    names = ", ".join(game_names())
    raise InputError(
        msg(
            "There is no game {name!r}. Choose {names}, or give a game's .py file or game.toml.",
            name=name,
            names=names,
        )
    )


def game_names() -> list[str]:
    from importlib.metadata import entry_points

    return [*BUILT_IN, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - set(BUILT_IN))]


def has_openspiel() -> bool:
    from importlib.util import find_spec

    return find_spec("pyspiel") is not None


def _openspiel_game(spec: str) -> Rules:
    if not has_openspiel():
        raise InputError(
            msg(
                "This game needs OpenSpiel. In arena's clone, install it with:"
                " pip install '.[openspiel]'"
            )
        )
    from arena.referees.games.openspiel.catalog import openspiel_game

    return openspiel_game(spec)


def rules_text(game: Rules) -> AnyText:
    """The rules and the protocol, in Markdown. A game of the user's own is not translated."""
    if game in BUILT_IN.values():
        return msg(str(inspect.getdoc(game)))
    if not game.name.startswith(OPENSPIEL):
        return inspect.getdoc(game) or ""
    from arena.referees.games.openspiel.catalog import describe

    return describe(game)


def game_file(game: Rules) -> Path | None:
    """The file that the user named for this game, if it came from one."""
    if issubclass(game, RefereedGame):
        return Path(game.file) if game.file else None
    from_file = game.__module__.startswith(_FILE_MODULE)
    return Path(str(sys.modules[game.__module__].__file__)) if from_file else None


def game_source(game: Rules) -> bytes:
    """The bytes that a game in a file was loaded from. Any other game has none."""
    if issubclass(game, RefereedGame):
        return game.source
    return bytes(sys.modules[game.__module__].__source__) if game_file(game) else b""


def game_folder(game: Rules) -> Path:
    """Where its house bots and starters are looked up."""
    return (game_file(game) or Path(inspect.getfile(game))).parent


def game_version(game: Rules) -> str:
    """Changes whenever the rules may have: a file's hash, or else the game's revision."""
    if issubclass(game, RefereedGame):
        return game.version
    if game_file(game):
        return str(sys.modules[game.__module__].__digest__)
    return str(game.revision)


def load_file(path: Path, source: bytes | None = None) -> Rules:
    """`source` stands in for what the file holds now, or for a file that isn't there."""
    if path.suffix.lower() == ".toml":
        from arena.referees.external.game_toml import load_toml

        return load_toml(path, source)
    try:
        source = source or path.read_bytes()
    except OSError as error:
        raise InputError(
            msg("Can't read the game {path}: {reason}.", path=path, reason=os_reason(error))
        ) from error
    with game_code(path.name):
        if not _may_be_a_game(path, source):
            raise InputError(
                msg(
                    "{path} is not a game, which is a Python file that imports arena. Before"
                    " any bot, give {names} or a game's .py file.",
                    path=path,
                    names=", ".join(game_names()),
                )
            )
    # Run the very bytes that were hashed, so that the version always matches the rules.
    digest = hashlib.sha256(source).hexdigest()[:16]
    file = str(path.resolve())
    place = hashlib.sha256(file.encode(errors="replace")).hexdigest()[:8]
    module = ModuleType(f"{_FILE_MODULE}{digest}_{place}")
    vars(module).update(__file__=file, __digest__=digest, __source__=source)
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
        raise InputError(
            msg(
                "{path} must define one subclass of arena.Game; it has {count}.",
                path=path,
                count=len(leaves),
            )
        )
    return checked_game(leaves[0], str(path))


def _may_be_a_game(path: Path, source: bytes) -> bool:
    """A bot given as the game by mistake must not be run: it would wait on arena's stdin."""
    if path.suffix.lower() not in (".py", "") or b"\0" in source:
        return False
    if not path.suffix and not re.search(rb"^\s*class\s+\w+\s*\(", source, re.MULTILINE):
        return False  # Parsing a shell script would only give a SyntaxError.
    imported = set[str]()
    for node in ast.walk(ast.parse(source, path.resolve())):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported.add(node.module)
    # Its base class may come from another package than arena.
    return any(name.partition(".")[0] not in sys.stdlib_module_names for name in imported)


def checked_game(game: object, origin: str) -> Rules:
    """Refuse a game that is declared wrongly now, while the message can still name the cause."""
    declared = check_declaration(game, origin)
    rules = extended(declared)
    with game_code(rules.name):
        state = declared(
            Setup(seats=rules.seats[0], size=rules.size, options=default_options(rules))
        )
    if not hasattr(state, "setup"):
        raise InputError(
            msg("The game in {origin} must call super().__init__(setup).", origin=origin)
        )
    return rules

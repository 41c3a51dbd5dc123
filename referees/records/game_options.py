"""A game's own options, from what a user gives to the values that a record keeps."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from arena import textfiles
from arena.errors import InputError
from arena.referees.games.base import FileText, Game, Option, Setup
from arena.referees.games.loading import game_code
from arena.translation import tr, translatable

MAX_FILE_BYTES = 2**20

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WRONG_KIND = {
    bool: translatable("The option {name} must be true or false, not {value!r}."),
    int: translatable("The option {name} must be a whole number, not {value!r}."),
    float: translatable("The option {name} must be a number, not {value!r}."),
    str: translatable("The option {name} must be text, not {value!r}."),
}


def split_options(typed: Iterable[str]) -> dict[str, str]:
    """From each NAME=VALUE on a command line."""
    given = {}
    for text in typed:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(tr("Give an option as NAME=VALUE, not as {text!r}.", text=text))
        given[name.strip()] = value
    return given


def read_options(
    game: type[Game], given: Mapping[str, object], folder: Path = Path()
) -> dict[str, Option]:
    """The values for what a user gave. A file's name, relative to `folder`, becomes its text."""
    values = {}
    for name, value in given.items():
        default = _default(game, name)
        if isinstance(default, FileText):
            value = _file_text(folder / Path(str(value)).expanduser())
        elif isinstance(value, str) and not isinstance(default, str):
            value = _parsed(value, default)
        values[name] = _checked(name, value, default)
    return values


def choose_options(game: type[Game], values: Mapping[str, object]) -> dict[str, Option]:
    """Every option of the game, with defaults filled in. No file is read, as a replay may ask."""
    chosen = {name: _checked(name, value, _default(game, name)) for name, value in values.items()}
    return default_options(game) | chosen


def default_options(game: type[Game]) -> dict[str, Option]:
    return {
        name: str(default) if isinstance(default, FileText) else default
        for name, default in game.default_options.items()
    }


def try_options(game: type[Game], setup: Setup) -> None:
    """Let the game refuse a value before any bot is built. It does so with a ValueError."""
    if setup.options == default_options(game):
        return
    with game_code(game.name):
        try:
            game(setup)
        except ValueError as refusal:
            message = tr("{game} refuses these options: {why}", game=game.name, why=refusal)
            raise InputError(message) from refusal


def _default(game: type[Game], name: str) -> Option:
    if name in game.default_options:
        return game.default_options[name]
    if not game.default_options:
        raise InputError(tr("{game} has no options.", game=game.name))
    raise InputError(
        tr(
            "{game} has no option {name!r}. Its options are: {names}.",
            game=game.name,
            name=name,
            names=", ".join(game.default_options),
        )
    )


def _file_text(path: Path) -> str:
    """A game gets the same text whichever editor saved the file."""
    lines = textfiles.read_text(path, MAX_FILE_BYTES).rstrip("\r\n").splitlines()
    return "".join(f"{line}\n" for line in lines)


def _parsed(text: str, default: Option) -> object:
    """Text that can't be read is given back, for `_checked` to refuse."""
    if isinstance(default, bool):
        return _TRUTHS.get(text.strip().lower(), text)
    with suppress(ValueError):
        return type(default)(text)
    return text


def _checked(name: str, value: object, default: Option) -> Option:
    match default, value:
        case (bool(), bool()) | (str(), str()):
            return value  # type: ignore[return-value]
        case (bool(), _) | (_, bool()):
            pass
        case int(), int(number) if abs(number) < 2**63:
            return number
        case float(), int(number) if abs(number) < 2**63:
            return float(number)
        case float(), float(fraction) if math.isfinite(fraction):
            return fraction
    kind = str if isinstance(default, str) else type(default)
    raise InputError(tr(_WRONG_KIND[kind], name=name, value=value))

"""A game's own options, from what a user gives to the values that a record keeps."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from arena import textfiles
from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.base import Option, Setup
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_code
from arena.referees.games.options import default_options, parse_option, takes_a_file

MAX_FILE_BYTES = 2**20


def split_options(typed: Iterable[str]) -> dict[str, str]:
    """From each NAME=VALUE on a command line."""
    given = {}
    for text in typed:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(msg("Give an option as NAME=VALUE, not as {text!r}.", text=text))
        given[name.strip()] = value
    return given


def read_options(
    game: Rules, given: Mapping[str, object], folder: Path = Path()
) -> dict[str, Option]:
    """The values for what a user gave. A file's name, relative to `folder`, becomes its text."""
    files = option_files(game, given, folder)
    return {
        name: _file_text(files[name]) if name in files else parse_option(game, name, value)
        for name, value in given.items()
    }


def option_files(
    game: Rules, given: Mapping[str, object], folder: Path = Path()
) -> dict[str, Path]:
    """Of the options that a user gave, those that name a file."""
    files = (name for name in given if takes_a_file(game, name))
    return {name: folder / Path(str(given[name])).expanduser() for name in files}


def try_options(game: Rules, setup: Setup) -> None:
    """Let the game refuse a value before any bot is built. It does so with a ValueError."""
    if setup.options == default_options(game):
        return
    with game_code(game.name):
        try:
            game(setup)
        except ValueError as refusal:
            message = msg("{game} refuses these options: {why}", game=game.name, why=refusal)
            raise InputError(message) from refusal


def _file_text(path: Path) -> str:
    """A game gets the same text whichever editor saved the file."""
    lines = textfiles.read_text(path, MAX_FILE_BYTES).rstrip("\r\n").splitlines()
    return "".join(f"{line}\n" for line in lines)

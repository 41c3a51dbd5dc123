"""Writing a starter bot, or a starter game. arena's own are in `bots/starters/`."""

import os
import re
from pathlib import Path

from arena.errors import InputError, cant_write
from arena.referees.games.base import Game
from arena.referees.games.extended import extras
from arena.referees.games.loading import BUILT_IN, game_folder
from arena.referees.games.openspiel import PREFIX as OPENSPIEL
from arena.referees.programs.comments import with_translated_comments
from arena.referees.programs.languages.table import Language, language_of
from arena.textfiles import read_bytes
from arena.translation import tr

_STARTERS = Path(__file__).parents[2] / "bots" / "starters"
_MAX_BYTES = 2**20


def starter_files(game: type[Game]) -> dict[Language, Path]:
    """The starter in each language that has one."""
    paths = [game_folder(game) / path for path in extras(game).starter_bots]
    if game in BUILT_IN.values() or game.name.startswith(OPENSPIEL):
        paths = sorted(_STARTERS.glob(f"{game.name.partition(':')[0]}.*"))
    return {language: path for path in paths if (language := language_of(path.name))}


def write_starter(game: type[Game], language: Language, place: str | None) -> Path:
    """`place` is a file, or a folder to put it in. Nothing is ever overwritten."""
    if not (starters := starter_files(game)):
        raise InputError(
            tr("{game} has no starters. `arena rules` gives its protocol.", game=game.name)
        )
    if language not in starters:
        message = tr(
            "{game} has no starter in {language}, only in {languages}.",
            game=game.name,
            language=language.name,
            languages=", ".join(each.name for each in starters),
        )
        raise InputError(message)
    return _create(_destination(place, language), starter_source(starters[language]))


def starter_source(file: Path) -> bytes:
    """arena's own starters have their comments in the reader's language."""
    if file.resolve().parent == _STARTERS.resolve():
        return with_translated_comments(file)
    return read_bytes(file, _MAX_BYTES)


def write_game(name: str, place: str | None) -> Path:
    """`name` may be the path of its file. `place` is a file, or a folder to put it in."""
    path = Path(name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"\w[\w-]{0,39}", name := path.stem):
        raise InputError(tr("A game's name is up to 40 letters, digits, - and _."))
    if name.lower() in BUILT_IN:
        raise InputError(tr("{name} is a built-in game. Choose another name.", name=name))
    if place:
        path = Path(place) if place.endswith(".py") else Path(place) / path
    text = with_translated_comments(_STARTERS / "game" / "nim.py").decode()
    text = text.replace("GAME_NAME", name).replace("FILE_NAME", f"{name}.py")
    return _create(path, text.encode())


def _create(path: Path, text: bytes) -> Path:
    if os.path.lexists(path):
        raise InputError(
            tr("{path} already exists, and is left as it is. Give another PATH.", path=path)
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(text)
    except OSError as error:
        raise InputError(cant_write(path, error)) from error
    return path


def _destination(place: str | None, language: Language) -> Path:
    suffix = language.suffixes[0]
    if not place or not os.path.basename(place) or os.path.isdir(place):
        return Path(place or ".") / f"bot{suffix}"
    if language_of(place) is language or os.path.lexists(place):
        return Path(place)
    if language_of(place):
        raise InputError(
            tr(
                "{place} can't be a {language} file: its name must end in {suffix}.",
                place=place,
                language=language.name,
                suffix=suffix,
            )
        )
    return Path(place + suffix)

"""Writing a starter bot. The starter for a game is `bots/starters/GAME.SUFFIX`."""

import os
from pathlib import Path

from arena.errors import InputError
from arena.referees.programs.languages import Language, language_of

_STARTERS = Path(__file__).parents[2] / "bots" / "starters"


def write_starter(game: str, language: Language, place: str | None) -> Path:
    """`place` is a file, or a folder to put it in. Nothing is ever overwritten."""
    starters = {path.stem: path for path in _STARTERS.glob(f"*{language.suffixes[0]}")}
    if game not in starters:
        games = " and ".join(sorted(starters))
        raise InputError(f"There is no starter for {game!r}, only for {games}.")
    path = _destination(place, language)
    text = starters[game].read_bytes()
    if os.path.lexists(path):
        raise InputError(f"{path} already exists, and is left as it is. Give another PATH.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}.") from error
    return path


def _destination(place: str | None, language: Language) -> Path:
    suffix = language.suffixes[0]
    if not place or place.endswith("/") or os.path.isdir(place):
        return Path(place or ".") / f"bot{suffix}"
    if language_of(place) is language or os.path.lexists(place):
        return Path(place)
    if language_of(place):
        raise InputError(f"{place} can't be a {language.name} file: its name must end in {suffix}.")
    return Path(place + suffix)

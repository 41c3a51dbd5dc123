"""A club's folder: club.toml, a contest.db with its members, and a subfolder for each league."""

import os
from pathlib import Path

from arena import textfiles
from arena.errors import InputError, cant_make_folder, from_newer_arena
from arena.messages import msg
from arena.tomlfiles import TomlFile
from arena.tournaments.league.editing import is_league, refuse_to_overwrite, write_file
from arena.tournaments.league.settings import FILE, MAX_BYTES

CLUB_FILE = "club.toml"
FORMAT = 1
RESERVED = ("api", "assets", "enter", "host", "join", "language", "leave", "me")
"""The club's own addresses, which no task's folder may be named after."""


def is_club(folder: Path) -> bool:
    return os.path.isfile(folder / CLUB_FILE)


def create_club(folder: Path, comment: str) -> None:
    refuse_to_overwrite(folder)
    if is_club(folder):
        raise InputError(msg("There is a club in {folder} already.", folder=folder))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cant_make_folder(folder, error) from error
    write_file(folder, f"# {comment}\nformat = {FORMAT}\n", CLUB_FILE)


def check_club(folder: Path) -> None:
    if not is_club(folder):
        message = msg("{folder} is not a club. Start one with `arena club new`.", folder=folder)
        raise InputError(message)
    path = folder / CLUB_FILE
    if TomlFile(textfiles.read_text(path, MAX_BYTES), path).is_newer("format", FORMAT):
        raise from_newer_arena(path)


def club_of(league: Path) -> Path | None:
    parent = Path(os.path.abspath(league)).parent
    return parent if is_club(parent) else None


def task_folders(club: Path) -> list[Path]:
    return sorted(each.parent for each in club.glob(f"*/{FILE}") if is_league(each.parent))


def check_task_name(name: str) -> None:
    if name in RESERVED:
        raise InputError(msg("A club's task can't be called {name}. Rename its folder.", name=name))

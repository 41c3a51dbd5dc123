"""A league's or a club's folder as one zip, which is sound even while it is played or served."""

import os
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import tomlkit

from arena import database, textfiles
from arena.errors import InputError, write_failure
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file, game_source
from arena.referees.games.problem_task import problem_of
from arena.referees.judge.contest_problem import pack_problem
from arena.referees.programs.finding.find import bundled_program
from arena.tomlfiles import normalised
from arena.tournaments.league.club_folder import is_club, task_folders
from arena.tournaments.league.contest_db import CONTEST_FILE, CONTEST_SCHEMA
from arena.tournaments.league.engine import LOCK
from arena.tournaments.league.fixed import FIXED_FILE
from arena.tournaments.league.settings import FILE, read_config, read_text
from arena.tournaments.league.store import STORE_FILE, STORE_SCHEMA

_MARK = b"Written by arena league backup"
_DATABASES = {CONTEST_FILE: CONTEST_SCHEMA, STORE_FILE: STORE_SCHEMA}
_OUTSIDE = "outside"


def write_backup(folder: Path, path: Path) -> None:
    """Of a league, or of a club with all its leagues."""
    leagues = task_folders(folder) if is_club(folder) else []
    parts = {each: _settings(each) for each in leagues or [folder] if not is_club(each)}
    if path.suffix.lower() != ".zip":
        raise InputError(msg("A backup's name must end in .zip, unlike {path}.", path=path))
    textfiles.refuse_other_kind(path, _is_backup)
    try:
        with (
            textfiles.replacing(path) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            archive.comment = _MARK
            # Each part is taken before the parts that it refers to, so that none is missing.
            for part, files in (parts | {folder: parts.get(folder, {})}).items():
                within = part.relative_to(folder)
                for name, content in files.items():
                    archive.writestr((within / name).as_posix(), content)
                for name in (name for name in _DATABASES if (part / name).exists()):
                    with tempfile.TemporaryDirectory("", textfiles.DRAFT_PREFIX, path.parent) as at:
                        database.copy(part / name, _DATABASES[name], Path(at, name))
                        archive.write(Path(at, name), (within / name).as_posix())
            taken = set(archive.namelist())
            for each in _other_files(folder, {folder, *leagues}):
                name = textfiles.as_text(each.relative_to(folder).as_posix())
                if name not in taken and each.resolve() != path.resolve():
                    archive.write(each, name)
    except OSError as error:
        raise write_failure(path, error) from error


def _settings(folder: Path) -> dict[str, bytes]:
    """league.toml and fixed.json. Files that the game needs from outside are brought in."""
    config, files = read_config(folder), {}
    document = tomlkit.parse(normalised(read_text(folder)))

    def is_outside(file: Path) -> bool:
        return not file.resolve().is_relative_to(folder.resolve())

    if (file := game_file(config.game)) and is_outside(file):
        document["game"] = f"./{_OUTSIDE}/{file.name}"
        files[f"{_OUTSIDE}/{file.name}"] = game_source(config.game)
        files |= _house_bots(config.game, file.parent)
    problem = problem_of(config.game)
    if problem and os.path.isabs(spec := problem.spec) and is_outside(Path(spec)):
        name, files[f"{_OUTSIDE}/{name}"] = pack_problem(spec)
        document["problem"] = f"./{_OUTSIDE}/{name}"
    for option, file in config.option_files.items():
        if is_outside(file):
            document["options"][option] = name = f"{_OUTSIDE}/{option}/{file.name}"
            files[name] = str(config.settings.options[option]).encode()
    files[FILE] = document.as_string().encode() if files else (folder / FILE).read_bytes()
    if (folder / FIXED_FILE).exists():
        files[FIXED_FILE] = (folder / FIXED_FILE).read_bytes()
    return files


def _house_bots(game: Rules, home: Path) -> dict[str, bytes]:
    """Their files, where the game's copy will look for them."""
    files: dict[str, bytes] = {}
    for name, path in game.house_bots.items():
        with suppress(InputError):  # One that is missing here can be missing there.
            place = Path(_OUTSIDE, path if (home / path).is_dir() else Path(path).parent)
            if (program := bundled_program(name, game)) and ".." not in place.parts:
                files |= {(place / each).as_posix(): data for each, data in program.files().items()}
    return files


def _other_files(folder: Path, with_databases: Iterable[Path]) -> Iterator[Path]:
    ends = ("", "-wal", "-shm", "-journal")
    live = {each / f"{name}{end}" for each in with_databases for name in _DATABASES for end in ends}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith(textfiles.DRAFT_PREFIX))
        for name in sorted(names):
            file = Path(parent, name)
            passing = name.startswith(textfiles.DRAFT_PREFIX) or file in live or name == LOCK
            if file.is_file() and not passing:
                yield file


def _is_backup(file: BinaryIO) -> bool:
    file.seek(-len(_MARK), os.SEEK_END)
    return file.read() == _MARK

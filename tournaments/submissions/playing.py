"""Which version each entrant plays. This is all that a league needs to know of its contest."""

from pathlib import Path
from typing import Any, NamedTuple

from arena.tournaments.submissions.database import FILE, Database

FOLDER = "submissions"
UNSETTLED = "status IN ('queued', 'checking')"

_PLAYING = (
    "SELECT accounts.name, version, id, file_name, digest"
    " FROM accounts JOIN submissions ON id = playing ORDER BY accounts.rowid"
)


class Playing(NamedTuple):
    name: str
    version: int
    program: str
    """As for BOT, from the league's folder. The file stays there for good."""
    digest: str


def program_path(id: int, file_name: str) -> str:
    """Each file is alone in its folder, so that it can't import another submission."""
    return f"./{FOLDER}/{id}/{file_name}"


def moved_program(spec: str) -> str | None:
    """The program for a submission that was once at the path `spec`, if that was a submission's."""
    folder, id, file_name = ("", "", "", *Path(spec).parts)[-3:]
    return program_path(int(id), file_name) if folder == FOLDER and id.isdecimal() else None


def playing_versions(folder: Path) -> list[Playing]:
    return _as_playing(_rows(folder, _PLAYING))


def playing_in(database: Database) -> list[Playing]:
    return _as_playing(database.rows(_PLAYING))


def account_names(folder: Path) -> list[str]:
    return [name for (name,) in _rows(folder, "SELECT name FROM accounts")]


def has_waiting(folder: Path) -> bool:
    """Whether any submission has yet to get its verdict."""
    return bool(_rows(folder, f"SELECT 1 FROM submissions WHERE {UNSETTLED} LIMIT 1"))


def _rows(folder: Path, query: str) -> list[Any]:
    """A league that has had no contest has no rows, and is left without a file for them."""
    if not (folder / FILE).exists():
        return []
    with Database(folder, create=False) as database:
        return [] if database.blank else database.rows(query)


def _as_playing(rows: list[Any]) -> list[Playing]:
    return [
        Playing(name, version, program_path(id, file_name), digest)
        for name, version, id, file_name, digest in rows
    ]

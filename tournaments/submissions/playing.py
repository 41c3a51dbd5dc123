"""Which version each entrant plays. This is all that a league needs to know of its contest."""

from pathlib import Path
from typing import NamedTuple

from arena.tournaments.submissions.database import FILE, Database

FOLDER = "submissions"


class Playing(NamedTuple):
    name: str
    version: int
    program: str
    """As for BOT, from the league's folder. The file stays there for good."""
    digest: str


def program_path(id: int, file_name: str) -> str:
    """Each file is alone in its folder, so that it can't import another submission."""
    return f"./{FOLDER}/{id}/{file_name}"


def playing_versions(folder: Path) -> list[Playing]:
    if not (folder / FILE).exists():
        return []
    with Database(folder, create=False) as database:
        return [] if database.blank else playing_in(database)


def account_names(folder: Path) -> list[str]:
    if not (folder / FILE).exists():
        return []
    with Database(folder, create=False) as database:
        rows = [] if database.blank else database.rows("SELECT name FROM accounts")
    return [name for (name,) in rows]


def playing_in(database: Database) -> list[Playing]:
    rows = database.rows(
        "SELECT accounts.name, version, id, file_name, digest"
        " FROM accounts JOIN submissions ON id = playing ORDER BY accounts.name"
    )
    return [
        Playing(name, version, program_path(id, file_name), digest)
        for name, version, id, file_name, digest in rows
    ]

"""One version that an entrant handed in."""

from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct

from arena.database import from_column
from arena.messages import AnyText
from arena.tournaments.submissions.database import Database
from arena.tournaments.submissions.playing import program_path

State = Literal["queued", "checking", "accepted", "rejected"]


class CheckItem(Struct, frozen=True):
    """A line of the checklist. Part of the format of contest.db."""

    name: str
    passed: bool
    detail: AnyText
    warning: bool = False


class Submission(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    version: int
    status: State
    detail: AnyText
    """Why it was rejected, with no path of this machine."""
    file_name: str
    size: int
    time: datetime
    playing: bool
    checks: tuple[CheckItem, ...]
    has_replay: bool
    """Whether the game in which it failed its check is kept."""

    @property
    def program(self) -> str:
        return program_path(self.id, self.file_name)

    def document(self) -> dict[str, object]:
        """As `arena league submit --json` prints it."""
        fields = msgspec.structs.asdict(self)
        del fields["has_replay"]
        checks = [
            msgspec.structs.asdict(each) | {"detail": str(each.detail)} for each in self.checks
        ]
        return fields | {
            "detail": str(self.detail),
            "checks": checks,
            "time": self.time.isoformat(),
        }


def select_submissions(database: Database, clause: str, *arguments: object) -> list[Submission]:
    """`clause` is the SQL that follows WHERE."""
    rows = database.rows(
        "SELECT id, name, version, status, detail, file_name, size, time, id IS playing, checks,"
        f" replay IS NOT NULL FROM submissions JOIN accounts USING (name) WHERE {clause}",
        *arguments,
    )
    return [
        Submission(
            id=id,
            name=name,
            version=version,
            status=status,
            detail=from_column(detail),
            file_name=file,
            size=size,
            time=local_time(time),
            playing=bool(playing),
            checks=msgspec.json.decode(checks, type=tuple[CheckItem, ...]),
            has_replay=bool(replay),
        )
        for id, name, version, status, detail, file, size, time, playing, checks, replay in rows
    ]


def local_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds)).astimezone()

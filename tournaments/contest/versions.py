"""The versions that entrants hand in: taking them within the limits, and deciding which plays."""

import math
import shutil
import time
from collections import Counter
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from arena.database import from_column, to_column
from arena.errors import NoSpace
from arena.messages import AnyText, msg, msg_plural
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import DiskFull, Refusal, TooLarge, TooOften
from arena.tournaments.contest.uploads import safe_file_name, write_durably
from arena.tournaments.league.contest_db import UNSETTLED, ContestDb, program_path

State = Literal["queued", "checking", "accepted", "rejected"]


class CheckItem(Struct, frozen=True):
    """A line of the checklist. Part of the format of contest.db."""

    name: str
    passed: bool
    detail: AnyText
    warning: bool = False


class Findings(NamedTuple):
    """What a submission's check has found so far. It holds no path of this machine."""

    checks: tuple[CheckItem, ...] = ()
    detail: AnyText = ""
    """Why the submission is rejected, if it is."""
    digest: str = ""
    unpacked: int = 0
    """The bytes in its files."""
    cached: int = 0
    """The bytes that its copy and its build take in the build cache."""
    replay: bytes | None = None
    """The game in which it failed."""


class Accepted(NamedTuple):
    id: int
    name: str
    version: int
    label: str
    digest: str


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


def _select_submissions(database: ContestDb, clause: str, *arguments: object) -> list[Submission]:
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


_LEAST_DISK = 16 << 10
"""What even a tiny version takes, with its folder and its checklist."""


class Versions:
    def __init__(self, database: ContestDb) -> None:
        self._database = database
        self.progress: dict[int, tuple[CheckItem, ...]] = {}
        """The checklists so far of the submissions that this process is checking."""
        self.cached: Counter[str] = Counter()
        """The bytes that each entrant's builds have taken in the cache, since the start."""
        self._accepted_at = lru_cache(1)(self._read_accepted)
        self._owners_at = lru_cache(1)(
            lambda revision: {(one.label, one.digest): one for one in self._accepted_at(revision)}
        )

    def get(self, id: int) -> Submission | None:
        return next(iter(self._select("id = ?", id)), None) if 0 < id < 2**63 else None

    def of(self, name: str) -> list[Submission]:
        return self._select("name = ? ORDER BY id DESC", name)

    def latest(self, count: int) -> list[Submission]:
        return self._select("1 ORDER BY id DESC LIMIT ?", count)

    def unsettled(self) -> list[Submission]:
        return self._select(f"{UNSETTLED} ORDER BY id")

    def check_replay(self, id: int) -> bytes | None:
        data = self._database.value("SELECT replay FROM submissions WHERE id = ?", id)
        return bytes(data) if data else None

    def accepted(self, name: str) -> list[Accepted]:
        return [each for each in self._accepted_at(self._database.revision) if each.name == name]

    def owners(self) -> dict[tuple[str, str], Accepted]:
        """By label and digest. Of equal files, it is the version that was used last."""
        return self._owners_at(self._database.revision)

    def _read_accepted(self, revision: int) -> list[Accepted]:
        rows = self._database.rows(
            "SELECT id, name, version, label, digest FROM submissions JOIN accounts USING (name)"
            " WHERE status = 'accepted' ORDER BY id IS playing, id"
        )
        return [Accepted(*row) for row in rows]

    def check_limits(self, name: str, size: int = 0) -> None:
        if size > limits.UPLOAD_BYTES:
            most = limits.UPLOAD_BYTES // limits.MB
            raise TooLarge(msg("The file is larger than {most} MB, the limit.", most=most))
        if seconds := seconds_to_wait(self._database, "submissions", name, limits.UPLOADS_AN_HOUR):
            message = msg_plural(
                "The limit is {most} uploads an hour. Try again in {n} minute.",
                "The limit is {most} uploads an hour. Try again in {n} minutes.",
                math.ceil(seconds / 60),
                most=limits.UPLOADS_AN_HOUR,
            )
            raise TooOften(message, seconds)
        used = self._database.value("SELECT total(disk) FROM submissions WHERE name = ?", name)
        if used + max(size, _LEAST_DISK) > limits.DISK_BYTES:
            most = limits.DISK_BYTES // limits.MB
            raise TooLarge(msg("Your versions would fill over {most} MB, the limit.", most=most))
        self.check_cache(name)

    def check_cache(self, name: str) -> None:
        if self.cached[name] >= limits.CACHE_BYTES:
            message = msg(
                "Your versions' builds fill over {most:,} MB, the limit. A large array with"
                " initial values makes a large build. Ask the host to start the server again.",
                most=limits.CACHE_BYTES // limits.MB,
            )
            raise TooLarge(message)

    def check_space(self, size: int = 0) -> None:
        disk = shutil.disk_usage(self._database.folder)
        if disk.free < size + min(limits.SPARE_BYTES, disk.total // 50):
            raise _disk_full()

    def add(self, name: str, sent_name: str, data: bytes, *, by_host: bool = False) -> int:
        """Keep a new version, and return its id. The file is on the disk before its row is.

        The host's uploads are free of the limits, and are checked by the command that adds them.
        """
        if not (file_name := safe_file_name(sent_name)):
            raise Refusal(msg("The file needs a name, such as bot.py."))
        self.check_space(len(data))
        try:
            with self._database.transaction() as db:
                if not by_host:
                    self.check_limits(name, len(data))
                db.execute("INSERT OR IGNORE INTO accounts (name) VALUES (?)", [name])
                status = "checking" if by_host else "queued"
                row = name, time.time(), file_name, len(data), max(len(data), _LEAST_DISK), status
                cursor = db.execute(
                    "INSERT INTO submissions"
                    " (name, version, time, file_name, size, disk, status, label)"
                    " SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5, ?6, ?7"
                    " FROM submissions WHERE name = ?1",
                    [*row, self._label(name)],
                )
                id = cursor.lastrowid or 0
                write_durably(self._database.folder / program_path(id, file_name), data)
        except NoSpace as error:
            raise _disk_full() from error
        return id

    def _label(self, name: str) -> str:
        """That of the entrant's last version, or else one that nobody has had."""
        value = self._database.value
        if last := value("SELECT label FROM submissions WHERE name = ? ORDER BY id DESC", name):
            return str(last)
        while value("SELECT 1 FROM submissions WHERE label = ?", name):
            name += "'"
        return name

    def requeue(self, id: int) -> None:
        detail = msg("The contest's machine failed to check this version, and will try again.")
        self._database.write(
            f"UPDATE submissions SET status = 'queued', detail = ? WHERE id = ? AND {UNSETTLED}",
            to_column(detail),
            id,
        )

    def settle(self, submission: Submission, findings: Findings) -> None:
        """The first verdict stands, if two processes happen to check one submission."""
        self.cached[submission.name] += findings.cached
        with self._database.transaction() as db:
            changed = db.execute(
                "UPDATE submissions SET status = ?, detail = ?, checks = ?, digest = ?, replay = ?,"
                f" disk = disk + ? WHERE id = ? AND {UNSETTLED}",
                [
                    "rejected" if findings.detail else "accepted",
                    to_column(findings.detail),
                    msgspec.json.encode(findings.checks).decode(),
                    findings.digest,
                    findings.replay,
                    findings.unpacked + len(findings.replay or b""),
                    submission.id,
                ],
            ).rowcount
            if changed and not findings.detail:
                db.execute(
                    "UPDATE accounts SET playing = ?2 WHERE name = ?1 AND ?2 > chosen_after"
                    " AND ?2 = (SELECT max(id) FROM submissions"
                    " WHERE name = ?1 AND status = 'accepted')",
                    [submission.name, submission.id],
                )

    def choose(self, name: str, version: int) -> None:
        chosen = [each for each in self.of(name) if each.version == version]
        if not chosen or chosen[0].status != "accepted":
            raise Refusal(msg("Only an accepted version can play, and {n} is not one.", n=version))
        # The choice stands even if a version that was handed in before it is accepted later.
        self._database.write(
            "UPDATE accounts SET playing = ?1, chosen_after ="
            " (SELECT max(id) FROM submissions WHERE name = ?2) WHERE name = ?2",
            chosen[0].id,
            name,
        )

    def _select(self, clause: str, *arguments: object) -> list[Submission]:
        progress = dict(self.progress)  # Copied first, so that a status never seems to go back.
        return [
            replace(each, status="checking", checks=progress[each.id], detail="")
            if each.id in progress and each.status in ("queued", "checking")
            else each
            for each in _select_submissions(self._database, clause, *arguments)
        ]


def seconds_to_wait(database: ContestDb, table: str, name: str, most_an_hour: int) -> float:
    """How long until the entrant has had fewer than that many rows in the last hour."""
    # A row from the future was made while the clock ran ahead, and doesn't count.
    oldest = database.value(
        f"SELECT time FROM {table} WHERE name = ? AND time <= ? ORDER BY id DESC LIMIT 1 OFFSET ?",
        name,
        time.time(),
        most_an_hour - 1,
    )
    return max(0.0, float(oldest) + limits.HOUR - time.time()) if oldest else 0.0


def _disk_full() -> DiskFull:
    return DiskFull(msg("The contest's disk is full, so the file was not taken. Tell the host."))

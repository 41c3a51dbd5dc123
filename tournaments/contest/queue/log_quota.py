"""A limit on the disk that one entrant's logs take in stored games."""

import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from arena.referees.records.record import Record
from arena.tournaments.contest import limits
from arena.tournaments.submissions.database import Database

ALWAYS_KEPT = 2000
"""Characters at the end of a game's log that are kept even past the limit."""


class LogQuota:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._used: dict[str, int] = {}

    def applied(self, record: Record, names: Sequence[str]) -> Record:
        """Charge each seat's log to its name. One who is past the limit keeps only a log's end."""
        logs = dict(record.logs)
        for seat, name in enumerate(names):
            own = {turn: log for turn, log in logs.items() if record.seats[turn - 1] == seat}
            if not own or self._charge(name, "".join(own.values())):
                continue
            left = ALWAYS_KEPT
            for turn in sorted(own, reverse=True):
                logs[turn] = own[turn][-left:] if left > 0 else ""
                left -= len(own[turn])
        return replace(record, logs={turn: log for turn, log in logs.items() if log})

    def _charge(self, name: str, log: str) -> bool:
        key = f"log_bytes:{name}"
        before = self._used.get(name) or int(self._database.setting(key) or 0)
        if before >= limits.LOG_BYTES:
            return False
        self._used[name] = after = before + len(zlib.compress(log.encode(errors="replace"), 1))
        # It is stored only once a megabyte, so that most games cost no sync to the disk.
        if after // limits.MB > before // limits.MB:
            self._database.set(key, str(after))
        return True

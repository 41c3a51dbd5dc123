"""Keeping the games with faults from a comparison or a tuning that has no folder of its own."""

import shutil
import tempfile
import time
from pathlib import Path

from arena.errors import RefereeError, os_reason
from arena.messages import msg
from arena.referees.records.files import unpack_record, write_replay
from arena.tournaments.executors.base import Played
from arena.user_dirs import state_folder

KEEP_COMPARISONS = 20


class FaultFolder:
    """Where an unsaved comparison keeps its faulted games. Only the latest such folders stay."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._kept = 0

    def keep(self, played: Played) -> str:
        """Returns the replay's path, or nothing for a game without a fault."""
        if not played.summary.faulted:
            return ""
        self._kept += 1
        self.path = self.path or self._make()
        file = self.path / f"{played.id or self._kept}.json"
        write_replay(unpack_record(played.replay, str(file)), file)
        return str(file)

    def _make(self) -> Path:
        parent = state_folder() / "faults"
        try:
            parent.mkdir(parents=True, exist_ok=True)
            for old in sorted(parent.glob("[0-9]*-*"))[: 1 - KEEP_COMPARISONS]:
                shutil.rmtree(old, ignore_errors=True)
            stamp = time.strftime("%Y%m%d-%H%M%S-", time.gmtime())
            return Path(tempfile.mkdtemp(prefix=stamp, dir=parent))
        except OSError as error:
            raise RefereeError(
                msg("Can't keep a replay in {parent}: {why}.", parent=parent, why=os_reason(error))
            ) from error

"""The user's recent replays, and which of them is `last`."""

import contextlib
import os
import time
from pathlib import Path

from arena import textfiles
from arena.errors import InputError, RefereeError, os_reason
from arena.messages import msg
from arena.referees.records.files import write_replay
from arena.referees.records.record import Record
from arena.user_dirs import state_folder

KEEP_RECENT = 100


def keep_recent(record: Record) -> Path:
    """Save among the recent replays, and drop the oldest."""
    folder = _recent_folder()
    # Names sort by age, whatever the time zone.
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    path = folder / f"{stamp}-{nanoseconds // 1000:06}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefereeError(
            msg(
                "Can't make {folder} for the replay: {reason}. Give --replay FILE.",
                folder=folder,
                reason=os_reason(error),
            )
        ) from error
    write_replay(record, path)
    for old in _recent()[:-KEEP_RECENT]:
        if old != path:
            with contextlib.suppress(OSError):  # It may be open elsewhere.
                old.unlink()
    return path


def save_played(record: Record, path: Path | None) -> Path:
    """Save a game from `play`, at `path` if there is one, and make it `last`."""
    if path is None:
        path = keep_recent(record)
    else:
        write_replay(record, path)
    with contextlib.suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        textfiles.write_bytes(state_folder() / "last", bytes(path.absolute()))
    return path


def last_replay() -> Path:
    try:
        return Path(os.fsdecode((state_folder() / "last").read_bytes()))
    except OSError as error:
        raise InputError(msg("There is no last replay yet: play a game first.")) from error


def _recent_folder() -> Path:
    return state_folder() / "replays"


def _recent() -> list[Path]:
    return sorted(_recent_folder().glob("[0-9]*-[0-9]*-[0-9]*.json"))

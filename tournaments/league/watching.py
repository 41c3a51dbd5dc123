"""Following a league whose files other threads and commands change, as while it is served."""

import threading
import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.messages import AnyText
from arena.tournaments.league.contest_db import ContestDb, Playing
from arena.tournaments.league.league import open_league
from arena.tournaments.league.settings import FILE, Config, read_config
from arena.tournaments.league.snapshot import Snapshot

REST = 9
"""Slow work is followed by a rest this many times as long, which leaves time for the pages."""
LONGEST_REST = 30
"""In seconds. Work can seem to take hours, if the laptop slept meanwhile."""


class Field(NamedTuple):
    """All that decides who is to play whom."""

    config: Config
    playing: list[Playing]


class WatchedLeague:
    """Threads may share it. `on_mistake` is told when league.toml can no longer be read."""

    def __init__(
        self, folder: Path, *, sandbox: bool, on_mistake: Callable[[AnyText], None]
    ) -> None:
        self.folder, self._sandbox, self._on_mistake = folder, sandbox, on_mistake
        self._reading, self._publishing = threading.Lock(), threading.Lock()
        stamps = _stamps([folder / FILE])
        self._stamps = self._read_config() | stamps
        self.contest_db = db = ContestDb(folder)
        self._playing_at = lru_cache(1)(lambda revision: db.playing())
        self._published: tuple[Field, Snapshot] | None = None

    @property
    def config(self) -> Config:
        """While league.toml has a mistake in it, this stays as it last was."""
        # Every page asks, so the lock is taken only after a change.
        if _stamps(seen := self._stamps) != seen:
            with self._reading:
                if (stamps := _stamps(self._stamps)) != self._stamps:
                    try:
                        stamps = self._read_config() | stamps
                    except ArenaError as error:
                        self._on_mistake(error.text)
                    self._stamps = stamps
        return self._config

    @property
    def field(self) -> Field:
        return Field(self.config, self._playing_at(self.contest_db.revision))

    @property
    def snapshot(self) -> Snapshot:
        """The latest published. A large table takes seconds to make, and no reader waits."""
        field, snapshot = self._published or self.publish()
        return snapshot if field == self.field else snapshot.outdated

    def publish(self) -> tuple[Field, Snapshot]:
        with self._publishing:
            field = self.field
            with open_league(self.folder, field.config) as league:
                self._published = published = field, Snapshot.of(league)
            return published

    def _read_config(self) -> dict[Path, object]:
        """Returns the stamps of the files that its options name, which are part of it."""
        self._config = read_config(self.folder).sandboxed(self._sandbox)
        return _stamps(self._config.option_files.values())


def rest_after(began: float) -> float:
    """The seconds to wait before repeating work that began then, by the monotonic clock."""
    return min(REST * (time.monotonic() - began), LONGEST_REST)


def _stamps(files: Iterable[Path]) -> dict[Path, object]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size

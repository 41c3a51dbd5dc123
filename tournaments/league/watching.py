"""Following a league whose files other threads and commands change, as while it is served."""

import dataclasses
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from arena.errors import ArenaError
from arena.messages import AnyText, msg
from arena.referees.games.loading import game_file
from arena.tournaments.league.contest_db import ContestDb, Playing
from arena.tournaments.league.fixed import FIXED_FILE
from arena.tournaments.league.league import League
from arena.tournaments.league.reader import read_league
from arena.tournaments.league.settings import FILE, Config, read_config
from arena.tournaments.league.snapshot import Snapshot

REST = 9
"""Slow work is followed by a rest this many times as long, which leaves time for the pages."""
LONGEST_REST = 30
"""In seconds. Work can seem to take hours, if the laptop slept meanwhile."""


_SEEN = ContextVar[set[object] | None]("leagues_seen", default=None)


@contextmanager
def one_look() -> Iterator[None]:
    """Within the block, each league's files are looked at once, however often a page asks."""
    token = _SEEN.set(set())
    try:
        yield
    finally:
        _SEEN.reset(token)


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
        stamps = _stamps([folder / FILE, folder / FIXED_FILE])
        self._stamps = self._read_config() | stamps
        self.contest_db = db = ContestDb(folder)
        self._submitted_at = lru_cache(1)(
            lambda revision, every: (db.playing(every=every), db.waiting())
        )
        self._published: tuple[Field, Snapshot] | None = None
        self._frozen: Snapshot | None = None

    @property
    def config(self) -> Config:
        """While league.toml has a mistake in it, this stays as it last was."""
        if (looked_at := _SEEN.get()) is not None:
            if self in looked_at:
                return self._config
            looked_at.add(self)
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
        config = self.config
        return Field(config, self._submitted_at(self.contest_db.revision, config.is_problem)[0])

    @property
    def snapshot(self) -> Snapshot:
        """The latest published. A large table takes seconds to make, and no reader waits."""
        field, snapshot = self._published or self.publish()
        playing, waiting = self._submitted_at(self.contest_db.revision, field.config.is_problem)
        outdated = field != Field(self.config, playing)
        return _as_of_now(snapshot, waiting, outdated, snapshot.config.deadline_has_passed)

    @property
    def public_snapshot(self) -> Snapshot:
        """During a freeze, it has no version that was handed in since that began."""
        if not (moment := self.config.frozen_at):
            return self.snapshot
        if not self._frozen or self._frozen.config.freeze != moment:
            self.publish()
        return self._frozen or self.snapshot

    @property
    def is_published(self) -> bool:
        """Whether asking for a snapshot is quick."""
        return self._published is not None and bool(self._frozen or not self.config.frozen_at)

    @property
    def is_outdated(self) -> bool:
        """Whether a snapshot was published, and the entrants or settings have changed since."""
        return self._published is not None and self._published[0] != self.field

    def publish(self) -> tuple[Field, Snapshot]:
        with self._publishing:
            field = self.field
            self._published = published = field, self._read(field.config, frozen=False)
            self._frozen = self._read(field.config, frozen=True) if field.config.frozen_at else None
            return published

    def _read(self, config: Config, *, frozen: bool) -> Snapshot:
        return Snapshot(config=config, **read_league(self.folder, config, _results, frozen=frozen))

    def _read_config(self) -> dict[Path, object]:
        """Returns the stamps of the game's file, and of those that its options name."""
        self._config = read_config(self.folder).sandboxed(self._sandbox)
        file = game_file(self._config.game)
        if self._config.rules_have_changed:
            self._on_mistake(
                msg(
                    "The rules in {file} have changed. The contest keeps those that were played"
                    " until it is stopped and `arena league run` takes the new ones.",
                    file=file,
                )
            )
        return _stamps([*self._config.option_files.values(), *filter(None, [file])])


def _results(league: League) -> dict[str, Any]:
    return {key: value for key, value in vars(Snapshot.of(league)).items() if key != "config"}


@lru_cache(64)
def _as_of_now(
    snapshot: Snapshot, waiting: int, outdated: bool, deadline_has_passed: bool
) -> Snapshot:
    """The same object until any of these changes, so that pages made from it can be kept."""
    return dataclasses.replace(snapshot, waiting=waiting, is_outdated=outdated)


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

"""What a contest's threads share."""

import threading
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from arena.messages import AnyText
from arena.tournaments.contest.cached import Cached
from arena.tournaments.contest.failures import Failures
from arena.tournaments.contest.games.privacy import LocalPaths
from arena.tournaments.contest.games.scanner import Scanner
from arena.tournaments.contest.people.accounts import Accounts
from arena.tournaments.contest.practice.challenges import Challenges
from arena.tournaments.contest.uploads.versions import Versions
from arena.tournaments.league.settings.config import FILE, Config
from arena.tournaments.league.settings.reading import read_config
from arena.tournaments.submissions.database import Database
from arena.tournaments.submissions.playing import Playing, playing_in

_PAUSED = "paused"


class State:
    """Other commands may change league.toml and contest.db at any time, so both are watched."""

    def __init__(self, folder: Path, *, sandbox: bool, tell: Callable[[AnyText], None]) -> None:
        self.folder, self.tell, self._sandbox = folder, tell, sandbox
        self.stopping = threading.Event()
        self.failures = Failures(self._tell_failure, self.stopping)
        self.paths, self.scanner = LocalPaths(folder), Scanner(folder)
        self.editing = threading.Lock()
        """Held by a thread that edits league.toml."""
        self._lock = threading.RLock()
        self._changes = self.game_changes = self.redos = 0
        stamps = _stamps([folder / FILE])
        self._stamps = self._read_config() | stamps
        self.database = database = Database(folder)
        self.accounts, self.versions = Accounts(database), Versions(database)
        self.challenges = Challenges(database)
        self._playing = Cached(partial(playing_in, database), lambda: database.revision)
        self._numbers = Cached(self.versions.numbers, lambda: database.revision)

    @property
    def config(self) -> Config:
        """While league.toml has a mistake in it, this stays as it last was."""
        # Every page asks, so the lock is taken only after a change.
        if _stamps(seen := self._stamps) != seen:
            with self._lock:
                if (stamps := _stamps(self._stamps)) != self._stamps:
                    self._changes += 1
                    with self.failures.caught():
                        stamps = self._read_config() | stamps
                    self._stamps = stamps
        return self._config

    @property
    def closed(self) -> bool:
        deadline = self.config.deadline
        return deadline is not None and datetime.now(UTC) >= deadline

    @property
    def lineup(self) -> tuple[Config, list[Playing]]:
        """All that decides who is to play whom."""
        return self.config, self._playing.get()

    @property
    def version_numbers(self) -> dict[tuple[str, str], int]:
        return self._numbers.get()

    @property
    def paused(self) -> bool:
        return bool(self.database.setting(_PAUSED))

    def pause(self, paused: bool) -> None:
        self.database.set(_PAUSED, "yes" if paused else "")

    @property
    def changes(self) -> int:
        return self._changes + self.database.revision

    def changed(self, *, games: bool = False) -> None:
        """Note a change that is in neither file. `games` says that it was to league.db."""
        with self._lock:
            self._changes += 1
            self.game_changes += games

    def redone(self) -> None:
        """Note that games have been taken out of league.db."""
        with self._lock:
            self.redos += 1
            self.changed(games=True)

    def _tell_failure(self, text: AnyText) -> None:
        self.changed()
        self.tell(text)

    def _read_config(self) -> dict[Path, object]:
        """Returns the stamps of the files that its options name, which are part of it."""
        self._config = read_config(self.folder).sandboxed(self._sandbox)
        return _stamps(self._config.option_files.values())


def _stamps(files: Iterable[Path]) -> dict[Path, object]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size

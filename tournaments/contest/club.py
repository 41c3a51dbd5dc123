"""A club: leagues that share their people, with one table for the term."""

import threading
import time
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from arena.errors import InputError
from arena.messages import AnyText, joined, msg
from arena.referees.games.loading import BUILT_IN
from arena.referees.puzzles.catalog import PUZZLES
from arena.referees.records.settings import choose_settings
from arena.tournaments.contest.access import Refusal, Who, not_found
from arena.tournaments.contest.accounts import Accounts, Taken
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.failures import Failures
from arena.tournaments.contest.people import People
from arena.tournaments.contest.uploads import safe_file_name
from arena.tournaments.contest.versions import local_time
from arena.tournaments.league.club_folder import check_club, check_task_name, task_folders
from arena.tournaments.league.contest_db import ContestDb
from arena.tournaments.league.editing import create_league
from arena.tournaments.league.season import Season, season_of
from arena.tournaments.league.settings import (
    Config,
    Listed,
    load_task,
    parse_deadline,
    with_offset,
)
from arena.tournaments.league.snapshot import Snapshot

BUILT_IN_TASKS = (*BUILT_IN, *PUZZLES)
MAX_ANNOUNCEMENT = 2000
_USUAL_TIME = "0.1"
"""For a game that is started from the browser. A class's games take hours at the statement's."""


class Announcement(NamedTuple):
    id: int
    time: datetime
    text: str


class Club(People):
    """With `strict`, a league that can't be read is an error, and not a failure to tell of."""

    def __init__(
        self,
        folder: Path,
        *,
        sandbox: bool = False,
        tell: Callable[[AnyText], None] = lambda text: None,
        strict: bool = True,
    ) -> None:
        check_club(folder)
        super().__init__(ContestDb(folder))
        self.folder, self.stopping = folder, threading.Event()
        self.failures = Failures(tell, self.stopping)
        self._sandbox, self._tell, self._strict = sandbox, tell, strict
        self._looking = threading.Lock()
        self.tasks: dict[str, Contest] = {}
        """By their folders' names. It is replaced, and never changed in place."""
        self.look_for_tasks()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for task in self.tasks.values():
            task.__exit__()
        self.people_db.__exit__()

    def look_for_tasks(self) -> None:
        with self._looking:
            found = {}
            for folder in task_folders(self.folder):
                try:
                    found[folder.name] = self.tasks.get(folder.name) or self._open(folder)
                except InputError as error:
                    if self._strict:
                        raise
                    self.failures.add(error.text)
            for name in self.tasks.keys() - found.keys():
                self.tasks[name].stopping.set()
            self.tasks = found

    def tasks_for(self, who: Who) -> dict[str, Contest]:
        """In the order of their deadlines. Only the host has those that are yet to open."""

        def order(name: str) -> tuple[float, str]:
            deadline = tasks[name].config.deadline
            return deadline.timestamp() if deadline else float("inf"), name

        tasks = self.tasks
        shown = [name for name, task in tasks.items() if who.host or task.config.has_opened]
        return {name: tasks[name] for name in sorted(shown, key=order)}

    def table(self, who: Who, *, places: bool | None = None) -> Season:
        """It stays the same object until it changes, so that pages made from it can be kept."""
        tasks = self.tasks_for(who).items()
        snapshots = [
            (name, task.snapshot_for(who)) for name, task in tasks if task.config.has_opened
        ]
        return _term(tuple(snapshots), tuple(self.accounts.names()), places)

    def start_task(
        self, name: str, task: str, *, deadline: str, opens: str, word: Callable[[AnyText], str]
    ) -> None:
        """With the usual settings. `word` is as for `create_league`."""
        if task not in BUILT_IN_TASKS:
            raise not_found()
        if name != safe_file_name(name) or not 0 < len(name) <= 40:
            raise Refusal(msg("A task's name is its folder's, so it can't be {name!r}.", name=name))
        check_task_name(name)
        game = load_task(task, self._sandbox)
        is_game = task in BUILT_IN
        limits = {"time": _USUAL_TIME} if is_game else {"startup": 0}
        config = Config(
            game=game,
            seats=game.seats[0],
            rounds=None,
            sizes=(game.size,),
            settings=choose_settings(game, game.seats[0], **limits),
            sandbox=None,
            same_opening=True,
            bots=(Listed("greedy", "greedy"),) if is_game else (),
            deadline_text=with_offset(deadline),
            opens=parse_deadline(opens, "opens") if opens.strip() else None,
        )
        create_league(self.folder / name, config, word)
        self.look_for_tasks()

    def taken(self, *, entrants: bool = False) -> Taken:
        each = [task.taken(entrants=entrants) for task in self.tasks.values()]
        return Taken([name for taken in each for name in taken.reserved], ())

    def delete(self, name: str) -> None:
        if any(task.versions.of(name) for task in self.tasks.values()):
            raise Refusal(msg("{name} has handed in work, which the club keeps.", name=name))
        for db in (*(task.db for task in self.tasks.values()), self.people_db):
            Accounts(db).delete(name)

    def announcements(self) -> list[Announcement]:
        rows = self.people_db.rows("SELECT id, time, text FROM announcements ORDER BY id DESC")
        return [Announcement(id, local_time(at), text) for id, at, text in rows]

    def announce(self, text: str) -> None:
        if not 0 < len(text := text.strip().replace("\r\n", "\n")) <= MAX_ANNOUNCEMENT:
            message = msg("An announcement has 1 to {most:,} characters.", most=MAX_ANNOUNCEMENT)
            raise Refusal(message)
        statement = "INSERT INTO announcements (time, text) VALUES (?, ?)"
        self.people_db.write(statement, time.time(), text)

    def take_down(self, id: int) -> None:
        self.people_db.write("DELETE FROM announcements WHERE id = ?", id)

    def _open(self, folder: Path) -> Contest:
        def tell(text: AnyText) -> None:
            self._tell(joined(folder.name, text, by=": "))

        check_task_name(folder.name)
        return Contest(folder, sandbox=self._sandbox, tell=tell)


@lru_cache(4)
def _term(
    snapshots: tuple[tuple[str, Snapshot], ...], members: tuple[str, ...], places: bool | None
) -> Season:
    return season_of(dict(snapshots), places=places, members=members)

"""A contest: a league that entrants hand in to, again and again.

Threads may share a `Contest`. A method that takes `who` gives out what belongs to somebody, and
raises a `Refusal` for anyone else. Who may call a method at all is its route's `Audience`.
"""

import contextlib
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import replace

from arena.errors import ArenaError, InputError
from arena.messages import AnyText, msg
from arena.referees.match.checks.ladder import rungs
from arena.referees.programs.finding.find import bundled_program
from arena.referees.programs.house_bots import bundled_bots
from arena.referees.programs.program import Program
from arena.referees.records.files import unpack_record
from arena.referees.records.record import Record
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import HOST, Forbidden, Refusal, Who, not_found
from arena.tournaments.contest.accounts import Account, Taken, account_list
from arena.tournaments.contest.challenges import Challenge, Challenges
from arena.tournaments.contest.check_process import CheckProcess
from arena.tournaments.contest.examination import Examination
from arena.tournaments.contest.failures import Failures
from arena.tournaments.contest.history import History
from arena.tournaments.contest.names import checked_name
from arena.tournaments.contest.people import People
from arena.tournaments.contest.practice import Practice
from arena.tournaments.contest.privacy import LocalPaths, public_detail, seen_from
from arena.tournaments.contest.versions import Findings, Submission, Versions
from arena.tournaments.executors.base import Job
from arena.tournaments.league import editing
from arena.tournaments.league.changes import redo_games
from arena.tournaments.league.club_folder import club_of
from arena.tournaments.league.contest_db import DECIDED, PAUSED, ContestDb
from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.league.reader import read_league
from arena.tournaments.league.roster import own_bots
from arena.tournaments.league.settings import Config, read_config, with_offset
from arena.tournaments.league.snapshot import Snapshot, games_document
from arena.tournaments.league.store import Store
from arena.tournaments.league.watching import WatchedLeague

_TOO_LONG = msg("Its check took over {seconds:g} s, the limit.", seconds=limits.CHECK_SECONDS)


class VisibleGame(NamedTuple):
    record: Record
    """With only what the asker may see."""
    bots: tuple[str, ...]
    """Each seat's name in the table, or nothing if it has none."""
    versions: tuple[int | None, ...]
    own: frozenset[int]
    """The seats whose logs the asker may see."""


class QueueState(NamedTuple):
    paused: bool
    checks: int
    challenges: int
    games: int
    """Those that the league lacks."""
    playing: list[tuple[str, ...]]
    slots: int


class Contest(People):
    """`tell` is given each new failure on the host's side. In a club, its people are the club's."""

    def __init__(
        self, folder: Path, *, sandbox: bool, tell: Callable[[AnyText], None] = lambda text: None
    ) -> None:
        self.folder, self.stopping = folder, threading.Event()
        self.failures = Failures(tell, self.stopping)
        self.league = WatchedLeague(folder, sandbox=sandbox, on_mistake=self.failures.add)
        self.db = db = self.league.contest_db
        super().__init__(ContestDb(club) if (club := club_of(folder)) else db)
        if club:
            self.accounts.adopt(db)
        self.versions, self.challenges = Versions(db), Challenges(db)
        self.practice = Practice(self.league, self.versions)
        self.history = History(self.league, self.versions)
        self.under_way: list[Job] = []
        self.slots = 0
        """How many games can be under way at once, while it is served."""
        self._arriving: set[object] = set()
        self._paths, self._editing = LocalPaths(folder), threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for db in {self.db, self.people_db}:
            db.__exit__()

    @property
    def config(self) -> Config:
        return self.league.config

    @property
    def snapshot(self) -> Snapshot:
        return self.league.snapshot

    def snapshot_for(self, who: Who) -> Snapshot:
        return self.snapshot if who.host else self.league.public_snapshot

    @property
    def has_work(self) -> bool:
        """Whether it has anything to check, play or publish. This reads no game."""
        closing = self.config.closing
        if not closing or self.db.setting(DECIDED) != closing.identity:
            return True
        return bool(
            self.league.is_outdated
            or self.db.waiting()
            or self.challenges.unplayed()
            or self.practice.has_work
        )

    @property
    def takes_no_versions(self) -> bool:
        config = self.config
        over = config.closing or config.deadline_has_passed
        return bool(over) or self.db.is_asked_to_close(config.deadline_text)

    @property
    def is_ready_to_close(self) -> bool:
        """Whether all that came in time has arrived, and has been checked."""
        # In this order, no upload can slip between being received and waiting.
        return self.takes_no_versions and not self._arriving and not self.db.waiting()

    # People

    def taken(self, *, entrants: bool = False) -> Taken:
        withdrawn = self.config.withdrawn
        others = [*(each.name for each in self.snapshot.entrants), *withdrawn] if entrants else []
        return Taken([*others, *self._house_names()], withdrawn)

    def all_accounts(self) -> list[Account]:
        return account_list(self.db, self.accounts.names(), self.config.withdrawn)

    def account(self, name: str) -> Account:
        if name not in self.accounts.names():
            raise not_found()
        return account_list(self.db, [name], self.config.withdrawn)[0]

    def withdraw(self, name: str, withdrawn: bool = True) -> None:
        listed = name in [bot.name for bot in self.config.bots]
        if not self.account(name).playing and withdrawn and listed:
            raise Refusal(
                msg(
                    "{name} plays a bot that league.toml lists. Take it out with"
                    " `arena league remove`.",
                    name=name,
                )
            )
        with self._edited_settings():
            editing.set_withdrawn(self.folder, name, withdrawn)

    def delete(self, name: str) -> None:
        """The entrant's sources are deleted, and their games stay."""
        if self.people_db is not self.db:
            raise Refusal(msg("{name} is a member of the club. Delete them there.", name=name))
        account, versions = self.account(name), self.versions.of(name)
        if versions and not account.withdrawn:
            raise Refusal(msg("{name} has handed in work. Withdraw them first.", name=name))
        if versions and self.takes_no_versions:
            raise Refusal(msg("The contest is closed, so it keeps all that was handed in."))
        if any(each.name == name for each in self.versions.unsettled()):
            raise Refusal(msg("A version of {name} is being checked. Try again later.", name=name))
        with self._edited_settings():
            self.accounts.delete(name)
            for version in versions:
                shutil.rmtree((self.folder / version.program).parent, ignore_errors=True)
            if account.withdrawn:
                editing.set_withdrawn(self.folder, name, False)

    # Versions

    def may_submit(self, name: str) -> None:
        self._need_open(name)
        self._need_room(name)
        self.versions.check_limits(name)
        self.versions.check_space()

    @contextmanager
    def receiving(self, name: str) -> Iterator[Callable[[], None]]:
        """While an upload arrives, the contest waits for it before it closes.

        The block is given a function to call as it goes, which refuses an upload that is too late.
        """
        seen_open = time.monotonic()

        def refuse_if_late() -> None:
            nonlocal seen_open
            if not self.takes_no_versions:
                seen_open = time.monotonic()
            self._need_open(name, late=time.monotonic() - seen_open < limits.LATE_SECONDS)

        self._arriving.add(refuse_if_late)
        try:
            yield refuse_if_late
        finally:
            self._arriving.remove(refuse_if_late)

    def submit(
        self, name: str, file_name: str, data: bytes, *, in_time: bool = False
    ) -> Submission:
        """The version is on the disk when this returns, and waits for its check.

        `in_time` says that it began to arrive before the close, and has come soon enough after.
        """
        self._need_open(name, late=in_time)
        return self.submission(HOST, self.versions.add(name, file_name, data))

    def hand_in(self, name: str, file_name: str, data: bytes, *, late: bool = False) -> Submission:
        """Submit as the host, for an entrant who needs no link, and check the version here."""
        name = checked_name(name)
        self._need_open(name, late=late)
        self._need_room(name)
        self.versions.check_space(len(data))
        self.accounts.add(name, self.taken())
        id = self.versions.add(name, file_name, data, by_host=True)
        return self.check(self.submission(HOST, id), CheckProcess())

    def check_waiting(self) -> Iterator[Submission]:
        """Check here, one by one, the uploads that a stopped server left waiting."""
        return (self.check(each, CheckProcess()) for each in self.versions.unsettled())

    def check(self, submission: Submission, process: CheckProcess) -> Submission:
        """Settle a submission. If the machine fails or the check is stopped, it is queued again."""

        findings, progress = Findings(), self.versions.progress
        progress[submission.id] = ()
        try:
            examination = Examination.of(self.folder, self.config, submission.program)
            try:
                for findings in process.run(examination.check):
                    progress[submission.id] = findings.checks
            except TimeoutError:
                findings = findings._replace(detail=_TOO_LONG)
            self.versions.settle(submission, findings)
            if not findings.detail:
                self.practice.climb_later(submission.name, submission.program, self.rungs())
        except BaseException:
            with contextlib.suppress(ArenaError):
                self.versions.requeue(submission.id)
            raise
        finally:
            del progress[submission.id]
        return self.submission(HOST, submission.id)

    def submission(self, who: Who, id: int) -> Submission:
        found = self.versions.get(id)
        who.need_owner(*([found.name] if found else []))
        assert found
        return replace(found, playing=False) if found.name in self.config.withdrawn else found

    def submissions(self, name: str | None) -> list[Submission]:
        """An entrant's, or else the latest ten of all."""
        found, withdrawn = (
            self.versions.of(name) if name else self.versions.latest(10),
            self.config.withdrawn,
        )
        return [replace(each, playing=False) if each.name in withdrawn else each for each in found]

    def source(self, who: Who, id: int) -> tuple[str, bytes]:
        submission = self.submission(who, id)
        try:
            return submission.file_name, (self.folder / submission.program).read_bytes()
        except FileNotFoundError:
            raise not_found() from None

    def choose_version(self, name: str, version: int) -> None:
        self._need_open(name)
        self.versions.choose(name, version)

    # Games

    def replay(self, who: Who, id: int) -> VisibleGame:
        with Store(self.folder, write=False) as store:
            record, entrants = (
                _unpacked(store.replay(id) if id < 2**63 else None, id),
                store.entrants(),
            )
        # A name alone proves nothing: it may once have been another bot's.
        labelled = self.versions.owners()
        submitted = labelled | {(each.name, each.digest): each for each in labelled.values()}
        others = {(name, e.digest): e.name for e in entrants for name in (e.label, e.name)}
        bots = [(bot.name, bot.digest) for bot in record.players]
        versions = list(map(submitted.get, bots))
        owners = [
            one.name if one else others.get(bot) for one, bot in zip(versions, bots, strict=True)
        ]
        new = self.history.unseen() & {(each.label, each.digest) for each in versions if each}
        if new and not (who.host or who.name in owners):
            raise not_found()
        renamed = zip(record.players, owners, strict=True)
        players = tuple(replace(bot, name=name or bot.name) for bot, name in renamed)
        numbers = [each.version if each else None for each in versions]
        return self._visible(who, replace(record, players=players), owners, numbers)

    def check_replay(self, who: Who, id: int) -> VisibleGame:
        """The game in which a submission failed its check."""
        name = self.submission(who, id).name
        return self._unlisted(who, name, _unpacked(self.versions.check_replay(id), id))

    def games_document(self, *, frozen: bool = False) -> bytes:
        """The JSON of `league games`, with nothing that a bot wrote."""
        return read_league(self.folder, self.config, _public_games, frozen=frozen)

    # Practice

    def opponents(self) -> list[str]:
        config, playing = self.league.field
        authors = [each.name for each in playing if each.name not in config.withdrawn]
        return sorted({*self.snapshot.names, *authors, *rungs(config.game, config.settings)})

    def rungs(self) -> list[str]:
        config = self.config
        is_duel = config.seats > 1 and not config.is_problem
        return rungs(config.game, config.settings) if is_duel else []

    def try_program(self, name: str, file_name: str, data: bytes, rung: str, seat: int) -> None:
        """Queue a practice game. With no rung, the program plays itself."""
        self._need_open(name, late=True)
        if (rung and rung not in self.rungs()) or seat >= self.config.seats:
            raise Refusal(msg("There is no such opponent."))
        self.practice.add(name, file_name, data, rung, seat)

    def try_replay(self, who: Who, id: int) -> VisibleGame:
        tried = self.practice.latest(who.name)
        if not (tried and tried.id == id and tried.result):
            raise not_found()
        return self._unlisted(who, who.name, _unpacked(tried.result.replay, id))

    def has_page(self, name: str) -> bool:
        return name in self.opponents() or bool(self.history.games(name, limit=1))

    def house_bots(self) -> dict[str, Program]:
        """The bots that are nobody's entry: those bundled with the game, and the listed ones."""
        config, playing = self.league.field
        listed = {bot.name for bot in config.bots} - {each.name for each in playing}
        own = own_bots(self.folder, config).programs
        return bundled_programs(config) | {bot.name: bot for bot in own if bot.name in listed}

    def challenge(self, name: str, opponent: str) -> Challenge:
        self._need_open(name, late=True)
        if not self.account(name).playing:
            raise Refusal(msg("You need an accepted version before you can challenge anyone."))
        if opponent not in self.opponents():
            raise Refusal(msg("There is no such opponent."))
        return self.get_challenge(HOST, self.challenges.add(name, opponent))

    def get_challenge(self, who: Who, id: int) -> Challenge:
        found = self.challenges.get(id)
        who.need_owner(*([found.name, found.opponent] if found else []))
        assert found
        return found

    def challenge_replay(self, who: Who, id: int) -> VisibleGame:
        seats = self.get_challenge(who, id).seats
        record = _unpacked(self.challenges.replay(id) if seats else None, id)
        names, versions = [seat.name for seat in seats], [seat.version for seat in seats]
        return self._visible(who, record, names, versions)

    # The host

    @property
    def paused(self) -> bool:
        return bool(self.db.setting(PAUSED))

    def pause(self, paused: bool) -> None:
        self.db.set(PAUSED, "yes" if paused else "")

    def queue(self) -> QueueState:
        table = self.snapshot.table
        return QueueState(
            paused=self.paused,
            checks=len(self.versions.unsettled()),
            challenges=len(self.challenges.unplayed()),
            games=max(0, table.scheduled - table.games),
            playing=[job.names for job in list(self.under_way)],
            slots=self.slots,
        )

    def redo(self, games: Sequence[CountedGame]) -> None:
        redo_games(self.folder, games)
        self.league.publish()

    def set_deadline(self, text: str) -> None:
        """An empty one means that there is none."""
        with self._edited_settings():
            if (moved := with_offset(text)) != with_offset(self.config.deadline_text):
                editing.set_time(self.folder, "deadline", moved)

    def set_times(self, opens: str, freeze: str) -> None:
        times = {"opens": with_offset(opens, "opens"), "freeze": with_offset(freeze, "freeze")}
        with self._edited_settings():
            for key, moment in times.items():
                editing.set_time(self.folder, key, moment)

    def set_lessons(self, offered: bool) -> None:
        with self._edited_settings():
            editing.set_lessons(self.folder, offered)

    @contextmanager
    def _edited_settings(self) -> Iterator[None]:
        with self._editing:
            read_config(self.folder)  # A change to a file that has a mistake would have no effect.
            yield

    def _house_names(self) -> list[str]:
        """The bundled bots, and the names under which the league lists them."""
        config = self.config
        bundled = bundled_bots(config.game)
        return [*bundled, *(bot.name for bot in config.bots if bot.program in bundled)]

    def _need_open(self, name: str, *, late: bool = False) -> None:
        if name in self.config.withdrawn:
            raise Forbidden(msg("The host has withdrawn {name} from the contest.", name=name))
        if self.takes_no_versions and not late:
            if not self.config.deadline_has_passed:
                raise Forbidden(msg("The host has closed the contest."))
            raise Forbidden(
                msg(
                    "The deadline was {deadline}, and the table is closed to new versions.",
                    deadline=self.config.deadline_text,
                )
            )

    def _need_room(self, name: str) -> None:
        """Even one round must stay within a league's limit on games."""
        waiting = [each.name for each in self.versions.unsettled()]
        try:
            self.config.schedule({name, *waiting, *self.opponents()}, 1)
        except InputError as error:
            raise Forbidden(msg("The contest is full: it has no room for more games.")) from error

    def _unlisted(self, who: Who, owner: str, record: Record) -> VisibleGame:
        """A game of one entrant's program against arena's bots, which is in no table."""
        seats = len(record.players)
        shown = self._visible(who, record, [owner] * seats, [None] * seats)
        return shown._replace(bots=("",) * seats)

    def _visible(
        self, who: Who, record: Record, owners: Sequence[str | None], versions: Sequence[int | None]
    ) -> VisibleGame:
        own = frozenset(seat for seat, name in enumerate(owners) if who.host or name == who.name)
        seen = record if who.host else seen_from(record, own, self._paths)
        return VisibleGame(seen, tuple(name or "" for name in owners), tuple(versions), own)


def bundled_programs(config: Config) -> dict[str, Program]:
    game = config.game
    names = rungs(game, config.settings)
    return {name: bot for name in names if (bot := bundled_program(name, game))}


def _public_games(league: League) -> bytes:
    games = league.games()
    return msgspec.json.encode(
        games_document(league, games, "/api/games/", lambda seat: public_detail(seat.status))
    )


def _unpacked(replay: bytes | None, id: int) -> Record:
    if not replay:
        raise not_found()
    return unpack_record(replay, f"#{id}")

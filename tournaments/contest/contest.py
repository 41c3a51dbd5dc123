"""A contest as its server and the commands see it: who may do what.

Threads may share a `Contest`. A method that takes `who` raises a `Refusal` unless that person is
allowed, and gives them nothing of another's.
"""

import secrets
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from arena.errors import InputError
from arena.referees.programs.building import cache
from arena.referees.programs.house_bots import bundled_bots
from arena.referees.programs.program import Program
from arena.referees.records.record import Record
from arena.tournaments.contest.accounts import Account, Invitation, checked_name, new_token
from arena.tournaments.contest.challenges import Challenge
from arena.tournaments.contest.check import CheckProcess
from arena.tournaments.contest.exposure import refuse_if_exposed
from arena.tournaments.contest.failures import Failure
from arena.tournaments.contest.history import VersionResults, Wanted
from arena.tournaments.contest.people import HOST, STRANGER, Who, not_found
from arena.tournaments.contest.queue.builds import bundled_programs
from arena.tournaments.contest.queue.check_queue import check_now
from arena.tournaments.contest.queue.serving import QueueState, Serving
from arena.tournaments.contest.refusals import Forbidden, Refusal
from arena.tournaments.contest.results import RatingPoint, Results, Shown, Standings
from arena.tournaments.contest.rows import GameRow
from arena.tournaments.contest.state import State
from arena.tournaments.league import config_edit
from arena.tournaments.league.config import Config, read_config
from arena.tournaments.league.deadline import parse_deadline
from arena.tournaments.league.league import unpack_record
from arena.tournaments.league.redo import redo_games
from arena.tournaments.league.roster import own_bots
from arena.tournaments.league.run import writable_store
from arena.tournaments.submissions.submission import Submission
from arena.translation import tr

_ADDRESS = "address"
_HOSTS_SUBMISSIONS = 200


@contextmanager
def serve_contest(
    folder: Path,
    *,
    sandbox: bool,
    jobs: int | None = None,
    cluster: str | None = None,
    tell: Callable[[str], None] = lambda text: None,
) -> Iterator["Contest"]:
    """A contest whose uploads are checked, and whose games are played, until the block ends."""
    read_config(folder)  # A folder that is no league is refused before anything is written in it.
    if sandbox:
        refuse_if_exposed(folder)
    cache.trim()
    with (
        writable_store(folder),  # for its lock
        Contest(folder, sandbox=sandbox, tell=tell) as contest,
        Serving(contest._state, contest._results, jobs, cluster) as contest._serving,
    ):
        yield contest


class Contest:
    def __init__(
        self, folder: Path, *, sandbox: bool, tell: Callable[[str], None] = lambda text: None
    ) -> None:
        self.folder, self.host_token = folder, new_token()
        self._state = state = State(folder, sandbox=sandbox, tell=tell)
        self._accounts, self._versions = state.accounts, state.versions
        self._challenges, self._results = state.challenges, Results(state)
        self._serving: Serving | None = None
        self._editing = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._state.database.__exit__()

    @property
    def config(self) -> Config:
        return self._state.config

    @property
    def closed(self) -> bool:
        deadline = self.config.deadline
        return deadline is not None and datetime.now(UTC) >= deadline

    @property
    def changes(self) -> int:
        """A number that moves on whenever anything that is shown may have changed."""
        return self.closed + self._state.changes * 2

    # People

    def identify(self, token: str | None) -> Who:
        if not token or not token.isascii():
            return STRANGER
        if secrets.compare_digest(token, self.host_token):
            return HOST
        return Who(self._accounts.name_for(token))

    def invite(self, who: Who, names: Sequence[str]) -> list[Invitation]:
        who.need_host()
        return self._accounts.invite(names, self._house_names())

    @property
    def class_open(self) -> bool:
        return self._accounts.class_open

    @property
    def class_code(self) -> str | None:
        return self._accounts.class_code

    def open_class(self, who: Who) -> str:
        who.need_host()
        return self._accounts.open_class()

    def close_class(self, who: Who) -> None:
        who.need_host()
        self._accounts.close_class()

    def join(self, code: str, name: str) -> Invitation:
        """Only the host may give someone the name of a bot that is in the league."""
        self._accounts.check_code(code)
        bots = [each.name for each in self.standings().league.entrants]
        return self._accounts.join(name, [*bots, *self.config.withdrawn, *self._house_names()])

    def accounts(self, who: Who) -> list[Account]:
        who.need_host()
        return self._accounts.listed(self.config.withdrawn)

    def account(self, who: Who, name: str) -> Account:
        found = self._accounts.listed(self.config.withdrawn, name)
        who.need_owner(*(account.name for account in found))
        return found[0]

    def withdraw(self, who: Who, name: str, withdrawn: bool = True) -> None:
        who.need_host()
        account = self.account(who, name)
        if withdrawn and not account.playing and name in [bot.name for bot in self.config.bots]:
            raise Refusal(
                tr(
                    "{name} plays a bot that league.toml lists. Take it out with"
                    " `arena league remove`.",
                    name=name,
                )
            )
        with self._editing:
            config_edit.set_withdrawn(self.folder, account.name, withdrawn)

    @property
    def address(self) -> str:
        """Where the contest was last served, if it has been."""
        return self._state.database.setting(_ADDRESS)

    def set_address(self, url: str) -> None:
        with self._state.failures.caught():  # A full disk must not keep the table from being shown.
            self._state.database.set(_ADDRESS, url.rstrip("/"))

    # Submissions

    def may_submit(self, who: Who) -> None:
        name = who.need_entrant()
        self._need_open(name)
        self._versions.check_limits(name)
        self._versions.check_space()

    def submit(self, who: Who, file_name: str, data: bytes) -> Submission:
        """The version is on the disk when this returns, and waits for its check."""
        name = who.need_entrant()
        self._need_open(name)
        return self.submission(who, self._versions.add(name, file_name, data))

    def hand_in(self, name: str, file_name: str, data: bytes, *, late: bool = False) -> Submission:
        """Submit as the host, for an entrant who needs no link, and check the version here."""
        name = checked_name(name)
        self._need_open(name, late=late)
        id = self._versions.add(name, file_name, data, by_host=self._house_names())
        check_now(self._state, self.submission(HOST, id), CheckProcess())
        return self.submission(HOST, id)

    def check_waiting(self) -> Iterator[Submission]:
        """Check here, one by one, the uploads that a stopped server left waiting."""
        for submission in self._versions.unsettled():
            check_now(self._state, submission, CheckProcess())
            yield self.submission(HOST, submission.id)

    def submission(self, who: Who, id: int) -> Submission:
        found = self._versions.get(id)
        who.need_owner(*([found.name] if found else []))
        assert found
        return found

    def submissions(self, who: Who, name: str | None = None) -> list[Submission]:
        if who.host and name is None:
            return self._versions.latest(_HOSTS_SUBMISSIONS)
        return self._versions.of(self.account(who, name or who.need_entrant()).name)

    def source(self, who: Who, id: int) -> tuple[str, bytes]:
        submission = self.submission(who, id)
        try:
            return submission.file_name, (self.folder / submission.program).read_bytes()
        except FileNotFoundError:
            raise not_found() from None

    def check_replay(self, who: Who, id: int) -> Record:
        submission = self.submission(who, id)
        if not (data := self._versions.check_replay(id)):
            raise not_found()
        record = unpack_record(data, f"#{id}")
        return self._results.shown(who, record, [submission.name] * len(record.players), ()).record

    def choose_version(self, who: Who, version: int, name: str | None = None) -> None:
        name = self.account(who, name or who.need_entrant()).name
        self._need_open(name)
        self._versions.choose(name, version)

    def version_results(self, who: Who, name: str) -> dict[int, VersionResults]:
        return self._results.version_results(self.account(who, name).name)

    def ratings(self, name: str) -> list[RatingPoint]:
        return self._results.ratings(name)

    # The table and its games

    def standings(self) -> Standings:
        return self._results.standings()

    def games_document(self) -> bytes:
        return self._results.games_document()

    def games(
        self,
        name: str | None = None,
        version: int | None = None,
        *,
        faults: bool = False,
        before: int | None = None,
        limit: int = 50,
    ) -> list[GameRow]:
        """Newest first, with those of earlier versions."""
        return self._results.games(Wanted(name, version, faults, before, limit))

    def replay(self, who: Who, id: int) -> Shown:
        return self._results.replay(who, id)

    def redo(
        self, who: Who, *, ids: Collection[int] = (), bot: str | None = None, faults: bool = False
    ) -> int:
        who.need_host()
        with _as_refusal():
            redone = redo_games(self.folder, ids=ids, bot=bot, faults=faults)
        self._state.redone()
        return len(redone)

    # Challenges

    def opponents(self) -> list[str]:
        config, playing = self._state.lineup
        authors = [each.name for each in playing if each.name not in config.withdrawn]
        return sorted({*self.standings().league.names, *authors, *self._house_names()})

    def house_bots(self) -> dict[str, Program]:
        """The bots that are nobody's entry: those bundled with the game, and the listed ones."""
        config, playing = self._state.lineup
        listed = {bot.name for bot in config.bots} - {each.name for each in playing}
        own = own_bots(self.folder, config).programs
        return bundled_programs(config) | {bot.name: bot for bot in own if bot.name in listed}

    def challenge(self, who: Who, opponent: str) -> Challenge:
        name = who.need_entrant()
        self._need_open(name, late=True)
        if not self.account(who, name).playing:
            raise Refusal(tr("You need an accepted version before you can challenge anyone."))
        if opponent not in self.opponents():
            raise Refusal(tr("There is no such opponent."))
        return self.get_challenge(who, self._challenges.add(name, opponent))

    def challenges(self, who: Who) -> list[Challenge]:
        return self._challenges.latest(None if who.host else who.need_entrant())

    def challenges_left(self, who: Who) -> int:
        return self._challenges.left(who.need_entrant())

    def get_challenge(self, who: Who, id: int) -> Challenge:
        found = self._challenges.get(id)
        who.need_owner(*([found.name, found.opponent] if found else []))
        assert found
        return found

    def challenge_replay(self, who: Who, id: int) -> Shown:
        seats = self.get_challenge(who, id).seats
        if not (data := self._challenges.replay(id)) or not seats:
            raise not_found()
        names, versions = [seat.name for seat in seats], tuple(seat.version for seat in seats)
        return self._results.shown(who, unpack_record(data, f"#{id}"), names, versions)

    # The host

    def queue(self) -> QueueState:
        games, table = self._serving and self._serving.games, self.standings().table
        return QueueState(
            paused=self._state.paused,
            checks=len(self._versions.unsettled()),
            challenges=len(self._challenges.unplayed()),
            games=max(0, table.scheduled - table.games),
            playing=games.playing() if games else [],
            slots=games.slots if games else 0,
        )

    def failures(self, who: Who) -> list[Failure]:
        who.need_host()
        return self._state.failures.latest()

    def pause(self, who: Who, paused: bool) -> None:
        who.need_host()
        self._state.pause(paused)

    def set_deadline(self, who: Who, text: str | None) -> None:
        who.need_host()
        text = (text or "").strip()
        if text:
            with _as_refusal():
                parse_deadline(text)
        with self._editing:
            config_edit.set_deadline(self.folder, text)

    def _house_names(self) -> list[str]:
        """The bundled bots, and the names under which the league lists them."""
        config = self.config
        bundled = bundled_bots(config.game)
        return [*bundled, *(bot.name for bot in config.bots if bot.program in bundled)]

    def _need_open(self, name: str, *, late: bool = False) -> None:
        if name in self.config.withdrawn:
            raise Forbidden(tr("The host has withdrawn {name} from the contest.", name=name))
        if self.closed and not late:
            raise Forbidden(
                tr(
                    "The deadline was {deadline}, and the table is closed to new versions.",
                    deadline=self.config.deadline_text,
                )
            )


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Refusal(str(error)) from error

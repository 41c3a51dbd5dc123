"""Handing in a version, reading it back, and choosing the one that plays."""

from collections.abc import Iterator

from arena.referees.records.files import unpack_record
from arena.referees.records.record import Record
from arena.tournaments.contest.games.history import VersionResults
from arena.tournaments.contest.games.results import Results
from arena.tournaments.contest.people.accounts import checked_name
from arena.tournaments.contest.people.actions import People
from arena.tournaments.contest.people.who import HOST, Who, not_found
from arena.tournaments.contest.queue.check_queue import check_now
from arena.tournaments.contest.state import State
from arena.tournaments.contest.uploads.check import CheckProcess
from arena.tournaments.submissions.submission import Submission

_HOSTS_SUBMISSIONS = 200


class Uploads:
    def __init__(self, state: State, results: Results, people: People) -> None:
        self._state, self._results, self._people = state, results, people
        self._versions = state.versions

    def may_submit(self, who: Who) -> None:
        name = who.need_entrant()
        self._people.need_open(name)
        self._versions.check_limits(name)
        self._versions.check_space()

    def submit(self, who: Who, file_name: str, data: bytes) -> Submission:
        """The version is on the disk when this returns, and waits for its check."""
        name = who.need_entrant()
        self._people.need_open(name)
        return self.submission(who, self._versions.add(name, file_name, data))

    def hand_in(self, name: str, file_name: str, data: bytes, *, late: bool = False) -> Submission:
        """Submit as the host, for an entrant who needs no link, and check the version here."""
        name = checked_name(name)
        self._people.need_open(name, late=late)
        id = self._versions.add(name, file_name, data, by_host=self._people.house_names())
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
        return self._versions.of(self._people.account(who, name or who.need_entrant()).name)

    def source(self, who: Who, id: int) -> tuple[str, bytes]:
        submission = self.submission(who, id)
        try:
            return submission.file_name, (self._state.folder / submission.program).read_bytes()
        except FileNotFoundError:
            raise not_found() from None

    def check_replay(self, who: Who, id: int) -> Record:
        submission = self.submission(who, id)
        if not (data := self._versions.check_replay(id)):
            raise not_found()
        record = unpack_record(data, f"#{id}")
        return self._results.shown(who, record, [submission.name] * len(record.players), ()).record

    def choose_version(self, who: Who, version: int, name: str | None = None) -> None:
        name = self._people.account(who, name or who.need_entrant()).name
        self._people.need_open(name)
        self._versions.choose(name, version)

    def version_results(self, who: Who, name: str) -> dict[int, VersionResults]:
        return self._results.version_results(self._people.account(who, name).name)

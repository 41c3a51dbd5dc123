"""Those who may sign in: a lone contest's entrants, or a club's members."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from arena.messages import msg
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import TooOften
from arena.tournaments.contest.accounts import Accounts, Card, Taken
from arena.tournaments.contest.failures import Failures
from arena.tournaments.contest.hourly_counts import HourlyCounts
from arena.tournaments.contest.sessions import Sessions
from arena.tournaments.league.contest_db import ContestDb

_ADDRESS = "address"


class People(ABC):
    folder: Path
    failures: Failures

    def __init__(self, database: ContestDb) -> None:
        self.people_db = database
        self.accounts, self.sessions = Accounts(database), Sessions(database)
        self._joins = HourlyCounts()
        self._joining = threading.Lock()

    @abstractmethod
    def taken(self, *, entrants: bool = False) -> Taken:
        """The house bots' names are reserved, and with `entrants` those of all the other bots."""

    @abstractmethod
    def delete(self, name: str) -> None:
        """Free a name and its place."""

    def invite(self, names: Sequence[str], *, renew: bool = False) -> dict[str, Card | None]:
        return self.accounts.invite(names, self.taken(), renew=renew)

    def join(self, code: str, name: str, address: str) -> Card:
        """Only the host may give someone the name of a bot that is in a league."""
        self.accounts.check_code(code)
        taken = self.taken(entrants=True)
        with self._joining:
            if seconds := self._joins.seconds_to_wait(address, limits.JOINS_AN_HOUR):
                message = msg("Too many have joined from this computer. Ask the host for a card.")
                raise TooOften(message, seconds)
            card = self.accounts.join(name, taken)
            self._joins.count(address)
        return card

    @property
    def address(self) -> str:
        """Where they were last served, if they have been."""
        return self.people_db.setting(_ADDRESS)

    def set_address(self, url: str) -> None:
        with self.failures.caught():  # A full disk must not keep the table from being shown.
            self.people_db.set(_ADDRESS, url.rstrip("/"))

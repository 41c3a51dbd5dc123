"""Who may do what, and the ways in which a contest says no.

Each route names its `Audience`, which `Who.admit` checks before anything else is read. A thing that
belongs to somebody is then given out only after `Who.need_owner`.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, msg


class Audience(Enum):
    ANYONE = auto()
    SIGNED_IN = auto()
    ENTRANTS = auto()
    HOST = auto()


class Who(NamedTuple):
    name: str = ""
    """The entrant's, if it is one."""
    host: bool = False

    @property
    def label(self) -> str:
        """By which a form says whose page it was on."""
        return "host" if self.host else f"entrant {self.name}"

    def admit(self, audience: Audience) -> None:
        if audience is not Audience.ANYONE and self == STRANGER:
            raise Unauthorised(msg("Sign in first, by the code or the link on your card."))
        if audience is Audience.HOST and not self.host:
            raise Forbidden(msg("Only the host can do this."))
        if audience is Audience.ENTRANTS and not self.name:
            raise Forbidden(msg("Only an entrant can do this. Sign in by an entrant's card."))

    def need_owner(self, *owners: str) -> None:
        """Allow the host and the owners. A thing with no owners doesn't exist."""
        self.admit(Audience.SIGNED_IN)
        if not owners or not (self.host or self.name in owners):
            raise not_found()


STRANGER = Who()
HOST = Who(host=True)


def not_found() -> "NotFound":
    return NotFound(msg("There is no such thing here, or it is not yours."))


class Refusal(InputError):
    """Its message is fit to show to whoever asked."""

    status = 400
    """The HTTP status that means the same."""


class Unauthorised(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    """Also for what belongs to someone else, so that asking reveals nothing."""

    status = 404


class TooLarge(Refusal):
    status = 413


class TooOften(Refusal):
    status = 429

    def __init__(self, message: AnyText, seconds: float) -> None:
        super().__init__(message)
        self.retry_after = max(1, math.ceil(seconds))


class DiskFull(Refusal):
    status = 507
    exit_code = 3

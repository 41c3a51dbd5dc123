"""Who is asking, and what that allows."""

from typing import NamedTuple

from arena.messages import msg
from arena.tournaments.contest.refusals import Forbidden, NotFound, Unauthorised


class Who(NamedTuple):
    name: str | None = None
    """The entrant's, if it is one."""
    host: bool = False

    def need_token(self) -> None:
        if self == STRANGER:
            raise Unauthorised(msg("Open your personal link first, or ask the host for a new one."))

    def need_host(self) -> None:
        self.need_token()
        if not self.host:
            raise Forbidden(msg("Only the host can do this."))

    def need_entrant(self) -> str:
        self.need_token()
        if self.name is None:
            raise Forbidden(msg("Only an entrant can do this. Open an entrant's personal link."))
        return self.name

    def need_owner(self, *owners: str) -> None:
        """Allow the host and the owners. A thing with no owners doesn't exist."""
        self.need_token()
        if not owners or not (self.host or self.name in owners):
            raise not_found()


STRANGER = Who()
HOST = Who(host=True)


def not_found() -> NotFound:
    return NotFound(msg("There is no such thing here, or it is not yours."))

"""What both protocols share: what each seat has yet to be sent, who has failed, and the ending."""

from collections.abc import Iterable, Sequence

from arena.referees.external.channel import Channel
from arena.referees.games.refereed import Ending


class Conversation:
    """One game with a referee. A subclass is a `Referee` that speaks one protocol.

    A seat's input is held until the seat is asked, because its bot runs only in its own turns.
    """

    def __init__(self, channel: Channel, seats: int) -> None:
        self._channel, self._seats = channel, seats
        self._unsent = [""] * seats
        self._failed: set[int] = set()
        self._asked = 0
        """The seat that was asked last."""
        self._steps = 0
        self._last_steps: dict[int, int] = {}
        self._complaints: dict[int, str] = {}
        """What the referee has said against each seat since it was last asked."""
        self._remarks = ""

    def close(self) -> None:
        self._channel.close()

    def _seat(self, word: str, line: str) -> int:
        if not (is_number(word) and int(word) < self._seats):
            self._channel.refuse(line)
        return int(word)

    def _ask(self, seat: int) -> str:
        """Note that a step asks this seat, and return its position."""
        self._asked, self._last_steps[seat] = seat, self._steps
        self._steps += 1
        if self._complaints:
            self._complaints.pop(seat, None)
        position, self._unsent[seat] = self._unsent[seat], ""
        return position

    def _take_remarks(self) -> str:
        remarks, self._remarks = self._remarks, ""
        return remarks

    def _end(self, ranks: Sequence[int], put_out: Iterable[int]) -> Ending:
        """`put_out` are the seats whose complaints were the end of them."""
        self.close()
        refused = {
            self._last_steps[seat]: self._complaints[seat]
            for seat in put_out
            if seat in self._last_steps and seat not in self._failed
        }
        return Ending(tuple(ranks), tuple(self._unsent) if any(self._unsent) else (), refused)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) < 10


def parse_score(word: str) -> int | float | None:
    try:
        score = float(word)
    except ValueError:
        return None
    if not abs(score) < 2**53:
        return None
    return int(score) if score.is_integer() else score

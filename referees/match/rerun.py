"""A recorded game played again, with one seat answered afresh and the others from the record."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, runtime_checkable

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.extended import ExtendedGame
from arena.referees.match.loop import Follower, Match, Player
from arena.referees.records.faults import Forfeit
from arena.referees.records.record import Participant, Record, Turn
from arena.referees.records.settings import Settings
from arena.referees.records.timeline import Timeline


@runtime_checkable
class Interruptible(Protocol):
    def interrupt(self) -> None:
        """From another thread: make a running `ask` raise."""


class Divergence(NamedTuple):
    """The turn at which a rerun stopped, because of a fault or another move."""

    then: Turn
    now: Turn

    @property
    def reproduced(self) -> bool:
        """Whether the bot made the very fault that was recorded."""
        then, now = self.then.fault, self.now.fault
        return bool(then and now and then.status is now.status)


class Recording:
    """A seat that answers as it did in a record, until a live player takes over."""

    def __init__(self, record: Record, timeline: Timeline, seat: int) -> None:
        self._record, self._timeline, self._seat = record, timeline, seat
        self._turns = record.asked(seat)
        self._answered = 0
        self._live: Player | None = None
        self._behind = 0
        self._state: ExtendedGame | None = None
        self._greeting = ""
        self.strayed_at: int | None = None
        """The first turn at which the live player, catching up, moved otherwise."""

    def hand_over(self, player: Player, *, catch_up: bool) -> None:
        """With `catch_up` it is first sent every earlier position, to rebuild what it knew."""
        self._live, self._behind = player, self._answered if catch_up else 0
        self._show(self._state)

    def follow(self, state: ExtendedGame, greeting: str) -> None:
        self._state, self._greeting = state, greeting
        self._show(state)

    def tell(self, closing: str) -> str:
        return self._live.tell(closing) if isinstance(self._live, Follower) else ""

    def ask(self, position: str) -> tuple[str, float, str]:
        if self._live:
            self._catch_up(self._live)
            return self._live.ask(position)
        turn = self._record.turn(self._turns[self._answered])
        self._answered += 1
        if turn.fault and not turn.move:
            raise Forfeit(turn.fault, turn.seconds, turn.log)
        return turn.move, turn.seconds, turn.log

    def describe(self) -> Participant:
        return self._live.describe() if self._live else self._record.players[self._seat]

    def close(self) -> None:
        if self._live:
            self._live.close()

    def interrupt(self) -> None:
        if isinstance(self._live, Interruptible):
            self._live.interrupt()

    def _catch_up(self, player: Player) -> None:
        if not self._behind:
            return
        missed, self._behind = set(self._turns[: self._behind]), 0
        for number, state in zip(range(1, max(missed) + 1), self._timeline.states(), strict=False):
            if number in missed:
                self._show(state)
                if player.ask(state.position())[0] != self._record.moves[number - 1]:
                    self.strayed_at = self.strayed_at or number
        self._show(self._state)

    def _show(self, state: ExtendedGame | None) -> None:
        if state and isinstance(self._live, Follower):
            self._live.follow(state, self._greeting)


class Rerun:
    """`player` takes the seat. Closing it, and any that are handed over, is left to the caller."""

    def __init__(
        self, record: Record, timeline: Timeline, settings: Settings, seat: int, player: Player
    ) -> None:
        self.record, self.seat = record, seat
        self._played = 0
        seats = range(len(record.players))
        self.others = {n: Recording(record, timeline, n) for n in seats if n != seat}
        self.match = Match(timeline.game, settings, [self.others.get(n, player) for n in seats])

    def compare(self, last: int) -> Divergence | None:
        """Play on up to turn `last`, or to a finding."""
        while self._played < last:
            self._played = number = self._played + 1
            then, now = self.record.turn(number), self.match.step()
            if now.seat == self.seat and (now.fault or now.move != then.move):
                return Divergence(then, now)
            if now.move != then.move:
                raise InputError(
                    msg(
                        "The replay's opening differs from its seed's at turn {number}.",
                        number=number,
                    )
                )
        return None


def sent(record: Record, timeline: Timeline, seat: int, last: int) -> Iterator[tuple[int, str]]:
    """The turns up to `last` in which a seat was asked, with the text that it was sent."""
    asked = set(record.asked(seat))
    for number, position in zip(range(1, last + 1), timeline.positions(), strict=False):
        if number in asked:
            yield number, position


def check_turn(record: Record, number: int) -> None:
    if not 0 <= number <= record.turns:
        raise InputError(
            msg(
                "There is no turn {number}: the game has {turns:,}.",
                number=number,
                turns=record.turns,
            )
        )


def check_asked(record: Record, seat: int, number: int) -> None:
    """Refuse a turn in which the seat's bot was not asked, and name the nearest where it was."""
    check_turn(record, number)
    asked = record.asked(seat)
    if number not in asked:
        near = sorted(sorted(asked, key=lambda turn: abs(turn - number))[:2])
        if len(near) == 2:
            remedy = msg("Try {one:d} or {other:d}.", one=near[0], other=near[1])
        else:
            remedy = msg("Try {turn:d}.", turn=near[0]) if near else msg("It never was.")
        raise InputError(
            msg(
                "Seat {seat} was not asked for a move at turn {number}. {remedy}",
                seat=seat,
                number=number,
                remedy=remedy,
            )
        )

"""Games in which several seats answer one state.

The referee still asks one seat at a time, so that each has its own clock and a whole core. This
class keeps their answers back until the round is complete. So no position can give away a move
of the same round, and the order of the seats decides nothing.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, final

from arena.referees.games.base import Effect, IllegalMove, Setup, UnreadableMove, rank_seats
from arena.referees.games.extended import ExtendedGame, merits


class SimultaneousGame(ExtendedGame):
    """A game in rounds. It defines `play_round` in place of `play`."""

    outlasts_faults: ClassVar[bool] = False
    """Whether the other seats play on after a fault. Otherwise the game ends with that round."""

    def __init__(self, setup: Setup) -> None:
        self._round: dict[int, str] = {}
        self._offenders: set[int] = set()
        super().__init__(setup)
        self.movers: Sequence[int] = range(setup.seats)
        """The seats that answer in this round, or none once the game is over."""

    @property
    def to_move(self) -> int | None:
        """The seat that is being asked. Setting it makes that seat the only mover."""
        waiting = (seat for seat in self.movers if seat not in self._round)
        return next((seat for seat in waiting if seat not in self._offenders), None)

    @to_move.setter
    def to_move(self, seat: int | None) -> None:
        self.movers = () if seat is None else (seat,)

    @abstractmethod
    def play_round(self, moves: Mapping[int, str]) -> Effect | None:
        """Make each seat's move at once, and update `movers`."""

    def check_move(self, move: str) -> None:
        """Raise IllegalMove or UnreadableMove if the seat to move may not answer so.

        By default any of `letters` is allowed, or else what `legal_moves` offers.
        """
        if move not in (tuple(self.letters) or self.legal_moves()):
            raise IllegalMove

    def ranks(self) -> Sequence[int]:
        return rank_seats(merits(self), self._offenders)

    @final
    def play(self, move: str) -> Effect | None:
        self.check_move(move)
        return self._answer(move)

    @final
    def forfeit(self) -> None:
        self._answer("")

    def _answer(self, move: str) -> Effect | None:
        """An empty move stands for a fault."""
        assert self.to_move is not None
        self._round[self.to_move] = move
        if self.to_move is not None:
            return None
        answers, self._round = self._round, {}
        moves = {seat: move for seat, move in answers.items() if move}
        self._offenders |= answers.keys() - moves.keys()
        if len(moves) < len(answers) and not self.outlasts_faults:
            self.movers = ()
            return None
        if len(self._offenders) == self.setup.seats:
            return None
        try:
            return self.play_round(moves)
        except (IllegalMove, UnreadableMove) as refusal:
            # The referee would blame whichever seat happened to answer last.
            raise RuntimeError("refuse a move in check_move(), not in play_round()") from refusal


def is_mid_round(state: ExtendedGame) -> bool:
    """Whether some seats have answered this round, and others have yet to."""
    return isinstance(state, SimultaneousGame) and bool(state._round)

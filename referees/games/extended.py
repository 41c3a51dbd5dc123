"""The optional parts of a game, and how arena reads them from any game.

They are not in `Game`, because a game that was written before them may use the same names for
its own purposes. So arena reads them only through the functions here.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from arena.referees.games.base import Game, Option, rank_seats


class FileText(str):
    """The default of an option for which users name a file. The game gets the file's text."""


class ExtendedGame(Game):
    """A game that may have options, secrets, messages, long replies and bots of its own."""

    lower_is_better: ClassVar[bool] = False
    """Whether the lowest score is the best, as for a length or a cost."""
    default_options: ClassVar[Mapping[str, Option]] = {}
    """The game's own options. Each takes values of its default's type."""
    house_bots: ClassVar[Mapping[str, str]] = {}
    """Opponents by name: each a file or a folder, relative to the game's file."""
    starter_bots: ClassVar[Sequence[str]] = ()
    """The sources that `arena new` copies, one for a language, relative to the game's file."""

    def board_seen_by(self, seat: int) -> Sequence[str]:
        """As `board`, without what this seat must not know."""
        return self.board()

    def greeting_for(self, seat: int) -> str:
        """Text that a bot is sent each time it starts. It is asked for before the first move."""
        return ""

    def closing_for(self, seat: int) -> str:
        """Text that a bot is sent once the game is over, and doesn't answer."""
        return ""

    def reply_is_complete(self, lines: Sequence[str]) -> bool:
        """Whether the lines that the seat to move has printed so far are a whole move."""
        return True

    def ranks(self) -> Sequence[int]:
        return rank_seats(merits(self), {self._offender})


def extras(game: type[Game]) -> type[ExtendedGame]:
    """The class that has this game's optional attributes. A plain game gets the defaults."""
    return game if issubclass(game, ExtendedGame) else ExtendedGame


def unread_names(game: type[Game]) -> list[str]:
    """The optional parts that a plain game seems to define, and that arena doesn't read."""
    names = [name for name in vars(ExtendedGame) if name[0] != "_" and not hasattr(Game, name)]
    return [] if issubclass(game, ExtendedGame) else [name for name in names if hasattr(game, name)]


def has_secrets(game: type[Game]) -> bool:
    return extras(game).board_seen_by is not ExtendedGame.board_seen_by


def has_long_replies(game: type[Game]) -> bool:
    return extras(game).reply_is_complete is not ExtendedGame.reply_is_complete


def merits(state: ExtendedGame) -> list[float]:
    """The scores, with their signs changed if that is needed to make higher better."""
    return [-score if state.lower_is_better else score for score in state.scores()]


def board_seen_by(state: Game, seat: int) -> Sequence[str]:
    return state.board_seen_by(seat) if isinstance(state, ExtendedGame) else state.board()


def greeting_for(state: Game, seat: int) -> str:
    return state.greeting_for(seat) if isinstance(state, ExtendedGame) else ""


def closing_for(state: Game, seat: int) -> str:
    return state.closing_for(seat) if isinstance(state, ExtendedGame) else ""


def reply_is_complete(state: Game, lines: Sequence[str]) -> bool:
    return bool(state.reply_is_complete(lines)) if isinstance(state, ExtendedGame) else True

"""A game's optional parts.

They are not in `Game`, because a game that was written before them may use the same names for
its own purposes. Loading wraps such a game in a `PlainGame`, so that the rest of arena has only
`ExtendedGame` to deal with.
"""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from arena.referees.games.base import Effect, Game, Option, Setup, rank_seats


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


Rules = type[ExtendedGame]
"""A game, as `loading.load_game` gives it. An instance of it is one game in progress."""


class PlainGame(ExtendedGame):
    """A `Game`, with the default for each optional part. Make its subclasses with `extended`."""

    wrapped: ClassVar[type[Game]]

    def __init__(self, setup: Setup) -> None:
        self.setup, self._game = setup, self.wrapped(setup)

    @property
    def to_move(self) -> int | None:  # type: ignore[override]
        return self._game.to_move

    def position(self) -> str:
        return self._game.position()

    def legal_moves(self) -> Sequence[str]:
        return self._game.legal_moves()

    def play(self, move: str) -> Effect | None:
        return self._game.play(move)

    def forfeit(self) -> None:
        self._game.forfeit()

    def scores(self) -> Sequence[float]:
        return self._game.scores()

    def ranks(self) -> Sequence[int]:
        return self._game.ranks()

    def board(self) -> Sequence[str]:
        return self._game.board()


@cache
def extended(game: type[Game]) -> Rules:
    if issubclass(game, ExtendedGame):
        return game
    declared = {name: getattr(game, name) for name in Game.__annotations__}
    own = {"wrapped": game, "__module__": game.__module__, "__doc__": inspect.getdoc(game)}
    return type(game.__name__, (PlainGame,), declared | own)


def unread_names(game: Rules) -> list[str]:
    """The optional parts that a plain game seems to define, and that arena doesn't read."""
    if not issubclass(game, PlainGame):
        return []
    names = [name for name in vars(ExtendedGame) if name[0] != "_" and not hasattr(Game, name)]
    return [name for name in names if hasattr(game.wrapped, name)]


def has_secrets(game: Rules) -> bool:
    return game.board_seen_by is not ExtendedGame.board_seen_by


def has_long_replies(game: Rules) -> bool:
    return game.reply_is_complete is not ExtendedGame.reply_is_complete


def merits(state: ExtendedGame) -> list[float]:
    """The scores, with their signs changed if that is needed to make higher better."""
    return [-score if state.lower_is_better else score for score in state.scores()]

"""All that arena can see of a game at one moment, checked for its form. It serves `check_game`."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

from arena.errors import RefereeError
from arena.referees.games.base import is_score
from arena.referees.games.extended import (
    ExtendedGame,
    has_long_replies,
    has_secrets,
)

Item = TypeVar("Item")


class Broken(RefereeError):
    """A promise that the game didn't keep."""


class Sight(NamedTuple):
    to_move: int | None
    board: tuple[str, ...]
    board_seen_by: tuple[tuple[str, ...], ...]
    scores: tuple[float, ...]
    position: str
    legal_moves: tuple[str, ...]
    ranks: tuple[int, ...]
    closing_for: tuple[str, ...]

    def shared(self) -> Self:
        """Without what belongs to the seat to move."""
        return self._replace(to_move=None, position="", legal_moves=())


def require(kept: object, promise: str) -> None:
    if not kept:
        raise Broken(promise)


def require_same(one: Sight, other: Sight, complaint: str) -> None:
    for name, mine, theirs in zip(Sight._fields, one, other, strict=True):
        if mine != theirs:
            raise Broken(f"{complaint}: {name} is {mine!r}, then {theirs!r}")


def look(state: ExtendedGame) -> Sight:
    seat, seats = state.to_move, range(state.setup.seats)
    require(
        seat is None or (type(seat) is int and seat in seats),
        f"to_move is {seat!r}, which is neither a seat nor None",
    )
    board = _board(state, "board", state.board())
    viewers = seats if has_secrets(type(state)) else ()
    views = tuple(_board(state, "board_seen_by", state.board_seen_by(at)) for at in viewers)
    scores, ranks = _scores(state), _ranks(state)
    if seat is None:
        closings = tuple(_text("closing_for", state.closing_for(at)) for at in seats)
        return Sight(seat, board, views, scores, "", (), ranks, closings)
    position = _text("position", state.position())
    return Sight(seat, board, views, scores, position, _legal_moves(state), ranks, ())


def check_greetings(state: ExtendedGame, twin: ExtendedGame) -> list[str]:
    """Each seat's greeting. The two games must be at their beginning."""
    seats = range(state.setup.seats)
    greetings = [_text("greeting_for", state.greeting_for(seat)) for seat in seats]
    same = greetings == [twin.greeting_for(seat) for seat in seats]
    require(same, "two games with the same setup differ in greeting_for()")
    return greetings


def check_lines(state: ExtendedGame, move: str) -> None:
    """A bot that prints this move must be heard out to its last line, and no further."""
    lines = move.split("\n")
    for count in range(1, len(lines) + 1):
        if state.reply_is_complete(lines[:count]) != (count == len(lines)):
            raise Broken(
                f"reply_is_complete() is wrong after line {count} of {move[:200]!r},"
                " which legal_moves() offered"
            )


def _text(method: str, text: str) -> str:
    whole_lines = type(text) is str and text[-1:] in ("", "\n")
    require(whole_lines, f"{method}() must be text that ends with a newline")
    return text


def _board(state: ExtendedGame, method: str, given: Sequence[str]) -> tuple[str, ...]:
    rows = _listed(method, given)
    require(not isinstance(given, str), f"{method}() must give a list of rows, not one string")
    require(
        all(isinstance(row, str) and row and row.isprintable() for row in rows)
        and len(set(map(len, rows))) == 1,
        f"{method}() must give rows of printable text, all of one length",
    )
    for symbol, cell in state.legend.items():
        if cell.seat is not None and cell.seat >= state.setup.seats:
            drawn = any(symbol in row for row in rows)
            require(not drawn, f"{method}() has {symbol!r}, whose seat {cell.seat} is not playing")
    return rows


def _legal_moves(state: ExtendedGame) -> tuple[str, ...]:
    moves = _listed("legal_moves", state.legal_moves())
    require(moves, "legal_moves() is empty, but to_move is not None")
    several_lines = has_long_replies(type(state))
    for move in moves:
        lines = move.split("\n") if type(move) is str else []
        tidy = lines and all(line and line == line.strip() for line in lines)
        known = not state.letters or move in tuple(state.letters)
        if not (tidy and known and (several_lines or len(lines) == 1)):
            raise Broken(f"legal_moves() has {move!r}, which no bot could give as its move")
    return moves


def _scores(state: ExtendedGame) -> tuple[float, ...]:
    scores = _listed("scores", state.scores())
    if len(scores) != state.setup.seats or not all(map(is_score, scores)):
        raise Broken(f"scores() gave {scores}, where each seat needs one int or finite float")
    return scores


def _ranks(state: ExtendedGame) -> tuple[int, ...]:
    ranks = _listed("ranks", state.ranks())
    if len(ranks) != state.setup.seats or any(type(rank) is not int for rank in ranks):
        raise Broken(f"ranks() gave {ranks}, where each seat needs one int")
    require(
        all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks),
        f"ranks() gave {ranks}; places count from 1, and go 1, 1, 3 after a tie",
    )
    return ranks


def _listed(method: str, values: Sequence[Item]) -> tuple[Item, ...]:
    if not isinstance(values, Sequence):
        raise Broken(f"{method}() must give a list or a tuple, not {type(values).__name__}")
    return tuple(values)

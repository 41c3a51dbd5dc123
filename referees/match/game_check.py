"""Checking that a game keeps the promises of the `Game` interface, by playing it at random."""

import contextlib
import os
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from arena.errors import InputError, RefereeError
from arena.referees.games.base import Game, IllegalMove, Setup, UnreadableMove
from arena.referees.games.loading import checked_game, game_code, load_game
from arena.referees.records.record import MAX_TURNS

Item = TypeVar("Item")

FORFEIT = ""
"""Stands for a fault among a game's moves, as in a record."""

# What bots really print in place of a move.
_STRAY_LINES = ("DEBUG", "0", "-1 -1", "999 999", "1 2 3 4 5 6 7", "a b", "1.5 2", "² ²")


def check_game(
    game: type[Game] | str | os.PathLike[str], *, games: int = 20, seed: int = 0
) -> None:
    """Play random games, and raise ArenaError at the first thing that the game does wrong.

    `game` is a subclass of Game, a game's file or its name. It is played `games` times for each
    number of seats, on boards of several sizes, and with a fault in every third game.

        def test_conformance():
            arena.check_game(TicTacToe)
    """
    if games < 1:
        raise InputError(f"games must be at least 1, not {games}.")
    if isinstance(game, str | os.PathLike):
        game = load_game(os.fspath(game))
    game = checked_game(game, getattr(game, "__name__", repr(game)))
    chance = random.Random(seed)
    for seats in game.seats:
        for number, size in zip(range(games), _sizes(game, chance), strict=False):
            setup = Setup(seats=seats, size=size, seed=chance.getrandbits(31))
            _Trial(game, setup, chance).run(with_fault=number % 3 == 2)


def _sizes(game: type[Game], chance: random.Random) -> Iterator[tuple[int, int] | None]:
    """The default, the smallest, then any shape. Large boards would only be slower."""
    yield game.size
    yield game.size and (game.sides[0], game.sides[0])
    while True:
        yield game.size and (chance.choice(game.sides[:12]), chance.choice(game.sides[:12]))


class _Sight(NamedTuple):
    """All that arena can see of a game in progress."""

    to_move: int | None
    board: tuple[str, ...]
    scores: tuple[int, ...]
    position: str
    legal_moves: tuple[str, ...]
    ranks: tuple[int, ...]


class _Broken(RefereeError):
    """A promise that the game didn't keep."""


def _require(kept: object, promise: str) -> None:
    if not kept:
        raise _Broken(promise)


class _Trial:
    """One random game."""

    def __init__(self, game: type[Game], setup: Setup, chance: random.Random) -> None:
        self.game, self.setup, self.chance = game, setup, chance
        self.moves: list[str] = []

    def run(self, *, with_fault: bool) -> None:
        try:
            with game_code(self.game.name):
                self._play_out(with_fault)
                self._probe()
        except _Broken as promise:
            message = f"The game {self.game.name} is faulty: {promise}."
            raise RefereeError(f"{message}\n{self._where()}") from None
        except RefereeError as error:
            raise RefereeError(f"{error}\n{self._where()}") from error.__cause__

    def _where(self) -> str:
        last = [repr(move) if move else "a fault" for move in self.moves[-20:]]
        shown = last if len(last) == len(self.moves) else ["...", *last]
        return f"With {self.setup} and the moves [{', '.join(shown)}]."

    def _play_out(self, with_fault: bool) -> None:
        # Two copies of the game move in turn, which exposes state kept in the class.
        state, twin = self.game(self.setup), self.game(self.setup)
        fault_at = self.chance.randrange(2 * self.setup.seats) if with_fault else None
        offender = None
        while True:
            sight = _look(state)
            _same(sight, _look(twin), "two games with the same setup and moves differ")
            _same(sight, _look(state), "a second look, with no move between, shows another game")
            if sight.to_move is None:
                break
            _require(sight.to_move != offender, "a seat was given a turn after its forfeit()")
            _require(len(self.moves) < MAX_TURNS, f"it has not ended after {MAX_TURNS:,} turns")
            if len(self.moves) == fault_at:
                offender = sight.to_move
                self.moves.append(FORFEIT)
            else:
                self.moves.append(self.chance.choice(sight.legal_moves))
            _play(state, self.moves[-1])
            _play(twin, self.moves[-1])
        _same(sight, _look(self._replayed()), "the moves alone, played again, give another game")

    def _probe(self) -> None:
        """In one position, try what a bot might print: it is played, or refused without a trace."""
        if not self.moves:
            return
        seen = [move for move in self.chance.choices(self.moves, k=4) if move]
        del self.moves[self.chance.randrange(len(self.moves)) :]
        for move in self.game.letters or (*_STRAY_LINES, *seen):
            state = self._replayed()
            before = _look(state)
            self.moves.append(move)
            with contextlib.suppress(IllegalMove, UnreadableMove):
                state.play(move)
                before = _look(state)
            _same(before, _look(state), "play() changed the game before it refused a move")
            self.moves.pop()

    def _replayed(self) -> Game:
        """Rebuild the game from its moves alone, without asking for any position."""
        state = self.game(self.setup)
        for move in self.moves:
            _require(state.to_move is not None, "the moves alone, played again, end it sooner")
            _play(state, move)
        return state


def _play(state: Game, move: str) -> None:
    if move == FORFEIT:
        state.forfeit()
        return
    try:
        state.play(move)
    except (IllegalMove, UnreadableMove) as refusal:
        raise _Broken(f"play() refused {move!r}, which legal_moves() offered") from refusal


def _same(one: _Sight, other: _Sight, complaint: str) -> None:
    for name, mine, theirs in zip(_Sight._fields, one, other, strict=True):
        if mine != theirs:
            raise _Broken(f"{complaint}: {name} is {mine!r}, then {theirs!r}")


def _look(state: Game) -> _Sight:
    seat, seats = state.to_move, state.setup.seats
    _require(
        seat is None or (type(seat) is int and 0 <= seat < seats),
        f"to_move is {seat!r}, which is neither a seat nor None",
    )
    board, scores = _board(state), _numbers("scores", state.scores(), seats)
    ranks = _numbers("ranks", state.ranks(), seats)
    _require(
        all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks),
        f"ranks() gave {ranks}; places count from 1, and go 1, 1, 3 after a tie",
    )
    if seat is None:
        return _Sight(seat, board, scores, "", (), ranks)
    position = state.position()
    _require(
        type(position) is str and position.endswith("\n"),
        "position() must be text that ends with a newline",
    )
    return _Sight(seat, board, scores, position, _legal_moves(state), ranks)


def _board(state: Game) -> tuple[str, ...]:
    rows = _listed("board", given := state.board())
    _require(not isinstance(given, str), "board() must give a list of rows, not one string")
    _require(
        all(isinstance(row, str) and row and row.isprintable() for row in rows)
        and len(set(map(len, rows))) == 1,
        "board() must give rows of printable text, all of one length",
    )
    for symbol, cell in state.legend.items():
        if cell.seat is not None and cell.seat >= state.setup.seats:
            drawn = any(symbol in row for row in rows)
            _require(not drawn, f"board() has {symbol!r}, whose seat {cell.seat} is not playing")
    return rows


def _legal_moves(state: Game) -> tuple[str, ...]:
    moves = _listed("legal_moves", state.legal_moves())
    _require(moves, "legal_moves() is empty, but to_move is not None")
    for move in moves:
        line = type(move) is str and move and move == move.strip() and "\n" not in move
        if not line or (state.letters and move not in tuple(state.letters)):
            raise _Broken(f"legal_moves() has {move!r}, which no bot could give as its move")
    return moves


def _numbers(method: str, values: Sequence[int], seats: int) -> tuple[int, ...]:
    numbers = _listed(method, values)
    if len(numbers) != seats or any(type(number) is not int for number in numbers):
        raise _Broken(f"{method}() gave {numbers}, where each seat needs one int")
    return numbers


def _listed(method: str, values: Sequence[Item]) -> tuple[Item, ...]:
    if not isinstance(values, Sequence):
        raise _Broken(f"{method}() must give a list or a tuple, not {type(values).__name__}")
    return tuple(values)

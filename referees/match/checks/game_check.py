"""Checking that a game keeps the promises of the `Game` interface, by playing it at random."""

import contextlib
import os
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

from arena.errors import InputError, RefereeError
from arena.referees.games.base import Game, IllegalMove, Setup, UnreadableMove, is_score
from arena.referees.games.extended import (
    ExtendedGame,
    Rules,
    has_long_replies,
    has_secrets,
)
from arena.referees.games.loading import checked_game, game_folder, load_game
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import repeat_move
from arena.referees.games.options import choose_options
from arena.referees.games.simultaneous import is_mid_round
from arena.referees.players.replies import is_whole_reply
from arena.referees.records.record import MAX_TURNS
from arena.referees.records.settings import read_options

FORFEIT = ""
"""Stands for a fault among a game's moves, as in a record."""

# What bots really print in place of a move.
_STRAY_LINES = ("DEBUG", "0", "-1 -1", "999 999", "1 2 3 4 5 6 7", "a b", "1.5 2", "² ²")


def check_game(
    game: type[Game] | str | os.PathLike[str],
    *,
    games: int = 20,
    seed: int = 0,
    options: Mapping[str, object] | None = None,
) -> None:
    """Play random games, and raise ArenaError at the first thing that the game does wrong.

    `game` is a subclass of Game, a game's file or its name. It is played `games` times for each
    number of seats, on boards of several sizes, and with a fault in every third game.
    `options` are the game's own, as for `play`.

        def test_conformance():
            arena.check_game(TicTacToe)
    """
    if games < 1:
        raise InputError(f"games must be at least 1, not {games}.")
    if isinstance(game, str | os.PathLike):
        game = load_game(os.fspath(game))
    rules = checked_game(game, getattr(game, "__name__", repr(game)))
    values = choose_options(rules, read_options(rules, options or {}))
    for path in (*rules.house_bots.values(), *rules.starter_bots):
        if not (game_folder(rules) / path).exists():
            raise RefereeError(f"The game {rules.name} is faulty: {path} is not beside its file.")
    chance = random.Random(seed)
    for seats in rules.seats:
        for number, size in zip(range(games), _sizes(rules, chance), strict=False):
            setup = Setup(seats=seats, size=size, seed=chance.getrandbits(31), options=values)
            _RandomGame(rules, setup, chance).run(with_fault=number % 3 == 2)


def _sizes(game: Rules, chance: random.Random) -> Iterator[tuple[int, int] | None]:
    """The default, the smallest, then any shape. Large boards would only be slower."""
    yield game.size
    yield game.size and (game.sides[0], game.sides[0])
    while True:
        yield game.size and (chance.choice(game.sides[:12]), chance.choice(game.sides[:12]))


class _RandomGame:
    """One random game."""

    def __init__(self, game: Rules, setup: Setup, chance: random.Random) -> None:
        self.game, self.setup, self.chance = game, setup, chance
        self.moves: list[str] = []

    def run(self, *, with_fault: bool) -> None:
        try:
            with game_code(self.game.name):
                self._play_out(with_fault)
                self._probe()
        except BrokenPromise as promise:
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
        greetings = check_greetings(state, twin)
        fault_at = self.chance.randrange(2 * self.setup.seats) if with_fault else None
        offender, round_began = None, None
        while True:
            seen = observe(state)
            if round_began and is_mid_round(state):
                require_same(round_began.shared(), seen.shared(), "check_move() changed the game")
            else:
                round_began = seen
            require_same(seen, observe(twin), "two games with the same setup and moves differ")
            require_same(
                seen, observe(state), "a second look, with no move between, shows another game"
            )
            if seen.to_move is None:
                break
            greeting, greetings[seen.to_move] = greetings[seen.to_move], ""
            require(greeting or seen.position, "position() must be text that ends with a newline")
            require(seen.to_move != offender, "a seat was given a turn after its forfeit()")
            require(len(self.moves) < MAX_TURNS, f"it has not ended after {MAX_TURNS:,} turns")
            if len(self.moves) == fault_at:
                offender = seen.to_move
                self.moves.append(FORFEIT)
            else:
                self.moves.append(self.chance.choice(seen.legal_moves))
                check_lines(state, self.moves[-1])
            _play(state, self.moves[-1])
            _play(twin, self.moves[-1])
        require_same(
            seen, observe(self._replayed()), "the moves alone, played again, give another game"
        )

    def _probe(self) -> None:
        """In one position, try what a bot might print: it is played, or refused without a trace."""
        if not self.moves:
            return
        seen = [move for move in self.chance.choices(self.moves, k=4) if move]
        del self.moves[self.chance.randrange(len(self.moves)) :]
        cut_short = [move.rpartition("\n")[0] for move in seen if "\n" in move]
        for move in self.game.letters or (*_STRAY_LINES, *seen, *cut_short):
            state = self._replayed()
            before = observe(state)
            self.moves.append(move)
            is_whole_reply(state, move.split("\n"))
            with contextlib.suppress(IllegalMove, UnreadableMove):
                state.play(move)
                before = observe(state)
            require_same(before, observe(state), "play() changed the game before it refused a move")
            self.moves.pop()

    def _replayed(self) -> ExtendedGame:
        """Rebuild the game from its moves alone, without asking for any position."""
        state = self.game(self.setup)
        for move in self.moves:
            require(state.to_move is not None, "the moves alone, played again, end it sooner")
            _play(state, move)
        return state


def _play(state: ExtendedGame, move: str) -> None:
    try:
        repeat_move(state, move)
    except (IllegalMove, UnreadableMove) as refusal:
        raise BrokenPromise(f"play() refused {move!r}, which legal_moves() offered") from refusal


Item = TypeVar("Item")


class BrokenPromise(RefereeError):
    """A promise that the game didn't keep."""


class Observation(NamedTuple):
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
        raise BrokenPromise(promise)


def require_same(one: Observation, other: Observation, complaint: str) -> None:
    for name, mine, theirs in zip(Observation._fields, one, other, strict=True):
        if mine != theirs:
            raise BrokenPromise(f"{complaint}: {name} is {mine!r}, then {theirs!r}")


def observe(state: ExtendedGame) -> Observation:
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
        return Observation(seat, board, views, scores, "", (), ranks, closings)
    position = _text("position", state.position())
    return Observation(seat, board, views, scores, position, _legal_moves(state), ranks, ())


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
            raise BrokenPromise(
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
            raise BrokenPromise(f"legal_moves() has {move!r}, which no bot could give as its move")
    return moves


def _scores(state: ExtendedGame) -> tuple[float, ...]:
    scores = _listed("scores", state.scores())
    if len(scores) != state.setup.seats or not all(map(is_score, scores)):
        raise BrokenPromise(
            f"scores() gave {scores}, where each seat needs one int or finite float"
        )
    return scores


def _ranks(state: ExtendedGame) -> tuple[int, ...]:
    ranks = _listed("ranks", state.ranks())
    if len(ranks) != state.setup.seats or any(type(rank) is not int for rank in ranks):
        raise BrokenPromise(f"ranks() gave {ranks}, where each seat needs one int")
    require(
        all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks),
        f"ranks() gave {ranks}; places count from 1, and go 1, 1, 3 after a tie",
    )
    return ranks


def _listed(method: str, values: Sequence[Item]) -> tuple[Item, ...]:
    if not isinstance(values, Sequence):
        raise BrokenPromise(f"{method}() must give a list or a tuple, not {type(values).__name__}")
    return tuple(values)

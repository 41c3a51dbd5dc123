"""Checking that a game keeps the promises of the `Game` interface, by playing it at random."""

import contextlib
import os
import random
from collections.abc import Iterator, Mapping

from arena.errors import InputError, RefereeError
from arena.referees.games.base import Game, IllegalMove, Setup, UnreadableMove
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.games.loading import checked_game, game_code, game_folder, load_game
from arena.referees.games.moves import repeat_move
from arena.referees.games.options import choose_options
from arena.referees.games.simultaneous import is_mid_round
from arena.referees.match.checks.game_sight import (
    Broken,
    check_greetings,
    check_lines,
    look,
    require,
    require_same,
)
from arena.referees.players.replies import is_whole_reply
from arena.referees.records.game_options import read_options
from arena.referees.records.record import MAX_TURNS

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
            _Trial(rules, setup, chance).run(with_fault=number % 3 == 2)


def _sizes(game: Rules, chance: random.Random) -> Iterator[tuple[int, int] | None]:
    """The default, the smallest, then any shape. Large boards would only be slower."""
    yield game.size
    yield game.size and (game.sides[0], game.sides[0])
    while True:
        yield game.size and (chance.choice(game.sides[:12]), chance.choice(game.sides[:12]))


class _Trial:
    """One random game."""

    def __init__(self, game: Rules, setup: Setup, chance: random.Random) -> None:
        self.game, self.setup, self.chance = game, setup, chance
        self.moves: list[str] = []

    def run(self, *, with_fault: bool) -> None:
        try:
            with game_code(self.game.name):
                self._play_out(with_fault)
                self._probe()
        except Broken as promise:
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
            sight = look(state)
            if round_began and is_mid_round(state):
                require_same(round_began.shared(), sight.shared(), "check_move() changed the game")
            else:
                round_began = sight
            require_same(sight, look(twin), "two games with the same setup and moves differ")
            require_same(
                sight, look(state), "a second look, with no move between, shows another game"
            )
            if sight.to_move is None:
                break
            greeting, greetings[sight.to_move] = greetings[sight.to_move], ""
            require(greeting or sight.position, "position() must be text that ends with a newline")
            require(sight.to_move != offender, "a seat was given a turn after its forfeit()")
            require(len(self.moves) < MAX_TURNS, f"it has not ended after {MAX_TURNS:,} turns")
            if len(self.moves) == fault_at:
                offender = sight.to_move
                self.moves.append(FORFEIT)
            else:
                self.moves.append(self.chance.choice(sight.legal_moves))
                check_lines(state, self.moves[-1])
            _play(state, self.moves[-1])
            _play(twin, self.moves[-1])
        require_same(
            sight, look(self._replayed()), "the moves alone, played again, give another game"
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
            before = look(state)
            self.moves.append(move)
            is_whole_reply(state, move.split("\n"))
            with contextlib.suppress(IllegalMove, UnreadableMove):
                state.play(move)
                before = look(state)
            require_same(before, look(state), "play() changed the game before it refused a move")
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
        raise Broken(f"play() refused {move!r}, which legal_moves() offered") from refusal

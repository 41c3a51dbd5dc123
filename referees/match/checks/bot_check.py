"""Is a bot fit to enter? It plays from each seat and from a random opening, until its first fault.

So that a bot that thinks long is checked quickly, a game stops once it has taken `MOST_SECONDS`
seconds of the bot's time. `arena check` plays the first to its end even so.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from msgspec.structs import replace

from arena.errors import InputError, RefereeError
from arena.messages import msg
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.games.loading import BUILT_IN
from arena.referees.games.mistakes import game_code
from arena.referees.games.moves import random_move
from arena.referees.match.determinism import timeline_of
from arena.referees.match.loop import Match, Player
from arena.referees.match.opening import has_legal_moves, suits_openings
from arena.referees.match.play import play_game
from arena.referees.players.bot import Bot
from arena.referees.players.fault_messages import OUT_OF_STEP
from arena.referees.process.backend import Backend
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import Built
from arena.referees.programs.finding.find import bundled_program
from arena.referees.records.faults import Fault
from arena.referees.records.record import Participant, Record
from arena.referees.records.settings import Settings, choose_settings, derive_seed
from arena.referees.records.timeline import Timeline

MOST_SECONDS = 3.0
LEAST_MOVES = 3
OPENING = 4
OPPONENT = "greedy"


class CheckGame(NamedTuple):
    """One game of the check."""

    seat: int
    record: Record
    timeline: Timeline
    tests_opening: bool

    @property
    def player(self) -> Participant:
        return self.record.players[self.seat]

    @property
    def fault(self) -> Fault | None:
        return self.record.faults[self.seat]

    @property
    def out_of_step(self) -> bool:
        return OUT_OF_STEP in self.player.warning_texts

    @property
    def finished(self) -> bool:
        return self.timeline.frames[-1].to_move is None

    @property
    def answered(self) -> list[int]:
        """The turns in which the bot gave a move."""
        return [turn for turn in self.record.asked(self.seat) if self.record.moves[turn - 1]]


def play_trials(
    game: Rules,
    settings: Settings,
    bot: Built,
    backend: Backend,
    on_slow: Callable[[], None] | None,
    *,
    try_opening: bool = True,
    seats: int | None = None,
) -> Iterator[CheckGame]:
    """With `on_slow` the first game is whole, and that is called if it will take a while.

    Without `try_opening`, no opening is played but the one that the settings ask for. With `seats`,
    every game has that many players.
    """
    runner = _CheckGames(game, bot, backend, seats)
    first = runner.play(settings, 0, on_slow)
    if not first.record.asked(first.seat):
        raise InputError(msg("The game ends before the bot gets a turn: give a shorter --opening."))
    yield first
    # The opening is short enough to leave the bot something to play in a game of few moves.
    opening = settings.opening or max(1, min(OPENING, len(first.answered) // 3))
    plan = [(seat, settings.opening, False) for seat in range(1, seats or max(game.seats))]
    if settings.opening or (try_opening and suits_openings(game, settings)):
        plan.append((0, opening, True))
    latest = first
    for number, (seat, moves, tests_opening) in enumerate(plan):
        if latest.fault or latest.out_of_step:
            return
        later = replace(settings, seed=derive_seed(settings.seed, number), opening=moves)
        latest = runner.play(later, seat)._replace(tests_opening=tests_opening)
        yield latest


def play_short_trial(game: Rules, settings: Settings, bot: Built, backend: Backend) -> CheckGame:
    return _CheckGames(game, bot, backend).play(settings, 0)


class _CheckGames:
    def __init__(self, game: Rules, bot: Built, backend: Backend, seats: int | None = None) -> None:
        self._game, self._bot, self._backend, self._seats = game, bot, backend, seats
        program = bundled_program(OPPONENT, game.name) if game in BUILT_IN.values() else None
        self._opponent_bot = program and build(program, backend)

    def play(
        self, settings: Settings, seat: int, on_slow: Callable[[], None] | None = None
    ) -> CheckGame:
        game = self._game
        seats = self._seats or min(number for number in game.seats if number > seat)
        players: list[Player] = []
        with ExitStack() as stack:
            for at in range(seats):
                if at == seat:
                    players.append(Bot(self._bot, game, settings, at, self._backend))
                else:
                    players.append(self._opponent(settings, seats, at, lambda: match.state))
                stack.callback(players[-1].close)
            match = Match(game, settings, players)
            record = play_game(match, lambda match: self._run(match, seat, on_slow))
            if not (record.faults[seat] or has_legal_moves(game, settings)):
                seat = next((at for at, fault in enumerate(record.faults) if fault), seat)
            return CheckGame(seat, record, timeline_of(match), tests_opening=False)

    def _opponent(
        self, settings: Settings, seats: int, seat: int, state: Callable[[], ExtendedGame]
    ) -> Player:
        if not has_legal_moves(self._game, settings):  # The bot itself is the only one at hand.
            return Bot(self._bot, self._game, settings, seat, self._backend)
        if not self._opponent_bot:
            return _RandomMover(state, derive_seed(settings.seed, seat))
        # The limits are for the bot that is being checked.
        lenient = choose_settings(self._game, seats, seed=settings.seed, time=60)
        return Bot(self._opponent_bot, self._game, lenient, seat, self._backend)

    def _run(self, match: Match, seat: int, on_slow: Callable[[], None] | None) -> None:
        spent, moves, warned = 0.0, -match.settings.opening, False
        for turn in match:
            if turn.fault and turn.seat != seat and has_legal_moves(match.game, match.settings):
                raise RefereeError(f"The check's own opponent failed: {turn.fault.what}")
            if turn.fault:
                return
            if turn.seat == seat:
                spent, moves = spent + turn.seconds, moves + 1
            if spent > MOST_SECONDS and moves >= LEAST_MOVES and not warned:
                if not on_slow:
                    return
                warned = True
                on_slow()


class _RandomMover:
    """The opponent in a game that has no bundled bots."""

    def __init__(self, state: Callable[[], ExtendedGame], seed: int) -> None:
        self._state, self._chance = state, random.Random(seed)

    def ask(self, position: str) -> tuple[str, float, str]:
        state = self._state()
        with game_code(state.name):
            return random_move(state, self._chance), 0.0, ""

    def describe(self) -> Participant:
        return Participant(name="random moves")

    def close(self) -> None:
        pass

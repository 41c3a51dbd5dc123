"""The one loop that plays a game, a turn at a time. It knows no particular game or player."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Protocol, Self, runtime_checkable

from msgspec.structs import replace

from arena.errors import ArenaError, RefereeError
from arena.messages import msg, text_of, translatable
from arena.referees.games.base import IllegalMove, UnreadableMove, is_score
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.games.loading import game_file, game_version
from arena.referees.games.mistakes import game_code, game_failure
from arena.referees.games.moves import random_move, repeat_move
from arena.referees.games.refereed import RefereedGame, following
from arena.referees.players.fault_messages import make_fault
from arena.referees.records.faults import Cause, Fault, Forfeit
from arena.referees.records.record import MAX_TURNS, Participant, Record, Turn
from arena.referees.records.settings import Settings, derive_seed

MAX_QUOTED = 200
"""The most of a refused move that a fault quotes."""


class Player(Protocol):
    """Whatever answers a position: a process, a person or a recording."""

    def ask(self, position: str) -> tuple[str, float, str]:
        """The move, the seconds charged and the turn's log. Raises Forfeit for a fault."""

    def describe(self) -> Participant: ...

    def close(self) -> None:
        """Release everything. May be called more than once."""


@runtime_checkable
class Follower(Protocol):
    """A player that needs more of the game than its positions."""

    def follow(self, state: ExtendedGame, greeting: str) -> None:
        """Called before its first turn. `state` is the game itself, to read when it is asked."""

    def tell(self, closing: str) -> str:
        """Pass on the closing message, and return what was logged in answer."""


@runtime_checkable
class Restartable(Protocol):
    """A player that can be started again, to test a doubtful timeout or to explain a crash."""

    def ask_again(
        self, position: str, earlier: Callable[[], Iterable[ExtendedGame]]
    ) -> tuple[str, float, str] | None:
        """As `ask`, after a new start that goes through its `earlier` turns. None if that fails."""

    def with_error_line(
        self, fault: Fault, position: str, earlier: Callable[[], Iterable[ExtendedGame]]
    ) -> Fault: ...


class Match:
    """A game in progress. Use it in a `with` block, which closes the players and any referee.

    `history` is turns already played, from which it goes on.
    """

    def __init__(
        self,
        game: Rules,
        settings: Settings,
        players: Sequence[Player],
        history: Iterable[Turn] = (),
    ) -> None:
        self.game, self.settings, self.players = game, settings, players
        with game_code(game.name):
            self.state = settings.first_state(game, len(players))
            self.refereed = self.state if isinstance(self.state, RefereedGame) else None
            beginning = (
                settings.new_game(self._again(), len(players)) if settings.start else self.state
            )
            self._greetings = [beginning.greeting_for(seat) for seat in range(len(players))]
        for player, greeting in zip(players, self._greetings, strict=True):
            self._check_message("greeting_for", greeting)
            if isinstance(player, Follower):
                player.follow(self.state, greeting)
        self._tells_times = settings.control.by_referee
        self._opening_left = [settings.opening] * len(players)
        self._chance = random.Random(derive_seed(settings.seed, "opening"))
        self._faults: list[Fault | None] = [None] * len(players)
        self._seats: list[int] = []
        self._moves: list[str] = []
        self._seconds: list[float] = []
        self._logs: dict[int, str] = {}
        for turn in history:
            if self._opening_left[turn.seat]:
                self._draw(turn.seat)  # Drawing again keeps the rest of the opening the same.
            self._play(turn.seat, turn.move, turn.seconds, turn.log, turn.fault)
        self._resumed_at = len(self._moves)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with ExitStack() as stack:
            if self.refereed:
                stack.callback(self.refereed.close)
            for player in self.players:
                stack.callback(player.close)

    def __iter__(self) -> Iterator[Turn]:
        while not self.over:
            yield self.step()

    @property
    def over(self) -> bool:
        return self.state.to_move is None

    def step(self) -> Turn:
        """Play one turn. Between steps the bots are paused, and no clock runs."""
        self._advance()
        if self.over:
            self._say_closing()
        number, seat, move = len(self._moves), self._seats[-1], self._moves[-1]
        fault = self._faults[seat]
        fault = fault if fault and fault.turn == number else None
        return Turn(number, seat, move, self._seconds[-1], self._logs.get(number, ""), fault)

    def run(self) -> Record:
        """Play to the end."""
        if not self.over:
            while self.state.to_move is not None:
                self._advance()
            self._say_closing()
        return self.record()

    def record(self) -> Record:
        """The game so far."""
        with game_code(self.game.name):
            scores, ranks = tuple(self.state.scores()), tuple(self.state.ranks())
        if len(scores) != len(self.players) or not all(map(is_score, scores)):
            raise self._broken(
                translatable(
                    "The game {game} gave {scores} where each seat needs one finite int or float."
                ),
                scores=scores,
            )
        if len(ranks) != len(self.players) or any(type(rank) is not int for rank in ranks):
            raise self._broken(
                translatable(
                    "The game {game} gave {ranks} where each seat needs one whole number."
                ),
                ranks=ranks,
            )
        transcript = self.refereed.transcript if self.refereed else None
        return Record(
            game=self.game.name,
            game_version=game_version(self.game),
            game_file=str(game_file(self.game) or ""),
            settings=self.settings,
            players=tuple(player.describe() for player in self.players),
            scores=scores,
            ranks=ranks,
            faults=tuple(self._faults),
            seats=tuple(self._seats),
            moves=tuple(self._moves),
            micros=tuple([int(seconds * 1e6) for seconds in self._seconds]),
            logs=dict(self._logs),
            transcript=transcript and replace(transcript, steps=list(transcript.steps)),
        )

    def _advance(self) -> None:
        state, players = self.state, self.players
        seat = state.to_move
        if type(seat) is not int or not 0 <= seat < len(players) or self._faults[seat]:
            raise self._broken(
                translatable(
                    "The game {game} gave the turn to {seat!r}, which is not a seat still in play."
                ),
                seat=seat,
            )
        if len(self._moves) >= MAX_TURNS:
            raise self._broken(
                translatable("The game {game} has not ended after {turns:,} turns."),
                turns=MAX_TURNS,
            )
        if self._opening_left[seat]:
            self._play(seat, self._draw(seat), 0.0, "")
            if fault := self._faults[seat]:
                raise self._broken(
                    translatable("The game {game} refused one of its own legal_moves(): {move!r}."),
                    move=fault.printed,
                )
            return
        try:
            position = state.position()
        except (Exception, SystemExit) as error:
            raise game_failure(self.game.name, error) from error
        if type(position) is not str or position[-1:] != "\n":
            self._check_odd_position(seat, position)
        try:
            move, seconds, log = players[seat].ask(position)
        except Forfeit as forfeit:
            self._confirm(seat, position, forfeit)
        else:
            self._play(seat, move, seconds, log)

    def _confirm(self, seat: int, position: str, forfeit: Forfeit) -> None:
        """Play a forfeited turn. A doubtful timeout counts only if it happens again."""
        player, fault = self.players[seat], forfeit.fault
        if isinstance(player, Restartable):
            earlier = partial(self._answered_turns, seat)
            if forfeit.doubtful and (answer := player.ask_again(position, earlier)):
                self._play(seat, *answer)
                return
            fault = player.with_error_line(fault, position, earlier)
        self._play(seat, "", forfeit.seconds, forfeit.log, fault)

    def _answered_turns(self, seat: int) -> Iterator[ExtendedGame]:
        """One copy of the game, before each turn that this seat's player has answered."""
        own = [index for index, mover in enumerate(self._seats) if mover == seat]
        asked = {index for index in own[self.settings.opening :] if index >= self._resumed_at}
        with game_code(self.game.name):
            state = self.settings.first_state(self._again(), len(self.players))
            for index, move in enumerate(self._moves):
                if index in asked:
                    yield state
                repeat_move(state, move)

    def _again(self) -> Rules:
        """The rules for going through this game again. A referee isn't asked twice."""
        return following(self.game, self.refereed.transcript) if self.refereed else self.game

    def _check_odd_position(self, seat: int, position: object) -> None:
        """A seat's first position may be empty, if its greeting gives it something to read."""
        if self.refereed:  # It may ask for a seat's reply in parts.
            return
        if position != "" or not self._greetings[seat] or seat in self._seats:
            raise self._broken(
                translatable(
                    "The game {game} gave a position that is not text with a newline at its end."
                )
            )

    def _check_message(self, method: str, text: object) -> None:
        if type(text) is not str or text[-1:] not in ("", "\n"):
            raise self._broken(
                translatable(
                    "The game {game} gave no text with a newline at its end from {method}()."
                ),
                method=method,
            )

    def _say_closing(self) -> None:
        """What a bot logs in answer is added to its last turn."""
        for seat, player in enumerate(self.players):
            with game_code(self.game.name):
                closing = "" if self._faults[seat] else self.state.closing_for(seat)
            self._check_message("closing_for", closing)
            if closing and isinstance(player, Follower) and (log := player.tell(closing)):
                last = len(self._seats) - self._seats[::-1].index(seat)
                self._logs[last] = self._logs.get(last, "") + log

    def _draw(self, seat: int) -> str:
        self._opening_left[seat] -= 1
        with game_code(self.game.name):
            return random_move(self.state, self._chance)

    def _play(
        self, seat: int, move: str, seconds: float, log: str, fault: Fault | None = None
    ) -> None:
        refereed = self.refereed
        if self._tells_times and refereed:
            excused = 0.0 if seat in self._seats else self.settings.startup
            refereed.answer_ms = max(0, int(1000 * (seconds - excused)))
        if not fault:
            try:
                self.state.play(move)
            except (IllegalMove, UnreadableMove) as refusal:
                fault = refused(move, refusal, log)
            except ArenaError:
                raise
            except (Exception, SystemExit) as error:
                raise game_failure(self.game.name, error) from error
        if fault:
            move = ""
            self._faults[seat] = replace(fault, turn=len(self._moves) + 1)
            self.players[seat].close()
            with game_code(self.game.name):
                self.state.forfeit()
        self._seats.append(seat)
        self._moves.append(move)
        self._seconds.append(seconds)
        if log:
            self._logs[len(self._moves)] = log
        if refereed and refereed.refused:
            self._note_refusals(refereed)

    def _note_refusals(self, game: RefereedGame) -> None:
        """Make a fault of the last move of each seat that the referee has put out."""
        for seat, reason in game.refused.items():
            if self._faults[seat] or seat not in self._seats:
                continue
            turn = len(self._seats) - self._seats[::-1].index(seat)
            log = self._logs.get(turn, "")
            fault = refused(self._moves[turn - 1], IllegalMove(reason), log)
            # The SDK lets a bot be a little late twice, and puts it out the third time.
            if self._tells_times and re.search(
                r"(?i)\btime ?out", reason.replace(fault.printed, "")
            ):
                fault = replace(make_fault(Cause.OFTEN_LATE), stderr=fault.stderr)
            self._faults[seat] = replace(fault, turn=turn)
            self.players[seat].close()

    def _broken(self, message: str, **fields: object) -> RefereeError:
        game = game_file(self.game) or self.game.name
        return RefereeError(msg(message, game=game, **fields))


def refused(move: str, refusal: IllegalMove | UnreadableMove, log: str) -> Fault:
    """The fault for a move that the game would not play."""
    cause = Cause.ILLEGAL_MOVE if isinstance(refusal, IllegalMove) else Cause.UNREADABLE_MOVE
    quoted = move if len(move) <= MAX_QUOTED else f"{move[:MAX_QUOTED]}..."
    fault = make_fault(cause, move=quoted, reason=text_of(refusal))
    return replace(fault, printed=quoted, stderr=log[-2000:])

"""Games that a person plays by hand against a house bot. They live in memory, and never count."""

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText, msg
from arena.referees.games.extended import ExtendedGame
from arena.referees.games.mistakes import game_code
from arena.referees.match.by_hand import refusal, tidy_move
from arena.referees.match.loop import Match, Player
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.program import Program
from arena.referees.records.record import Participant
from arena.tournaments.contest.access import NotFound, Refusal, TooOften, Who
from arena.tournaments.contest.hourly_counts import HourlyCounts
from arena.tournaments.league.settings import Config

MOST_GAMES = 40
"""In progress at once, since each keeps its bots' processes."""
GAMES_AN_HOUR = 120
"""New games for one person."""
IDLE_SECONDS = 600
"""A game that has had no move for this long gives way to a new one."""
MOVE_MS = 100
"""The most that a house bot is told it may think."""
ANSWER_SECONDS = 1.0
"""How long the bots may play on before the person is shown the board again."""


class View(NamedTuple):
    """All that the person is shown."""

    seat: int
    names: Sequence[str]
    scores: Sequence[float]
    ranks: Sequence[int]
    turns: int
    board: Sequence[str]
    before: Sequence[str]
    """The board that they were shown last."""
    over: bool
    asked: bool
    """Whether it is their turn."""
    greeting: str
    position: str
    """What a bot in this seat would be sent now: its position, or the closing message."""
    moves: Sequence[str]
    refusal: AnyText
    """Why the rules refused their last move, if they did."""
    refused_move: str


class _Person:
    """The match is stepped for this player only once its move is known."""

    def __init__(self, name: str) -> None:
        self.name, self.move = name, ""
        self.greeting = self.closing = ""

    def follow(self, state: ExtendedGame, greeting: str) -> None:
        self.greeting = greeting

    def tell(self, closing: str) -> str:
        self.closing = closing
        return ""

    def ask(self, position: str) -> tuple[str, float, str]:
        return self.move, 0.0, ""

    def describe(self) -> Participant:
        return Participant(name=self.name)

    def close(self) -> None:
        pass


class _HandGame:
    def __init__(self, match: Match, person: _Person, seat: int) -> None:
        self._match, self._person, self._seat = match, person, seat
        self.moved_at = time.monotonic()
        self.view = self._look((), "", "")

    def play(self, move: str) -> None:
        """Make the person's move, if it is their turn, and let the bots answer."""
        match = self._match
        refused: AnyText = ""
        if move and match.state.to_move == self._seat and not (refused := refusal(match, move)):
            self._person.move = move
            match.step()
        self.moved_at = time.monotonic()
        until = self.moved_at + ANSWER_SECONDS
        while match.state.to_move not in (None, self._seat) and time.monotonic() < until:
            match.step()
        self.view = self._look(self.view.board, move, refused)
        if match.over:
            self.close()

    def close(self) -> None:
        for player in self._match.players:
            player.close()

    def _look(self, before: Sequence[str], move: str, refused: AnyText) -> View:
        state, record = self._match.state, self._match.record()
        asked = state.to_move == self._seat
        with game_code(state.name):
            return View(
                seat=self._seat,
                names=[player.name for player in record.players],
                scores=record.scores,
                ranks=record.ranks,
                turns=record.turns,
                board=tuple(state.board_seen_by(self._seat)),
                before=before,
                over=self._match.over,
                asked=asked,
                greeting=self._person.greeting,
                position=state.position() if asked else self._person.closing,
                moves=tuple(state.legal_moves()) if asked else (),
                refusal=refused,
                refused_move=move if refused else "",
            )


class HandGames:
    """A game for each person. One bot thinks at a time, so together they take one core at most."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._games: dict[Who, _HandGame] = {}
        self._starts = HourlyCounts()
        self._lock = threading.Lock()

    def view(self, who: Who) -> View | None:
        return game.view if (game := self._games.get(who)) else None

    def start(self, who: Who, config: Config, opponent: Program, seat: int) -> None:
        """Begin a game, in place of this person's last. The opponent takes every other seat."""
        if not 0 <= seat < config.seats:
            raise Refusal(msg("This game has no seat {seat}.", seat=seat))
        with self._playing(who):
            self._admit(who)
            person = _Person(who.name)
            self._games[who] = _HandGame(self._match(config, opponent, person, seat), person, seat)
            self._games[who].play("")

    def play(self, who: Who, move: str) -> None:
        """With no move, the bots play on."""
        with self._playing(who):
            if who not in self._games:
                raise NotFound(msg("This game has ended. Start a new one."))
            self._games[who].play(tidy_move(move))

    def end(self, who: Who) -> None:
        with self._lock:
            self._end(who)

    def close(self) -> None:
        with self._lock:
            for who in list(self._games):
                self._end(who)

    @contextmanager
    def _playing(self, who: Who) -> Iterator[None]:
        """A game in which arena or the rules have failed can't go on."""
        with self._lock:
            try:
                yield
            except Refusal:
                raise
            except Exception:
                self._end(who)
                raise

    def _admit(self, who: Who) -> None:
        if wait := self._starts.seconds_to_wait(who, GAMES_AN_HOUR):
            message = msg("You may start {most} games by hand in an hour.", most=GAMES_AN_HOUR)
            raise TooOften(message, wait)
        now = time.monotonic()
        for other, game in list(self._games.items()):
            if other == who or now - game.moved_at > IDLE_SECONDS:
                self._end(other)
        if sum(not game.view.over for game in self._games.values()) >= MOST_GAMES:
            raise TooOften(msg("Too many people are playing by hand. Try again in a minute."), 60)
        self._starts.count(who)

    def _end(self, who: Who) -> None:
        if game := self._games.pop(who, None):
            game.close()

    def _match(self, config: Config, opponent: Program, person: _Person, seat: int) -> Match:
        game, league = config.game, config.settings
        # The seed is new, so that nobody rehearses a league game. The clock is lenient, so that
        # a busy server doesn't make the bot forfeit.
        seed = secrets.randbelow(10**9)
        settings = replace(league, seed=seed, time="10", opening=0, size=config.sizes[0])
        built = build_for(settings, opponent, self._backend)
        move_ms = min(MOVE_MS, league.move_ms(game))
        with ExitStack() as on_failure:

            def bot(at: int) -> Bot:
                made = Bot(built, game, settings, at, self._backend, move_ms=move_ms)
                return on_failure.enter_context(closing(made))

            players: list[Player] = [
                person if at == seat else bot(at) for at in range(config.seats)
            ]
            match = Match(game, settings, players)
            on_failure.pop_all()
        return match

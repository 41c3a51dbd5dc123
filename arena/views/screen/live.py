"""The live board, which follows a match that is played on another thread."""

import math
import time
from collections import deque

from rich.console import Console
from rich.live import Live

from arena.referees.games.base import PLAIN_TEXT
from arena.referees.games.mistakes import game_code
from arena.translation import tr, worded
from arena.views.colours import seat_colour
from arena.views.screen import panels
from arena.views.screen.board import Painter, cell_width
from arena.views.screen.chart import Chart
from arena.views.screen.human import ARROWS, QUIT, Human, besides_the_board
from arena.views.screen.keys import latin
from arena.views.screen.lines import (
    ALARM,
    Line,
    fit,
    has_shades,
    hints,
    padded,
    renderable,
    span,
    spread,
    width_of,
    wrap,
)
from arena.views.screen.match_thread import MatchThread
from arena.views.screen.terminal import Keyboard, has_keyboard
from arena.views.text import one_line, score_text, time_text
from arena.views.turn_index import before

FRAME_SECONDS = 0.04
STALE_KEY_SECONDS = 1.0
"""An arrow held down while a bot thinks must not be played for many turns afterwards."""


def watch(
    thread: MatchThread, people: dict[int, Human], console: Console, delay: float | None
) -> None:
    """Show a match until its last turn. `people` are the seats that take keys."""
    with Keyboard() as keyboard, Live(console=console, screen=True, auto_refresh=False) as live:
        board = LiveBoard(thread, people, delay, shades=has_shades(console))
        thread.play_until(math.inf)
        drawn: list[Line] = []
        while not board.finished:
            with thread.between_turns():
                began = time.monotonic()
                board.advance()
                if (lines := board.draw(*console.size)) != drawn:
                    live.update(renderable(drawn := lines, console), refresh=True)
                drawing = time.monotonic() - began
            # However slow the terminal, most of the time is left to the match.
            board.press(keyboard.read(min(0.25, max(FRAME_SECONDS, 4 * drawing))))


class LiveBoard:
    def __init__(
        self, thread: MatchThread, people: dict[int, Human], delay: float | None, *, shades: bool
    ) -> None:
        self.thread, self.index, self.match = thread, thread.index, thread.match
        self.painter = Painter(self.match.game.legend, shades=shades)
        self.number = self.index.turns
        self._people, self._quit = people, False
        self.index.seen_by = min(people, default=None)
        self._pace = Pace(delay, self.number)
        self._may_skip = has_keyboard() and not people
        self._keys: deque[tuple[float, str]] = deque()
        self._now = time.monotonic()
        self._cell_width = 0

    @property
    def finished(self) -> bool:
        quit = self._quit or any(human.quit for human in self._people.values())
        return quit or self.index.frames[self.number].to_move is None

    def advance(self) -> None:
        asked = self._asked()  # first, so that the index holds every turn before this one
        self.thread.catch_up()
        was, self._now = self._now, time.monotonic()
        self.number = self._pace.advance(self._now - was, self.index.turns)
        if asked:
            self.number = self._pace.skip_to(self.index.turns)
            self.index.seen_by = self._seat_of(asked)
        # A move is shown only once its whole round has been answered.
        self.number = self.index.timeline.settled(self.number)

    def press(self, keys: list[str]) -> None:
        if not self._people:
            if "enter" in keys:
                self._pace.delay = 0
            return
        letters = self.match.game.letters
        if letters and QUIT not in letters.lower():
            self._quit |= QUIT in [latin(key).lower() for key in keys]
        self._keys.extend((time.monotonic(), key) for key in keys)
        while self._keys and (human := self._asked()):
            pressed, key = self._keys.popleft()
            if not letters or time.monotonic() - pressed < STALE_KEY_SECONDS:
                human.press(key, self.match)

    def draw(self, width: int, height: int) -> list[Line]:
        index, number = self.index, self.number
        room, below = panels.share_height(height, len(index.board(0)))
        board = self._board(panels.board_width(width), room)
        chart = Chart(index, number, width, shades=self.painter.shades)
        lines = [
            panels.title(index, [span(tr("turn {number:,}", number=number) + " ", "bold")], width),
            [],
            *panels.board_with_panel(board, lambda side: self._cards(side, room), width, room),
            *chart.draw(number, below),
            self._footer(width),
        ]
        return [fit(line, width) for line in lines]

    def _asked(self) -> Human | None:
        return next((human for human in self._people.values() if human.waiting), None)

    def _seat_of(self, human: Human) -> int:
        return next(seat for seat, one in self._people.items() if one is human)

    def _board(self, width: int, height: int) -> list[Line]:
        index, number = self.index, self.number
        # Each seat's marks stay until it moves again, or they would only flicker.
        latest = (index.latest(seat, number) for seat in range(len(index.names)))
        marks = [mark for turn in latest for mark in index.log(turn).marks]
        seat = index.seen_by
        focus = None if seat is None else panels.seat_location(index, number, seat)
        self._cell_width = cell_width(index.board(number), width, height)
        return self.painter.draw(panels.scene(index, number, marks), width, height, focus)

    def _cards(self, width: int, height: int) -> list[Line]:
        seats = len(self.index.names)
        each = max(1, height // seats)
        lines: list[Line] = []
        for seat in range(seats):
            notes = self._sent if seat in self._people else self._log
            card = [
                panels.player(self.index, self.painter, seat, self.number, width - 1),
                self._clock(seat, width - 1),
                *notes(seat, width - 1, each - (3 if each > 4 else 2)),
            ]
            lines += padded(card, each)
        return lines

    def _clock(self, seat: int, width: int) -> Line:
        index, number, control = self.index, self.number, self.match.settings.control
        turn, thinking = index.latest(seat, number), self._thinking(seat)
        line = panels.outcome(index, turn) if turn else []
        if seat in self._people:
            return [span("  "), *line]
        if thinking:
            line = [
                span(
                    tr("thinking {thinking:.1f} s", thinking=thinking),
                    f"italic {seat_colour(seat)}",
                )
            ]
        if control.moves > 1:
            left = index.allowed(seat, number) - thinking
            clock = " " + tr("{seconds:.1f} s left", seconds=max(0, left))
        else:
            clock = " " + tr("{seconds:.1f} s used", seconds=index.spent(seat, number) + thinking)
        took = f" {time_text(turn.seconds)}" if turn and not thinking else ""
        if 2 + width_of(line) + len(took + clock) <= width:  # a time cut short would mislead
            line.append(span(took, "dim"))
        return spread([span("  "), *line], [span(clock, "dim")], width)

    def _thinking(self, seat: int) -> float:
        """For how long the seat has been thinking about the board on show, if noticeably."""
        seconds = self.thread.thinking or 0.0
        played = self.index.timeline.turns
        on_show = self.number == self.index.timeline.settled(played)
        mine = self.index.frames[played].to_move == seat
        return seconds if on_show and mine and seconds > panels.NOTICEABLE else 0.0

    def _log(self, seat: int, width: int, height: int) -> list[Line]:
        """The seat's latest lines, with those of earlier turns dimmed."""
        lines: list[Line] = []
        number: int | None = self.number + 1
        for age in range(height):
            number = before(self.index.logged[seat], number or 0)
            if not number or len(lines) >= height:
                break
            text, marks, plots = self.index.log(self.index.frames[number].turn)
            # A bot that only plots has those numbers for its log.
            text = text or "  ".join(f"{name} {value:.6g}" for name, value in plots.items())
            if not age:  # A label that a cell has no room for is read here.
                long = (mark for mark in marks if len(mark.label) > self._cell_width)
                labels = "  ".join(f"({m.row}, {m.column}) {one_line(m.label)}" for m in long)
                text = f"{text.rstrip()}\n{labels}".lstrip("\n")
            tail = wrap(text[-height * width :].rstrip(), width - 4)
            lines[:0] = [[span("  │ ", "dim"), span(t, "dim" if age else "none")] for t in tail]
        return lines[-height:] if lines else []

    def _sent(self, seat: int, width: int, height: int) -> list[Line]:
        """What a bot in this seat would be told, and the board doesn't show."""
        human = self._people[seat]
        # While another person is asked, it may be a secret from them.
        if self.index.hides(seat) or self._asked() not in (None, human):
            return []
        told = human.greeting.splitlines()
        if self.match.game.legend is not PLAIN_TEXT or self.match.refereed:
            told += besides_the_board(human.position, self.index.board(self.number))
        elif human.waiting:  # The board is the observation already.
            told.append("  ".join(self.match.state.legal_moves()))
        label = "  " + tr("sent:") + " "
        rows = wrap("\n".join(told), width - len(label))[: max(0, height)]
        return [
            [span(" " * len(label) if n else label, "dim"), span(row)] for n, row in enumerate(rows)
        ]

    def _last_capture(self) -> Line:
        turn = self.index.frames[before(self.index.captures, self.number + 1) or 0].turn
        if not turn:
            return []
        return [
            span(tr("last capture") + " ", "dim"),
            self.painter.swatch(turn.seat),
            span(f" {score_text(self.index.gain(turn), '+')}", f"bold {seat_colour(turn.seat)}"),
            span(" " + tr("at turn {number:,}", number=turn.number) + " ", "dim"),
        ]

    def _footer(self, width: int) -> Line:
        if human := self._asked():
            return self._prompt(human)
        skip = [("enter", tr("skip to the end"))] if self._may_skip else []
        return spread(hints(*skip, ("ctrl-c", tr("stop"))), self._last_capture(), width)

    def _prompt(self, human: Human) -> Line:
        seat, game = self._seat_of(human), self.match.game
        line = [
            span(
                tr("Your move, {name}:", name=self.index.names[seat]) + " ",
                f"bold {seat_colour(seat)}",
            )
        ]
        if not game.letters:
            entered = "".join(f"{each} / " for each in human.lines[-3:])
            line += [span(entered, "dim"), span(human.typed), span(" ", "reverse"), span(" ")]
        ending = hints((QUIT, tr("end the game"))) if QUIT not in game.letters.lower() else []
        if human.complaint:
            return [*line, span(one_line(worded(human.complaint)), f"bold {ALARM}")]
        if game.letters:
            keys = " ".join(game.letters)
            if set(ARROWS.values()) & set(game.letters):
                keys = tr("arrows or {keys}", keys=keys)
            return [*line, span(f"{keys}  ", "dim"), *ending]
        with game_code(game.name):
            example = self.match.state.legal_moves()[0].partition("\n")[0]
        return [
            *line,
            span(
                tr("a line such as {example}, then enter", example=one_line(example)) + "  ", "dim"
            ),
            *ending,
        ]


SHOW_SECONDS = 16.0
"""The board catches up with the match within this time, so that the command ends within 20 s."""
TURN_SECONDS = 0.08
"""How long each turn is shown, unless the game is too long for that pace."""


class Pace:
    """Which turn to show. `delay` is fixed seconds a turn, or None to fit SHOW_SECONDS.

    The match runs ahead at full speed and the board follows it, faster the more it has left to
    show. So a game of any length fits the same time, although nobody knows its length beforehand.
    """

    def __init__(self, delay: float | None, start: int = 0) -> None:
        self.delay = delay
        self._reached: float = start
        self._elapsed = 0.0

    def advance(self, seconds: float, played: int) -> int:
        """Let `seconds` pass, and return the turn to show, which is at most `played`."""
        if self.delay is None:
            left = max(SHOW_SECONDS - self._elapsed, seconds, 1e-9)
            turns = max(1 / TURN_SECONDS, (played - self._reached) / left) * seconds
        else:
            turns = seconds / self.delay if self.delay else math.inf
        self._elapsed += seconds
        self._reached = min(played, self._reached + turns)
        return int(self._reached + 1e-6)

    def skip_to(self, number: int) -> int:
        self._reached = number
        return number

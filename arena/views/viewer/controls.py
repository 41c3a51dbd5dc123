"""Where the reader is in a game and what they have chosen to see, and how keys change that."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import NamedTuple

from arena.errors import cant_write
from arena.messages import translatable
from arena.referees.games.loading import BUILT_IN
from arena.referees.match.positions import recorded_position
from arena.referees.records.record import Turn
from arena.referees.records.timeline import Timeline
from arena.textfiles import write_bytes
from arena.translation import tr, worded
from arena.views.screen.keys import latin
from arena.views.screen.match_thread import MatchThread
from arena.views.turn_index import TurnIndex, after, before

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
"""Turns a second."""
STRIDE = 5
"""How far a key scrolls or pans."""
MAX_TYPED = 60


class Page(Enum):
    BOARD = auto()
    INPUT = auto()
    HELP = auto()


class Prompt(Enum):
    TURN = translatable("Go to turn:")
    SEARCH = translatable("Search the logs:")


class _Sought(NamedTuple):
    """What is said of a jump to some kind of turn."""

    found: str
    none: str
    none_yet: str


_CAPTURE = _Sought(
    translatable("Capture {place:,} of {total:,}."),
    translatable("No capture in this game."),
    translatable("No capture so far."),
)
_FAULT = _Sought(
    translatable("Ignored move or fault {place:,} of {total:,}."),
    translatable("No ignored move or fault in this game."),
    translatable("No ignored move or fault so far."),
)
_LOG = _Sought(
    translatable('Log with "{words}" {place:,} of {total:,}.'),
    translatable('No log with "{words}" in this game.'),
    translatable('No log with "{words}" so far.'),
)


class Controls:
    def __init__(self, index: TurnIndex, number: int, thread: MatchThread | None) -> None:
        self.index, self.thread = index, thread
        self.number = self._end_of_round(number)
        self.page, self.zoomed, self.first_curve = Page.BOARD, False, 0
        self.pan = 0, 0
        """Rows and columns by which a zoomed board or a long input has been moved."""
        self.scroll: int | None = None
        """The log's first line on show. None leaves the choice to the page."""
        self.playing, self.speed = False, 10
        self.prompt: Prompt | None = None
        self.taken_over = False
        """The reader wants to leave the viewer, and play on from the turn on show."""
        self.typed = self.searched = self.message = ""
        self._wanted: float = number
        """The turn that we are heading for, which a live game may not have reached yet."""
        self._keys: dict[str, Callable[[], object]] = {
            "right": lambda: self.go(max(int(self._wanted), self.number) + 1),
            "left": lambda: self.go(self._start_of_round() - 1),
            "down": lambda: self._step_own(after),
            "up": lambda: self._step_own(before),
            "home": lambda: self.go(0),
            "end": lambda: self.go(index.turns),
            " ": self._play_or_pause,
            "+": lambda: self._change_speed(1),
            "=": lambda: self._change_speed(1),
            "-": lambda: self._change_speed(-1),
            "c": lambda: self._jump(index.captures, 1, _CAPTURE),
            "C": lambda: self._jump(index.captures, -1, _CAPTURE),
            "f": lambda: self._jump(index.ignored_or_faulted, 1, _FAULT),
            "F": lambda: self._jump(index.ignored_or_faulted, -1, _FAULT),
            "g": lambda: self._ask(Prompt.TURN),
            "/": lambda: self._ask(Prompt.SEARCH),
            "n": lambda: self._find(1),
            "N": lambda: self._find(-1),
            "i": lambda: self._turn_to(Page.INPUT),
            "?": lambda: self._turn_to(Page.HELP),
            "escape": lambda: self._turn_to(Page.BOARD),
            "pagedown": lambda: self.scroll_log(STRIDE),
            "pageup": lambda: self.scroll_log(-STRIDE),
            "z": self._zoom,
            "w": lambda: self._move(-STRIDE, 0),
            "s": lambda: self._move(STRIDE, 0),
            "a": lambda: self._move(0, -STRIDE),
            "d": lambda: self._move(0, STRIDE),
            "p": self._next_curve,
            "v": self._next_view,
            "e": self._export_position,
            "t": self._take_over,
        }

    @property
    def turn(self) -> Turn | None:
        """Of a round's turns, that of the seat whose view is on, or else the last."""
        own = (turn for turn in self.index.round(self.number) if turn.seat == self.index.seen_by)
        return next(own, self.index.frames[self.number].turn)

    @property
    def has_views(self) -> bool:
        """Whether choosing a seat changes what is shown."""
        return self.index.timeline.has_secrets or len(self.index.round(self.number)) > 1

    @property
    def growing(self) -> bool:
        """Whether more turns may yet be played."""
        return bool(self.thread) and self.index.frames[self.index.turns].to_move is not None

    def press(self, key: str) -> None:
        """A key is a character, or a name such as `left`."""
        self.message = ""
        if not self.prompt:
            self._keys.get(latin(key), lambda: None)()
        elif key == "enter":
            self._submit()
        elif key == "escape":
            self.prompt = None
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif len(key) == 1:
            self.type(key)

    def type(self, text: str) -> None:
        self.typed = (self.typed + text)[:MAX_TYPED]

    def go(self, number: int) -> None:
        """Pause on a turn. A live game is played on until it has that turn."""
        self.playing = False
        self._head_for(max(0, number))

    def scroll_log(self, lines: int) -> None:
        self.scroll = (self.scroll or 0) + lines

    def tick(self, seconds: float) -> bool:
        """Let time pass, and say whether there may be something new to draw."""
        known = self.index.turns
        if self.thread:
            self.thread.catch_up()
        if self.playing:
            # Aim just past the last turn played, or playback would rush after a slow move.
            self._head_for(min(self._wanted, self.index.turns + 1) + self.speed * seconds)
            self.playing = not self._at_end()
        elif self.index.turns > known or self._wanted > self.number:
            self._head_for(self._wanted)
        else:
            return bool(self.thread and self.thread.thinking)
        return True

    def _head_for(self, number: float) -> None:
        self._wanted = number if self.growing else min(number, self.index.turns)
        if (reached := self._end_of_round(min(int(number), self.index.turns))) != self.number:
            self.number, self.scroll = reached, None
        if self.thread:
            self.thread.play_until(int(number))

    def _end_of_round(self, number: int) -> int:
        """The turn at which this one is shown. A round that is still being played isn't."""
        last = min(self.index.timeline.round_of(number)[-1], self.index.turns)
        return self.index.timeline.settled(last) if self.growing else last

    def _start_of_round(self) -> int:
        return self.index.timeline.round_of(self.number).start

    def _at_end(self) -> bool:
        return self.number == self.index.turns and not self.growing

    def _play_or_pause(self) -> None:
        playing = not self.playing
        self.go(0 if playing and self._at_end() else self.number)
        self.playing = playing

    def _change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + direction))]

    def _step_own(self, neighbour: Callable[[list[int], int], int | None]) -> None:
        turns = self.index.own_turns[self.turn.seat] if self.turn else [1]
        self.go(neighbour(turns, self.turn.number if self.turn else 0) or self.number)

    def _jump(self, turns: list[int], direction: int, sought: _Sought) -> None:
        """Go to the next or the previous of these turns, wrapping around at the ends."""
        if not turns:
            self.message = tr(sought.none_yet if self.growing else sought.none, words=self.searched)
            return
        if direction > 0:
            found = after(turns, self.number) or turns[0]
        else:
            found = before(turns, self._start_of_round()) or turns[-1]
        self.go(found)
        place = turns.index(found) + 1
        self.message = tr(sought.found, words=self.searched, place=place, total=len(turns))

    def _find(self, direction: int) -> None:
        if not self.searched:
            self._ask(Prompt.SEARCH)
            return
        self._jump(self.index.search(self.searched), direction, _LOG)
        self.scroll = None

    def _ask(self, prompt: Prompt) -> None:
        self.go(self.number)
        self.prompt, self.typed = prompt, ""

    def _submit(self) -> None:
        prompt, self.prompt = self.prompt, None
        digits = self.typed.strip().replace(",", "")
        if prompt is Prompt.SEARCH:
            self.searched = self.typed
            if self.searched:
                self._find(1)
        elif digits.isdecimal() and (self.growing or int(digits) <= self.index.turns):
            self.go(int(digits))
        elif digits:
            self.message = tr(
                "There is no turn {typed}: give 0 to {turns:,}.",
                typed=self.typed.strip(),
                turns=self.index.turns,
            )

    def _turn_to(self, page: Page) -> None:
        self.page, self.pan = Page.BOARD if self.page is page else page, (0, 0)

    def _zoom(self) -> None:
        self.zoomed, self.pan = not self.zoomed, (0, 0)

    def _move(self, rows: int, columns: int) -> None:
        self.pan = self.pan[0] + rows, self.pan[1] + columns

    def _next_view(self) -> None:
        index = self.index
        views = [None, *range(len(index.names)), None]
        index.seen_by, self.scroll = views[views.index(index.seen_by) + 1], None
        if index.seen_by is None:
            self.message = tr("A spectator's view.")
        else:
            self.message = tr("The view of {name}.", name=index.names[index.seen_by])

    def _next_curve(self) -> None:
        self.first_curve += 1

    def _export_position(self) -> None:
        self.go(self.number)
        self.message = save_position(self.index.timeline, self.number)

    def _take_over(self) -> None:
        self.go(self.number)
        if self.thread:
            self.message = tr("To take over, quit and open this game with arena replay last.")
        elif self.index.frames[self.number].to_move is None:
            self.message = tr("The game is over here: step back to a position with a move to make.")
        else:
            self.taken_over = True


def save_position(timeline: Timeline, turn: int) -> str:
    """Write the position after a turn to a new file in the current folder, and say so."""
    if timeline.frames[turn].to_move is None:
        return tr("The game is over here: step back to a position with a move to make.")
    stem = f"{timeline.game.name.replace(':', '-')}-turn-{turn}"
    paths = (Path(f"{stem}-{copy}.txt" if copy > 1 else f"{stem}.txt") for copy in count(1))
    path = next(path for path in paths if not path.exists())
    position = recorded_position(timeline, turn, path.name)
    try:
        write_bytes(path, (timeline.greeting(position.seat) + position.text).encode())
    except OSError as error:
        return worded(cant_write(path, error))
    if timeline.game not in BUILT_IN.values():
        return tr("Saved as {file}, for arena ask.", file=path)
    return tr("Saved as {file}, for arena ask and arena play --from.", file=path)

"""Where the reader is in a game, and what they have chosen to see."""

from dataclasses import dataclass
from enum import Enum, auto

from arena.referees.record import Turn
from arena.views.story import Story, after, before

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
"""Turns a second."""


class Page(Enum):
    BOARD = auto()
    INPUT = auto()
    HELP = auto()


@dataclass
class Bookmark:
    story: Story
    number: int = 0
    page: Page = Page.BOARD
    zoomed: bool = False
    pan: tuple[int, int] = (0, 0)
    """Rows and columns by which a zoomed board or a long input has been moved."""
    scroll: int | None = 0
    """The log's first line on show. None asks for the line that the search found."""
    first_curve: int = 0
    words: str = ""
    """What was last searched for."""
    playing: bool = False
    speed: int = 10
    message: str = ""

    @property
    def turn(self) -> Turn | None:
        return self.story.frames[self.number].turn

    def go(self, number: int) -> None:
        self.number, self.scroll = max(0, min(number, self.story.turns)), 0

    def jump(self, turns: list[int], direction: int, what: str) -> bool:
        """Go to the next or the previous of these turns, and round the end if need be."""
        if not turns:
            self.message = f"No {what} in this game."
            return False
        found = after(turns, self.number) if direction > 0 else before(turns, self.number)
        self.go(found or turns[0 if direction > 0 else -1])
        self.message = f"{what[0].upper()}{what[1:]}: {turns.index(self.number) + 1:,}"
        self.message += f" of {len(turns):,}."
        return True

    def step_own(self, direction: int) -> None:
        """Go to the same bot's next or previous turn."""
        turns = self.story.own_turns[self.turn.seat] if self.turn else [1]
        self.go((after if direction > 0 else before)(turns, self.number) or self.number)

    def find(self, direction: int) -> None:
        if not self.words:
            self.message = "Press / to search the logs."
        elif self.jump(self.story.search(self.words), direction, f"log with “{self.words}”"):
            self.scroll = None

    def go_to_typed(self, text: str) -> None:
        digits = text.strip().replace(",", "")
        if digits.isdecimal() and int(digits) <= self.story.turns:
            self.go(int(digits))
        elif digits:
            self.message = f"There is no turn {text.strip()}: give 0 to {self.story.turns:,}."

    def change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + direction))]

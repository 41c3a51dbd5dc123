"""The viewer's keys and clock, for a recorded game or for one that is being played."""

import math
import time
from typing import Any, ClassVar

from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from arena.errors import ArenaError
from arena.views import panels
from arena.views.chart import Chart
from arena.views.lines import Line, fit, has_shades, padded, span
from arena.views.running import RunningMatch
from arena.views.story import Story
from arena.views.viewer.bookmark import Bookmark, Page
from arena.views.viewer.pages import Pages

TICK_SECONDS = 0.04
PAN = 5
SCROLL = 5

KEYS = {
    "right": "step(1)",
    "left": "step(-1)",
    "down": "step_own(1)",
    "up": "step_own(-1)",
    "space": "play",
    "plus,equals_sign": "speed(1)",
    "minus": "speed(-1)",
    "home": "first",
    "end": "last",
    "g": "ask('turn')",
    "slash": "ask('words')",
    "n": "find(1)",
    "N": "find(-1)",
    "c": "capture(1)",
    "C": "capture(-1)",
    "f": "mishap(1)",
    "F": "mishap(-1)",
    "i": "page('INPUT')",
    "question_mark": "page('HELP')",
    "escape": "dismiss",
    "z": "zoom",
    "w": f"pan(-{PAN}, 0)",
    "s": f"pan({PAN}, 0)",
    "a": f"pan(0, -{PAN})",
    "d": f"pan(0, {PAN})",
    "pagedown": f"scroll_log({SCROLL})",
    "pageup": f"scroll_log(-{SCROLL})",
    "p": "plots",
    "q": "quit",
}


class Canvas(Widget):
    """Shows lines that were drawn elsewhere."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []

    def show(self, lines: list[Line]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        return Strip(fit(line, self.size.width)).apply_style(self.rich_style)


class Viewer(App[BaseException]):
    """Call `show`. With `running`, stepping past the last turn plays the next one."""

    CSS = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden; }
    Input, Input:focus {
        dock: bottom; display: none; height: 1; border: none; padding: 0 1;
        background: ansi_default; color: ansi_default; background-tint: transparent;
    }
    """
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(keys, action) for keys, action in KEYS.items()),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(
        self, story: Story, number: int = 0, running: RunningMatch | None = None, speed: int = 10
    ) -> None:
        super().__init__(ansi_color=True)
        self.story, self.running = story, running
        self.at = Bookmark(story, number, speed=speed)
        self.pages = Pages(self.at, shades=has_shades(Console(force_terminal=True)))
        self.canvas, self.prompt = Canvas(), Input(max_length=200, disabled=True)
        self._wanted: float = number
        """The turn that we are heading for, which a live game may not have reached yet."""
        self._ticked = time.monotonic()
        self._asking = ""
        self._chart_rows = range(0)

    def show(self) -> None:
        """Run until the person quits. Ctrl-C, and a match's failure, are raised here."""
        if ended_by := self.run():
            raise ended_by
        if self.return_code:
            raise ArenaError("The viewer failed.")

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield self.prompt

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self._tick)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._draw)

    async def run_action(self, *arguments: Any, **keywords: Any) -> bool:
        """Every key clears the last message, and is followed by drawing."""
        self.at.message = ""
        handled = await super().run_action(*arguments, **keywords)
        self._draw()
        return handled

    def action_step(self, turns: int) -> None:
        self._head_for(self.at.number + 1 if turns > 0 else self.at.number - 1)

    def action_step_own(self, direction: int) -> None:
        self.at.step_own(direction)
        self._stay()

    def action_first(self) -> None:
        self._head_for(0)

    def action_last(self) -> None:
        self._head_for(self.story.turns)

    def action_play(self) -> None:
        playing = not self.at.playing
        self._head_for(0 if playing and self._at_end() else self.at.number)
        self.at.playing = playing

    def action_speed(self, direction: int) -> None:
        self.at.change_speed(direction)

    def action_capture(self, direction: int) -> None:
        self.at.jump(self.story.captures, direction, "capture")
        self._stay()

    def action_mishap(self, direction: int) -> None:
        self.at.jump(self.story.mishaps, direction, "ignored move or fault")
        self._stay()

    def action_find(self, direction: int) -> None:
        self.at.find(direction)
        self._stay()

    def action_page(self, name: str) -> None:
        self.at.page = Page.BOARD if self.at.page is Page[name] else Page[name]
        self.at.pan = 0, 0

    def action_zoom(self) -> None:
        self.at.zoomed, self.at.pan = not self.at.zoomed, (0, 0)

    def action_pan(self, rows: int, columns: int) -> None:
        self.at.pan = self.at.pan[0] + rows, self.at.pan[1] + columns

    def action_scroll_log(self, lines: int) -> None:
        self.at.scroll = (self.at.scroll or 0) + lines

    def action_plots(self) -> None:
        self.at.first_curve += 1

    def action_ask(self, what: str) -> None:
        self._stay()
        self._asking = what
        turn = f"Go to turn (0 to {self.story.turns:,}):"
        self.at.message = turn if what == "turn" else "Search the logs for:"
        self.prompt.value, self.prompt.display, self.prompt.disabled = "", True, False
        self.set_focus(self.prompt)

    def action_dismiss(self) -> None:
        if self._asking:
            self._close_prompt()
        else:
            self.at.page, self.at.words = Page.BOARD, ""

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._close_prompt() == "turn":
            self.at.go_to_typed(event.value)
        elif event.value:
            self.at.words = event.value
            self.at.find(1)
        self._stay()
        self._draw()

    def on_click(self, event: events.Click) -> None:
        if event.screen_y in self._chart_rows:
            self._head_for(self._chart().turn_at(event.screen_x))
            self._draw()

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_log(1)
        self._draw()

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_log(-1)
        self._draw()

    def _close_prompt(self) -> str:
        asked, self._asking, self.at.message = self._asking, "", ""
        self.prompt.display, self.prompt.disabled = False, True
        self.set_focus(None)
        return asked

    def _at_end(self) -> bool:
        if self.running:
            return self.story.frames[self.at.number].to_move is None
        return self.at.number == self.story.turns

    def _head_for(self, number: int) -> None:
        self.at.go(number)
        self._stay()
        if self.running and number > self.at.number and not self._at_end():
            self._wanted = number
            self.running.play_until(number)

    def _stay(self) -> None:
        """Pause on the turn on show."""
        self.at.playing, self._wanted = False, self.at.number
        if self.running:
            self.running.play_until(0)

    def _tick(self) -> None:
        was, self._ticked = self._ticked, time.monotonic()
        if self.running:
            try:
                self.running.catch_up()
            except Exception as failure:
                self.exit(failure)
                return
        elif not self.at.playing:
            return
        if self.at.playing:
            # A slow bot must not let a debt of turns build up.
            reached = min(self._wanted, self.story.turns + 1)
            self._wanted = reached + self.at.speed * (self._ticked - was)
        if min(math.floor(self._wanted), self.story.turns) != self.at.number:
            self.at.go(math.floor(self._wanted))
        if self._at_end():
            self._stay()
        self._draw()
        if self.running and self.at.playing:
            self.running.play_until(math.floor(self._wanted))

    def _chart(self) -> Chart:
        return Chart(
            self.story, self.story.turns, self.size.width, shades=self.pages.painter.shades
        )

    def _draw(self) -> None:
        width, height = self.size
        chart_height = 1 if height < 22 else min(10, height - 19, max(5, height // 5))
        room = max(1, height - 3 - chart_height)
        self._chart_rows = range(1 + room, 1 + room + chart_height)
        self.canvas.show(
            [
                panels.title(self.story, self._status(), width),
                *padded(self.pages.stage(width, room), room),
                *self._chart().draw(self.at.number, chart_height, self.at.first_curve),
                *self.pages.keys(),
            ]
        )

    def _status(self) -> Line:
        at, last = self.at, self.story.frames[self.story.turns]
        state = f"{'playing' if at.playing else 'paused'} · {at.speed}/s"
        thinking = self.running.thinking if self.running else None
        if thinking and thinking > 0.2 and last.to_move is not None:
            state = f"{self.story.names[last.to_move][:16]} is thinking {thinking:.1f} s"
        elif last.to_move is None and at.number == self.story.turns:
            state = "game over"
        more = "+" if self.running and last.to_move is not None else ""
        turn = f"turn {at.number:,} of {self.story.turns:,}{more} "
        return [span(f" {state}  ", "dim"), span(turn, "bold")]

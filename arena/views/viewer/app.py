"""The viewer as a textual app: it hands keys, clicks and time to the controls, and draws."""

import time
from collections.abc import Sequence
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widget import Widget

from arena.errors import ArenaError
from arena.translation import tr
from arena.views.screen.keys import latin
from arena.views.screen.lines import Line, encodable, fit, has_shades
from arena.views.screen.match_thread import MatchThread
from arena.views.turn_index import TurnIndex
from arena.views.viewer.controls import Controls
from arena.views.viewer.pages import Pages

TICK_SECONDS = 0.04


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
    """Call `show`. With `thread`, stepping past the last turn plays the next one."""

    # The terminal's own colours, as on the live board.
    CSS = "Screen { background: ansi_default; color: ansi_default; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(
        self,
        index: TurnIndex,
        number: int = 0,
        thread: MatchThread | None = None,
        reruns: Sequence[str] = (),
    ) -> None:
        super().__init__(ansi_color=True)
        self.controls = Controls(index, number, thread)
        self._terminal = Console(stderr=True, force_terminal=True)
        self.pages = Pages(self.controls, reruns, shades=has_shades(self._terminal))
        self.canvas = Canvas()
        self._ticked = time.monotonic()
        self._quit = False

    def show(self) -> None:
        """Run until the person quits. Ctrl-C and failures are raised here, not in textual."""
        if ended_by := self.run():
            raise ended_by
        if self.return_code:
            raise ArenaError(tr("The viewer failed."))
        if not self._quit:  # textual swallows a SIGINT
            raise KeyboardInterrupt

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self._tick)

    def on_resize(self) -> None:
        self.call_next(self._draw)

    async def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        quitting = latin(key) == "q" and not self.controls.prompt
        self.controls.press(key)
        if quitting or self.controls.taken_over:
            await self.action_quit()
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        self.controls.type(event.text.strip("\r\n"))
        self._draw()

    def on_click(self, event: events.Click) -> None:
        number = self.pages.turn_at(event.screen_x, event.screen_y, *self.size)
        if number is not None:
            self.controls.go(number)
            self._draw()

    def on_mouse_scroll_down(self) -> None:
        self.controls.scroll_log(1)
        self._draw()

    def on_mouse_scroll_up(self) -> None:
        self.controls.scroll_log(-1)
        self._draw()

    async def action_quit(self) -> None:
        self._quit = True
        self.exit()

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def _tick(self) -> None:
        was, self._ticked = self._ticked, time.monotonic()
        try:
            changed = self.controls.tick(self._ticked - was)
        except Exception as failure:
            self.exit(failure)
        else:
            if changed:
                self._draw()

    def _draw(self) -> None:
        try:
            self.canvas.show(encodable(self.pages.draw(*self.size), self._terminal))
        except Exception as failure:
            self.exit(failure)

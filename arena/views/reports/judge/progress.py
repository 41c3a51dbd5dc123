"""A progress bar at the foot of the terminal, below whatever is printed meanwhile."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from rich.text import Text

from arena.translation import regrouped
from arena.views.common.text import console

if TYPE_CHECKING:
    from rich.console import RenderableType

Item = TypeVar("Item")


class Bar:
    def __init__(self, *, stdout_is_data: bool = False) -> None:
        self._screen = console(stderr=stdout_is_data)
        self._title, self._done, self._total = "", 0, 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        if not sys.stderr.isatty() or not (terminal := console(stderr=True)).is_interactive:
            yield
            return
        from rich.live import Live

        usual = self._screen
        # On one terminal, lines must go through the bar's own console to appear above it.
        self._screen = terminal if usual.is_terminal else usual
        try:
            with Live(
                get_renderable=self._draw,
                console=terminal,
                transient=True,
                refresh_per_second=4,
                redirect_stdout=False,
            ):
                yield
        finally:
            self._screen = usual

    def begin(self, title: str, total: int = 0) -> None:
        self._title, self._done, self._total = title, 0, total

    def advance(self, item: Item) -> Item:
        self._done += 1
        return item

    def print(self, line: str | Text) -> None:
        self._screen.print(line, soft_wrap=True)

    def _draw(self) -> "RenderableType":
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        done = min(self._done, self._total)
        row = Table.grid(padding=(0, 1))
        counted = regrouped(f"{done:,}/{self._total:,}") if self._total else ""
        row.add_row(ProgressBar(self._total or None, done, width=24), self._title, counted)
        return row

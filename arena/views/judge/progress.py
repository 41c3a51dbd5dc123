"""What is printed while solutions are judged, with a progress bar at the foot of the terminal."""

import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.text import Text

from arena.messages import AnyText
from arena.referees.judge.judging import Observer
from arena.referees.judge.problems.problem import Test
from arena.referees.judge.results import JudgedTest
from arena.referees.judge.running import SolutionLimits
from arena.translation import regrouped, tr, worded
from arena.views.judge.report import coloured, megabytes, points_text
from arena.views.text import console, notice, one_line, time_text

if TYPE_CHECKING:
    from rich.console import RenderableType


class JudgeProgress(Observer):
    def __init__(self, *, stdout_is_data: bool = False, each_test: bool = False) -> None:
        self._each_test, self._name_width = each_test, 0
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

    def begin(self, stage: AnyText, steps: int = 0) -> None:
        self._title, self._done, self._total = worded(stage), 0, steps

    def advance(self) -> None:
        self._done += 1

    def note(self, text: AnyText) -> None:
        notice(text)

    def ready(self, limits: SolutionLimits, tests: Sequence[Test]) -> None:
        self._name_width = max(len(test.name) for test in tests)
        self.announce(_limits_line(limits))

    def announce(self, text: AnyText) -> None:
        self._screen.print(one_line(text), soft_wrap=True)

    def judged(self, result: JudgedTest) -> None:
        if self._each_test:
            self._screen.print(_result_line(result, self._name_width), soft_wrap=True)

    def _draw(self) -> "RenderableType":
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        done = min(self._done, self._total)
        row = Table.grid(padding=(0, 1))
        counted = regrouped(f"{done:,}/{self._total:,}") if self._total else ""
        row.add_row(ProgressBar(self._total or None, done, width=24), self._title, counted)
        return row


def _limits_line(limits: SolutionLimits) -> str:
    time = tr("{seconds:g} s a test", seconds=limits.seconds)
    if limits.startup:
        time = tr(
            "{seconds:g} s a test and {startup:g} s to start",
            seconds=limits.seconds,
            startup=limits.startup,
        )
    if limits.checked_seconds != limits.seconds:
        time += " " + tr(
            "({seconds:g} s for a native build with checks)", seconds=limits.checked_seconds
        )
    parts = [
        tr("any time") if limits.seconds == math.inf else time,
        tr("{mb} MB", mb=limits.memory) if limits.memory else tr("any memory"),
        *[tr("in the sandbox")] * limits.sandbox,
    ]
    return tr("Limits: {limits}.", limits=", ".join(parts))


def _result_line(result: JudgedTest, name_width: int) -> Text:
    name = Text(one_line(result.test.name))
    name.align("left", max(name_width, name.cell_len))
    verdict = coloured(result.verdict, f"{result.verdict:12}")
    points = "" if result.points is None else f"{points_text(result.points):>9}"
    used = f"{time_text(result.seconds):>10}{megabytes([result]):>9}"
    return Text.assemble(name, "  ", verdict, used, points)

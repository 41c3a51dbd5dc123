"""A league or a comparison while it runs. All of it goes to stderr.

The picture is drawn by the clock, from a thread, so its cost doesn't grow with the games.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from arena.referees.process.system import shell
from arena.referees.records.faults import Status
from arena.tournaments.executors.base import Job, Unplayed
from arena.tournaments.results.standings import Tally
from arena.tournaments.results.summary import Summary
from arena.translation import tr, worded
from arena.views.notes import rough_time
from arena.views.text import console, notice, one_line, printable, short_names

if TYPE_CHECKING:
    from rich.console import RenderableType

REDRAWS_A_SECOND = 2
LOG_SECONDS = 30
"""The time between lines of progress, when stderr is not a terminal."""
MENTIONS = 3
"""How often one bot's fault of one kind, or one failure of arena's, gets a line."""

Picture = Callable[[int], "RenderableType"]
"""Draws something in at most this many lines."""


class Progress:
    def __init__(self, done: int, total: int, *, at_most: bool = False) -> None:
        self._at_most = at_most
        self.done, self.total, self._first = done, total, done
        self._started = self._logged = time.monotonic()
        self._mentions: Counter[object] = Counter()
        self._shown = self._hinted = False

    @contextmanager
    def shown(self, picture: Picture) -> Iterator[None]:
        """Keep a bar and the picture at the foot of the terminal, below any notices."""
        if not sys.stderr.isatty() or not (screen := console(stderr=True)).is_interactive:
            yield
            return
        from rich.console import Group
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        def draw() -> Group:
            bar = Table.grid(padding=(0, 1))
            bar.add_row(ProgressBar(self.total, self.done, width=screen.width // 3), self._status())
            return Group(picture(screen.height - 6), bar)

        self._shown = True
        with Live(
            console=screen,
            get_renderable=draw,
            refresh_per_second=REDRAWS_A_SECOND,
            transient=True,
            redirect_stdout=False,
        ):
            yield

    def played(self, job: Job, summary: Summary, replay: str) -> None:
        self.done += 1
        self.total = max(self.total, self.done)  # a knockout's level ties add games
        for name, seat in zip(job.names, summary.seats, strict=True):
            if seat.status is not Status.OK:
                line = tr(
                    "{name}: {status} in {replay}. {detail}",
                    name=one_line(name),
                    status=seat.status,
                    replay=replay,
                    detail=one_line(worded(seat.detail)),
                )
                self._mention((name, seat.status), line)
        if summary.faulted and not self._hinted:
            self._hinted = True
            notice(
                tr(
                    "To see that game and its report: arena replay {replay}",
                    replay=shell.quote(replay),
                )
            )
        if not self._shown and time.monotonic() > self._logged + LOG_SECONDS:
            self._logged = time.monotonic()
            notice(self._status())

    def failed(self, job: Job, failure: Unplayed) -> None:
        self.total -= 1
        players = (" " + tr("v") + " ").join(map(one_line, job.names))
        self._mention(
            str(failure.reason)[:60],
            tr(
                "Not played: {players}. {reason}",
                players=players,
                reason=printable(worded(failure.reason)),
            ),
        )

    def _mention(self, kind: object, line: str) -> None:
        self._mentions[kind] += 1
        if self._mentions[kind] < MENTIONS:
            notice(line)
        elif self._mentions[kind] == MENTIONS:
            notice(tr("{line} (More like this are only counted.)", line=line))

    def seconds_left(self) -> float | None:
        """At the pace of the games so far, once there are any."""
        if not self._first < self.done < self.total:
            return None
        pace = (time.monotonic() - self._started) / (self.done - self._first)
        return pace * (self.total - self.done)

    def _status(self) -> str:
        status = tr("{done:,}/{total:,} games", done=self.done, total=self.total)
        if (seconds := self.seconds_left()) is not None:
            left = rough_time(seconds)
            if self._at_most:
                return tr("{status}, at most {left} left", status=status, left=left)
            return tr("{status}, about {left} left", status=status, left=left)
        return status


def live_table(tally: Tally, lines: int) -> "RenderableType":
    """The top of the table. It has no ratings, which cost too much to fit again and again."""
    from rich.console import Group
    from rich.text import Text

    from arena.views.reports.columns import NAME_ROOM, fitted
    from arena.views.reports.tables import faults_column, result_columns

    ranking = tally.ranking()
    shown = ranking[: max(1, lines - 3)]
    # A name that wrapped would make the picture taller than its lines.
    names = short_names([row.name for _, row in shown], NAME_ROOM - 4)
    shown = [
        (rank, replace(row, name=name)) for (rank, row), name in zip(shown, names, strict=True)
    ]
    columns = [
        *result_columns(shown, solo=tally.solo),
        faults_column([row.faults.total() for _, row in shown]),
    ]
    table = fitted(columns, console(stderr=True).width)
    more = len(ranking) - len(shown)
    return Group(table, Text(tr("and {more} more", more=more), "dim")) if more else table

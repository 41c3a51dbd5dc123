"""What the viewer shows for the state of its controls, as lines."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style

from arena.messages import translatable
from arena.referees.records.faults import Status
from arena.referees.records.record import Turn
from arena.translation import regrouped, tr, tr_plural
from arena.views.colours import seat_colour
from arena.views.screen import panels
from arena.views.screen.board import Painter
from arena.views.screen.chart import Chart, room_for_plots
from arena.views.screen.lines import ALARM, Line, hints, padded, rule, shorten, span, spread, wrap
from arena.views.text import one_line, printable, time_text
from arena.views.viewer.controls import Controls, Page

_FOUND = Style(bold=True, reverse=True, color="yellow")

HELP = (
    ("← →", translatable("one turn, or one round, back or on")),
    ("↑ ↓", translatable("the same bot's turn before or after")),
    ("space  + -", translatable("play or pause; faster, slower")),
    ("home end  g", translatable("the first turn, the last; go to a turn (or click the chart)")),
    ("c  C", translatable("the next capture, the one before")),
    ("f  F", translatable("the next ignored move or fault, the one before")),
    ("/  n  N", translatable("search the logs; the next match, the one before")),
    ("i", translatable("the exact text that the bot was sent")),
    ("pgup pgdn", translatable("scroll the log")),
    ("z", translatable("zoom into a board that is too large for the screen")),
    ("w a s d", translatable("move around a zoomed board, or a long input")),
    ("p", translatable("other plots, when not all of them fit")),
    ("v", translatable("each seat's own view in turn, in a game with secrets or rounds")),
    (
        "e  t",
        translatable("save this position to a file; take over from here and play it yourself"),
    ),
    ("esc  q", translatable("back to the board; quit")),
    ("", ""),
    ("◆  !  X", translatable("on the timeline: a capture, an ignored move, a fault")),
)


class Pages:
    """Drawing also clamps the controls' `scroll` and `pan` to the size of the content."""

    def __init__(self, controls: Controls, reruns: Sequence[str] = (), *, shades: bool) -> None:
        """`reruns` has the command that repeats each seat's fault, if the game has been saved."""
        self._reruns = reruns
        self.at, self.index = controls, controls.index
        self.painter = Painter(self.index.timeline.game.legend, shades=shades)
        self._position = lru_cache(8)(self.index.timeline.position)
        self._too_large = False

    def draw(self, width: int, height: int) -> list[Line]:
        at, (room, below) = self.at, panels.share_height(height, len(self.index.board(0)))
        return [
            panels.title(self.index, self._status(), width),
            *padded(self._board_with_panel(width, room), room),
            *self._chart(width).draw(at.number, below, at.first_curve),
            *self._footer(more_plots=len(self.index.curves) > room_for_plots(below)),
        ]

    def turn_at(self, x: int, y: int, width: int, height: int) -> int | None:
        """The turn under the mouse, if it is on the chart."""
        room, below = panels.share_height(height, len(self.index.board(0)))
        return self._chart(width).turn_at(x) if room < y <= room + below else None

    def _chart(self, width: int) -> Chart:
        return Chart(self.index, self.index.turns, width, shades=self.painter.shades)

    def _status(self) -> Line:
        at, index = self.at, self.index
        state = (
            tr("playing · {speed}/s", speed=at.speed)
            if at.playing
            else tr("paused · {speed}/s", speed=at.speed)
        )
        mover, thinking = index.frames[index.turns].to_move, at.thread and at.thread.thinking
        if mover is None and at.number == index.turns:
            state = tr("game over")
        elif mover is not None and thinking and thinking > panels.NOTICEABLE:
            state = tr(
                "{name} thinking {thinking:.1f} s",
                name=shorten(index.names[mover], 12),
                thinking=thinking,
            )
        last = regrouped(f"{index.turns:,}{'+' if at.growing else ''}")
        turn = tr("turn {number:,} of {last}", number=at.number, last=last) + " "
        return [span(f" {state}  ", "dim"), span(turn, "bold")]

    def _board_with_panel(self, width: int, height: int) -> list[Line]:
        if self.at.page is Page.HELP:
            return [
                [],
                *([span(f" {keys:<14}", "bold"), span(does and tr(does))] for keys, does in HELP),
            ]
        draw = self._input if self.at.page is Page.INPUT else self._board
        left = draw(panels.board_width(width), height)
        return panels.board_with_panel(
            left, lambda side: self._side(side - 1, height), width, height
        )

    def _footer(self, *, more_plots: bool) -> list[Line]:
        at = self.at
        if at.prompt:
            typed = [span(tr(at.prompt.value) + " ", "bold"), span(one_line(at.typed))]
            return [
                [*typed, span(" ", "reverse")],
                hints(("enter", tr("go")), ("esc", tr("cancel"))),
            ]
        moving = hints(
            ("←→", tr("step")),
            ("space", tr("pause") if at.playing else tr("play")),
            ("+-", tr("speed")),
            ("home", tr("first")),
            ("end", tr("last")),
            ("g", tr("go to turn")),
            ("q", tr("quit")),
        )
        looking = hints(
            ("c", tr("capture")),
            ("f", tr("fault/ignored")),
            ("/", tr("search")),
            ("n", tr("next")),
            ("i", tr("board") if at.page is Page.INPUT else tr("input")),
            *[("v", tr("view"))] * at.has_views,
            *[("z", tr("zoom"))] * self._too_large,
            *[("p", tr("plots"))] * more_plots,
            ("?", tr("help")),
        )
        return [[span(one_line(at.message), "bold")] if at.message else moving, looking]

    def _board(self, width: int, height: int) -> list[Line]:
        at, index = self.at, self.index
        # A fault may take a player off the board, and where it stood is what one needs to see.
        number = at.number - bool(at.turn and at.turn.fault)
        marks = [mark for turn in index.round(at.number) for mark in index.log(turn).marks]
        scene = panels.scene(index, number, marks)
        self._too_large = not self.painter.fits(scene.board, width, height)
        focus = None
        if at.zoomed:
            row, column = panels.seat_location(index, number, at.turn.seat if at.turn else 0)
            focus = (
                max(0, min(row + at.pan[0], len(scene.board) - 1)),
                max(0, min(column + at.pan[1], len(scene.board[0]) - 1)),
            )
            at.pan = focus[0] - row, focus[1] - column
        return self.painter.draw(scene, width, height, focus)

    def _input(self, width: int, height: int) -> list[Line]:
        at, turn = self.at, self.at.turn
        if not turn or self.index.is_opening(turn):
            reason = (
                tr("The move was drawn for the opening.")
                if turn
                else tr("No turn has been played.")
            )
            return [rule(tr("nothing was sent"), min(width, 36)), [span(reason, "dim")]]
        if self.index.hides(turn.seat):
            return [[span(tr("Hidden in this view: press v."), "dim")]]
        is_first = (
            turn.number == self.index.own_turns[turn.seat][self.index.timeline.settings.opening]
        )
        text = self.index.timeline.greeting(turn.seat) if is_first else ""
        rows = [one_line(row) for row in (text + self._position(turn.number)).split("\n")[:-1]]
        widest = max(map(len, rows), default=0)
        top = max(0, min(at.pan[0], len(rows) - height + 1))
        left = max(0, min(at.pan[1], widest - width))
        at.pan = top, left
        name = tr("sent to {name}", name=self.index.names[turn.seat])
        if len(rows) >= height or widest > width:
            name = tr("from line {line}, column {column} (w a s d)", line=top + 1, column=left + 1)
        heading = rule(name, min(width, max(widest, 33)))
        return [heading, *([span(row[left : left + width])] for row in rows[top : top + height])]

    def _side(self, width: int, height: int) -> list[Line]:
        index, at = self.index, self.at
        seats = range(len(index.names))
        lines = [panels.player(index, self.painter, seat, at.number, width) for seat in seats]
        if not at.turn:
            return [*lines, [], [span(tr("The start. Press → or space."), "dim")]]
        turns = index.round(at.number)
        lines += [[], *(self._move(turn, width) for turn in turns)]
        shown = [turn for turn in turns if not index.hides(turn.seat)]
        return lines + self._scrolled(shown, width, height - len(lines))

    def _move(self, turn: Turn, width: int) -> Line:
        name = shorten(self.index.names[turn.seat], width // 3)
        move = [span(f"{name} ", f"bold {seat_colour(turn.seat)}")]
        move += panels.outcome(self.index, turn)
        return spread(move, [span(f" {time_text(turn.seconds)}", "dim")], width)

    def _fault_and_log(self, turn: Turn, width: int, *, named: bool) -> list[Line]:
        log, lines = self.index.log(turn), []
        text = log.text
        if turn.fault:
            words = textwrap.wrap(printable(turn.fault.detail), width)
            lines += [[span(line, ALARM)] for line in words]
            text = text if turn.log else self.index.log(turn._replace(log=turn.fault.stderr)).text
        heading = "stderr" if text or log.marks or log.plots else tr("no stderr")
        if named:
            heading = f"{shorten(self.index.names[turn.seat], width // 3)}: {heading}"
        lines.append(rule(heading, width))
        return lines + [self._found(line) for line in wrap(text, width)]

    def _rerun(self, turn: Turn, width: int) -> list[Line]:
        if not (turn.fault and self._reruns):
            return []
        command = wrap(self._reruns[turn.seat], width)
        return [rule(tr("to see it again"), width), *([span(line, "cyan")] for line in command)]

    def _plots_and_marks(self, turn: Turn) -> list[Line]:
        log, lines = self.index.log(turn), []
        for name, value in log.plots.items():
            plot = self._found(f"{one_line(name)} {value:.10g}")
            lines.append([span("~ ", seat_colour(turn.seat)), *plot])
        for mark in log.marks:
            if mark.label:
                place = span(f"({mark.row}, {mark.column}) ", "dim")
                lines.append([span("◆ ", mark.colour), place, *self._found(one_line(mark.label))])
        if unlabelled := sum(not mark.label for mark in log.marks):
            lines.append(
                [
                    span(
                        "◆ "
                        + tr_plural(
                            "{n:,} mark without a label", "{n:,} marks without a label", unlabelled
                        ),
                        "dim",
                    )
                ]
            )
        return lines

    def _found(self, line: str) -> Line:
        """A line, with what was searched for picked out."""
        if not self.at.searched:
            return [span(line)]
        parts = re.split(f"({re.escape(self.at.searched)})", line, flags=re.IGNORECASE)
        return [Segment(part, _FOUND) if n % 2 else span(part) for n, part in enumerate(parts)]

    def _scrolled(self, turns: list[Turn], width: int, height: int) -> list[Line]:
        at, crash_end = self.at, 0
        lines: list[Line] = []
        for turn in turns:
            words = lines + self._fault_and_log(turn, width, named=len(turns) > 1)
            lines = words + (plots := self._plots_and_marks(turn)) + self._rerun(turn, width)
            if turn.fault and turn.fault.status is Status.CRASH:
                crash_end = crash_end or len(words if plots else lines)
        if at.scroll is None:
            # Scroll to the search's match, or else to the end of a crash's log.
            hits = (n for n, line in enumerate(lines) if any(s.style is _FOUND for s in line))
            otherwise = crash_end - height + 1 if crash_end else 0
            at.scroll = next((hit - height // 2 for hit in hits), otherwise)
        if len(lines) <= height:
            at.scroll = 0
            return lines
        top = at.scroll = max(0, min(at.scroll, len(lines) - height + 1))
        where = tr(
            "{first:,}–{last:,} of {lines:,} · pgup pgdn",
            first=top + 1,
            last=top + height - 1,
            lines=len(lines),
        )
        return [*padded(lines[top:], height - 1), rule(where, width)]

"""The parts that the live board and the viewer share: title, board, players and moves."""

from collections.abc import Callable, Sequence

from rich.console import Console
from rich.segment import SegmentLines

from arena.referees.games.base import Effect
from arena.referees.records.record import Record, Turn
from arena.referees.records.timeline import Timeline
from arena.translation import tr
from arena.views.annotations import Mark
from arena.views.colours import seat_colour
from arena.views.screen.board import Painter, Place, Scene
from arena.views.screen.lines import (
    ALARM,
    Line,
    beside,
    has_shades,
    padded,
    renderable,
    shorten,
    span,
    spread,
    width_of,
)
from arena.views.text import one_line, score_text
from arena.views.turn_index import TurnIndex, before

SIDE_WIDTH = 32
"""The least that is kept for the panel beside the board."""
GAP = 3
_LEAST_CHART = 3
NOTICEABLE = 0.2
"""After this many seconds, a bot is shown to be thinking."""


def share_height(height: int, board_rows: int) -> tuple[int, int]:
    """The rows for the board and for the chart, with three kept for the title and the keys."""
    chart = 1 if height < 22 else min(10, height - 19, max(5, height // 5))
    # The chart gives way if the board can then be drawn a size larger.
    larger = ((height - 4 - chart) // board_rows + 1) * board_rows + 1
    if _LEAST_CHART <= height - 3 - larger < chart:
        chart = height - 3 - larger
    return max(2, height - 3 - chart), chart


def title(index: TurnIndex, status: Line, width: int) -> Line:
    settings = index.timeline.settings
    left = [
        span(f" {one_line(index.timeline.game.name)} ", "bold reverse"),
        span("  " + tr("seed {seed} · time {time}", seed=settings.seed, time=settings.time), "dim"),
    ]
    if index.seen_by is not None and index.timeline.has_secrets:
        name = shorten(index.names[index.seen_by], 16)
        left[1] = span("  " + tr("as {name} sees it", name=name), seat_colour(index.seen_by))
    return spread(left, status, width)


def scene(index: TurnIndex, number: int, marks: Sequence[Mark]) -> Scene:
    """The board after a turn, with the last capture picked out."""
    capture = before(index.captures, number + 1)
    captured = index.timeline.changed(capture, index.seen_by) if capture else set()
    return Scene(index.board(number), captured, marks)


def board_width(width: int) -> int:
    return max(width - SIDE_WIDTH - GAP, width // 2)


def board_with_panel(
    board: Sequence[Line], side: Callable[[int], list[Line]], width: int, height: int
) -> list[Line]:
    """A board, and beside it a panel that is drawn to the width left over."""
    used = min(max(map(width_of, board), default=0), board_width(width)) + GAP
    return padded(beside(board, used, side(max(8, width - used))), height)


def final_board(record: Record, timeline: Timeline, console: Console) -> SegmentLines:
    """The last position, drawn small enough to leave room for the result below it."""
    index = TurnIndex(timeline, [player.name for player in record.players])
    painter = Painter(timeline.game.legend, shades=has_shades(console))
    width, seats = console.width, range(len(index.names))
    height = min(max(16, console.height - 8), max(16, len(timeline.frames[-1].board) + 1))
    board = painter.draw(Scene(timeline.frames[-1].board), board_width(width), height)

    def players(room: int) -> list[Line]:
        return [[], *(player(index, painter, seat, index.turns, min(room, 46)) for seat in seats)]

    return renderable(
        board_with_panel(board, players, width, max(len(board), len(seats) + 1) + 1), console
    )


def player(index: TurnIndex, painter: Painter, seat: int, number: int, width: int) -> Line:
    """A seat's swatch, name and score, with a bar for comparing the scores."""
    scores, colour = index.frames[number].scores, seat_colour(seat)
    score = [span(f" {score_text(scores[seat]):>5}", "bold")]
    room = max(0, min(width // 3, width - 16 - max(map(len, index.names))))
    filled = round(room * max(0, scores[seat]) / max(1, *scores))
    bar = [span("━" * filled, colour), span(" " * (room - filled))]
    name = span(" " + shorten(index.names[seat], width - room - 12), f"bold {colour}")
    return spread([span(f"{seat} ", "dim"), painter.swatch(seat), name], bar + score, width)


def outcome(index: TurnIndex, turn: Turn) -> Line:
    """A turn's move, and what came of it."""
    if turn.fault:
        return [span(f" {turn.fault.status} ", f"bold reverse {ALARM}")]
    if index.hides(turn.seat):
        return [span(tr("moved"), "dim")]
    move = span(shorten(one_line(turn.move.replace("\n", " / ")), 20), "bold")
    effect = index.frames[turn.number].effect
    if effect is Effect.IGNORED:
        return [move, span(" " + tr("ignored"), f"bold {ALARM}")]
    if effect is Effect.CAPTURE:
        return [
            move,
            span(
                " " + tr("capture {gain}", gain=score_text(index.gain(turn), "+")),
                seat_colour(turn.seat),
            ),
        ]
    return [move, span(" " + tr("opening"), "dim")] if index.is_opening(turn) else [move]


def seat_location(index: TurnIndex, number: int, seat: int) -> Place:
    """Where a seat stands, or else where it last changed the board."""
    legend, board = index.timeline.game.legend, index.board(number)
    cursors = [sign for sign, cell in legend.items() if cell.cursor and cell.seat == seat]
    for row, text in enumerate(board):
        for cursor in cursors:
            if cursor in text:
                return row, text.index(cursor)
    last = index.latest(seat, number)
    changed = index.timeline.changed(last.number, index.seen_by) if last else set()
    return min(changed, default=(len(board) // 2, len(board[0]) // 2))

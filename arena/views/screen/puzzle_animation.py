"""A puzzle's solution, animated."""

import time
from collections.abc import Sequence

from rich.console import Group
from rich.live import Live
from rich.text import Text

from arena.referees.puzzles.base import Animation, Role, Scene
from arena.referees.puzzles.grid import FREE
from arena.translation import tr, worded
from arena.views.text import console

SLOWEST, FASTEST, WHOLE = 0.5, 0.04, 25.0
"""Seconds: the most and the least for a scene, and about the most for the animation."""

_STYLES: dict[Role, str] = {
    "hero": "bold bright_red",
    "foe": "bold bright_cyan",
    "path": "red",
    "beam": "cyan",
    "blast": "bold black on bright_yellow",
    "goal": "bold green",
}
_OTHER_LINES = 4  # the caption, the legend, the part in view, and the answer


def show(animation: Animation) -> bool:
    """Play the animation and leave its last scene on the screen. False where there is no screen."""
    screen = console()
    if not screen.is_interactive:
        return False
    moments = _sampled(animation.moments, int(WHOLE / FASTEST))
    pause = min(SLOWEST, WHOLE / len(moments))
    with Live(console=screen, auto_refresh=False) as live:
        for moment in moments:
            due = time.monotonic() + pause
            live.update(picture(animation, animation.scene(moment), *screen.size), refresh=True)
            time.sleep(max(0, due - time.monotonic()))
    return True


def picture(animation: Animation, scene: Scene, width: int, height: int) -> Group:
    rows = _window(len(animation.grid), height - _OTHER_LINES, scene.focus[0])
    columns = _window(len(animation.grid[0]), width // 2, scene.focus[1])
    legend = Text()
    for (role, symbol), meaning in animation.legend.items():
        legend.append(symbol.strip(), _STYLES[role]).append(f" {worded(meaning)}   ")
    lines = [
        Text(worded(scene.caption)),
        *(_row(animation, scene, row, columns) for row in rows),
        legend,
    ]
    if (len(rows), len(columns)) != (len(animation.grid), len(animation.grid[0])):
        part = tr(
            "Rows {top}–{bottom}, columns {left}–{right}",
            top=rows.start + 1,
            bottom=rows.stop,
            left=columns.start + 1,
            right=columns.stop,
        )
        lines.append(Text(part, "dim"))
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    return Group(*lines)


def _row(animation: Animation, scene: Scene, row: int, columns: range) -> Text:
    line = Text()
    for column in columns:
        if sprite := scene.sprites.get((row, column)):
            line.append(sprite.symbol, _STYLES[sprite.role])
        else:
            line.append("· " if animation.grid[row][column] == FREE else "▒▒")
    return line


def _window(length: int, room: int, focus: int) -> range:
    """The part that fits. It moves by half a screen at a time, which is easier to follow."""
    room = max(1, min(length, room))
    jump = max(1, room // 2)
    start = max(0, min((focus - room // 4) // jump * jump, length - room))
    return range(start, start + room)


def _sampled(moments: Sequence[int], most: int) -> list[int]:
    return [*moments[: -1 : len(moments) // most + 1], moments[-1]]

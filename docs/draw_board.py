"""Play a game and draw its live board as docs/board.svg: `python docs/draw_board.py`.

The picture holds the very lines that a terminal gets. Blocks and dots are drawn as shapes, so
that it needs no particular font, and nothing from the network.
"""

import math
import time
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.segment import Segment
from rich.style import Style

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.loop import Match
from arena.referees.players.bot import Bot
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from arena.views.screen.lines import Line
from arena.views.screen.live import LiveBoard
from arena.views.screen.match_thread import MatchThread

BOTS, SEED = ("voronoi", "voronoi"), 11
COLUMNS, ROWS = 80, 24
WIDE, HIGH, MARGIN = 10, 20, 16
INK, PAPER = "#dde1e7", "#12151a"
FONT = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"

# Left, top, width and height, as parts of a character.
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "━": (0, 0.43, 1, 0.14),
    "─": (0, 0.475, 1, 0.05),
    **{sign: (0, 1 - n / 8, 1, n / 8) for n, sign in enumerate("▁▂▃▄▅▆▇█", 1)},
}
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def screen() -> list[Line]:
    """The live board just after the game's largest capture."""
    settings = choose_settings(Xonix, 2, seed=SEED, opening=8)
    with open_backend() as backend:
        built = [build(find_program(bot, Xonix), backend) for bot in BOTS]
        bots = [Bot(bot, Xonix, settings, seat, backend) for seat, bot in enumerate(built)]
        with Match(Xonix, settings, bots) as match, MatchThread(match) as thread:
            thread.play_until(math.inf)
            index = thread.index
            while index.frames[index.turns].to_move is not None:
                time.sleep(0.1)
                thread.catch_up()
            board = LiveBoard(thread, {}, None, shades=True)
            turns = [turn for number in index.captures if (turn := index.frames[number].turn)]
            board.number = max(turns, key=index.gain).number
            return board.draw(COLUMNS, ROWS)


def picture(lines: list[Line], columns: int) -> str:
    width, height = columns * WIDE + 2 * MARGIN, len(lines) * HIGH + 2 * MARGIN
    shapes: list[str] = []
    for row, line in enumerate(lines):
        column = 0
        for segment in line:
            shapes += _shapes(segment, column * WIDE, row * HIGH)
            column += segment.cell_length
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{-MARGIN} {-MARGIN} {width} {height}" font-family="{FONT}" font-size="16">\n'
        "<title>A game of Xonix on arena's live board</title>\n"
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="100%" height="100%" rx="10" fill="{PAPER}"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _shapes(segment: Segment, left: int, top: int) -> Iterator[str]:
    style = segment.style or Style()
    ink = style.color.get_truecolor().hex if style.color and not style.color.is_default else INK
    ground = style.bgcolor
    paper = ground.get_truecolor().hex if ground and not ground.is_default else None
    if style.reverse:
        ink, paper = paper or PAPER, ink
    if paper:
        yield _box(left, top, segment.cell_length * WIDE, HIGH, f'fill="{paper}"')
    paint = f'fill="{ink}"' + ' opacity=".55"' * bool(style.dim)
    letters = {}
    for index, sign in enumerate(segment.text):
        x = left + index * WIDE
        if sign in BLOCKS:
            across, down, wide, high = BLOCKS[sign]
            yield _box(x + across * WIDE, top + down * HIGH, wide * WIDE, high * HIGH, paint)
        elif "⠀" <= sign <= "⣿":
            for bit, (across, down) in enumerate(BRAILLE_DOTS):
                if ord(sign) >> bit & 1:
                    yield _box(x + 1 + across * WIDE / 2, top + 1 + down * HIGH / 4, 3, 3, paint)
        elif sign != " ":
            letters[x] = escape(sign)
    if letters:
        places, text = " ".join(map(str, letters)), "".join(letters.values())
        weight = ' font-weight="bold"' * bool(style.bold)
        yield f'<text x="{places}" y="{top + 15}" {paint}{weight}>{text}</text>'


def _box(x: float, y: float, width: float, height: float, paint: str) -> str:
    size = f'width="{width:g}" height="{height:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} {paint} shape-rendering="crispEdges"/>'


if __name__ == "__main__":
    Path(__file__).with_name("board.svg").write_text(picture(screen(), COLUMNS), encoding="utf-8")

"""The timeline: the score chart, the bots' own plots, and a bar with what happened when.

Each column samples the game, so drawing costs the same however long the game is.
"""

from collections.abc import Sequence

from arena.translation import regrouped, tr
from arena.views.colours import seat_colour
from arena.views.screen.board import pattern
from arena.views.screen.lines import ALARM, Line, blend, fit, shorten, span, spread
from arena.views.text import score_text
from arena.views.turn_index import Curve, TurnIndex

GUTTER = 16
"""The width of the labels to the left."""

_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_LEVELS = "▁▂▃▄▅▆"
_NAMED_EVERY = 20
"""Without colours, a score's curve shows its seat's pattern once in this many columns."""


class Chart:
    """The first `turns` turns of a game, across the width of a screen."""

    def __init__(self, index: TurnIndex, turns: int, width: int, *, shades: bool) -> None:
        self.index, self.turns, self.shades = index, turns, shades
        self.columns = max(2, width - GUTTER)

    def turn_at(self, x: int) -> int:
        """The turn that is drawn in a column of the screen."""
        return max(0, min(self.turns, round((x - GUTTER) * self.turns / (self.columns - 1))))

    def draw(self, number: int, height: int, first_curve: int = 0) -> list[Line]:
        """Scores, then as many plots as there is room for, then the bar."""
        curves = [each for each in self.index.curves.values() if not self.index.hides(each.seat)]
        first_curve %= len(curves) or 1
        curves = (curves[first_curve:] + curves[:first_curve])[: room_for_plots(height)]
        return [
            *self._scores(number, height - 1 - len(curves)),
            *(self._plot(curve, number) for curve in curves),
            self._bar(number),
        ]

    def _samples(self, count: int) -> list[int]:
        return [round(x * self.turns / (count - 1)) for x in range(count)]

    def _column(self, number: int) -> int:
        return round(number * (self.columns - 1) / max(1, self.turns))

    def _scores(self, number: int, height: int) -> list[Line]:
        if height < 1:
            return []
        wide, high = 2, 4  # the dots in a character
        samples = [self.index.frames[n].scores for n in self._samples(self.columns * wide)]
        least, most = min(0, *map(min, samples)), max(map(max, samples))
        dots: dict[tuple[int, int], int] = {}
        seats: dict[tuple[int, int], list[int]] = {}
        for seat, scores in enumerate(zip(*samples, strict=True)):
            ys = [_level(score, least, most, height * high) for score in scores]
            for x, (was, now) in enumerate(zip([ys[0], *ys], ys, strict=False)):
                for y in range(min(was + 1, now), max(was - 1, now) + 1):
                    row, dot = divmod(height * high - 1 - y, high)
                    dots[row, x // wide] = dots.get((row, x // wide), 0) | _DOTS[dot][x % wide]
                    seats.setdefault((row, x // wide), []).append(seat)
        lines = [[span(" ")] * self.columns for _ in range(height)]
        for (row, column), sharing in seats.items():
            seat = sorted(set(sharing))[column % len(set(sharing))]  # overlapping curves alternate
            sign = chr(_BRAILLE + dots[row, column])
            for named in () if self.shades else sharing:
                if (self.columns - 1 - column) % _NAMED_EVERY == 3 * named:
                    sign = pattern(named)
            lines[row][column] = span(sign, self._ink(seat, column > self._column(number)))
        labels = {
            height - 1: _label("", f"{score_text(least)} ┤"),
            0: _label(tr("score"), f"{score_text(most)} ┤"),
        }
        return [[*labels.get(row, _label("", "│")), *line] for row, line in enumerate(lines)]

    def _plot(self, curve: Curve, number: int) -> Line:
        values = [curve.at(n) for n in self._samples(self.columns)]
        known = [value for value in values if value is not None] or [0.0]
        least, most = min(known), max(known)
        signs = "".join(
            " " if value is None else _LEVELS[_level(value, least, most, len(_LEVELS))]
            for value in values
        )
        name = curve.name if self.shades else f"{pattern(curve.seat)} {curve.name}"
        now, colour = curve.at(number), seat_colour(curve.seat)
        label = _label(name, "" if now is None else f"{now:.4g}", colour)
        cut = self._column(number) + 1
        return [*label, span(signs[:cut], colour), span(signs[cut:], self._ink(curve.seat, True))]

    def _ink(self, seat: int, future: bool) -> str:
        """What comes after the turn on show is faded."""
        if not future:
            return seat_colour(seat)
        return blend(seat_colour(seat), "#484848", 0.65) if self.shades else "dim"

    def _bar(self, number: int) -> Line:
        here, index = self._column(number), self.index
        bar = [span("━")] * here + [span("─", "dim")] * (self.columns - here)
        for turns, sign in ((index.ignored_or_faulted, "!"), (index.captures, "◆")):
            for column, turn in self._by_column(turns).items():
                mover = index.frames[turn].turn
                bar[column] = span(sign, seat_colour(mover.seat) if mover else "none")
        bar[here] = span("●", "bold")
        for column in self._by_column(list(index.faults.values())):
            bar[column] = span("X", f"bold reverse {ALARM}")
        return [*_label(tr("turn"), regrouped(f"{number:,}"), "none"), *bar]

    def _by_column(self, turns: Sequence[int]) -> dict[int, int]:
        return {self._column(turn): turn for turn in turns if turn <= self.turns}


def room_for_plots(height: int) -> int:
    return max(0, min(height - 4, (height - 1) // 2))


def _level(value: float, least: float, most: float, levels: int) -> int:
    # Halved, since the difference of two finite floats may not be finite.
    extent = most / 2 - least / 2
    return round((value / 2 - least / 2) / extent * (levels - 1)) if extent else 0


def _label(name: str, value: str, style: str = "dim") -> Line:
    name = shorten(name, GUTTER - 2 - len(value))
    return fit(spread([span(name, style)], [span(f"{value} ", style)], GUTTER), GUTTER)

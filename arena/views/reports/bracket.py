"""A knockout's bracket in the terminal: a list of ties, which fits any width."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from arena.tournaments.league.bracket import Bracket, Pairing, Side
from arena.translation import tr
from arena.views.common.bracket_notes import decision, tie_title
from arena.views.common.text import one_line
from arena.views.reports.standings import halves


def bracket_report(bracket: Bracket) -> Group:
    return Group(*_lines(bracket))


def _lines(bracket: Bracket) -> Iterator[RenderableType]:
    titled = [
        (tie_title(bracket, stage, tie), tie)
        for stage, ties in enumerate(bracket)
        for tie in sorted(ties, key=lambda tie: not tie.third_place)
    ]
    for title, ties in groupby(titled, key=lambda each: each[0]):
        yield Text(title, "bold")
        for _, tie in ties:
            yield Text("  ") + _tie(tie)
        yield ""


def _tie(tie: Pairing) -> Text:
    between = " – "
    if tie.games:
        between = f"  {' : '.join(halves(side.points) for side in tie.sides if side)}  "
    text = Text(between).join(_side(side, tie.winner) for side in tie.sides)
    if tie.winner:
        outcome = tr("{winner}: {decision}.", winner=one_line(tie.winner), decision=decision(tie))
        text.append(f"\n    {outcome}" if tie.games else f"  {decision(tie)}.", "dim")
    return text


def _side(side: Side | None, winner: str | None) -> Text:
    if side is None:
        return Text("?", "dim")
    style = "bold green" if side.name == winner else ""
    return Text.assemble((f"({side.seed}) ", "dim"), (one_line(side.name), style))

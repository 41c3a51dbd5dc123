"""The worked examples of the built-in games' rules, for `arena rules` and the rules page."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.messages import translatable
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import Rules


class Example(NamedTuple):
    before: Sequence[str]
    move: str
    after: Sequence[str]
    caption: str = ""
    position: str = ""
    """What the bot was sent."""
    greeting: str = ""


_EXAMPLES: dict[Rules, list[Example]] = {
    Xonix: [
        Example(
            ["1111", "1...", "1..3", "1111"],
            "U",
            ["1111", "1113", "1111", "1111"],
            translatable("The step up closes a wall, so the free cells inside it become yours."),
        ),
        Example(
            ["1...", "1..3", "1..1", "1111"],
            "U",
            ["1..3", "1..1", "1..1", "1111"],
            translatable("The board's edge is no wall, so this step takes only its own cell."),
        ),
    ],
    Flood: [
        Example(
            ["..aaa", "..A..", ".....", "bbB.."],
            "U",
            ["..aaa", "..A..", "..B..", "bbb.."],
            translatable("B steps up from the bottom row. Nobody may enter that cell again."),
        ),
        Example(
            ["Aaaaa", ".....", "B....", "b...."],
            "U",
            ["aaaaa", "B....", "b....", "b...."],
            translatable("A, top left, is left no free neighbour. It is out, with 5 cells."),
        ),
    ],
}


def statement_examples(game: Rules) -> list[Example]:
    return _EXAMPLES.get(game, [])

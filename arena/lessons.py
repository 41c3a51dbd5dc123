"""For each rung of a built-in game's ladder, the one idea that beats it.

A lesson's code is in `bots/lessons/`. It builds on the starter and on the lessons before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from arena.messages import translatable
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import Rules
from arena.referees.programs.house_bots import BUNDLED
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import PASCAL, PYTHON
from arena.starters import with_translated_comments
from arena.translation import tr

LANGUAGES = (PYTHON, PASCAL)


class Picture(NamedTuple):
    board: Sequence[str]
    """Its rows, as a spectator sees them."""
    labels: Sequence[str]
    """Rows of the same shape: a sign to write on a cell, or a space."""
    caption: str


class Lesson(NamedTuple):
    title: str
    text: str
    """Markdown."""
    pictures: Sequence[Picture]


def lessons_of(game: Rules) -> dict[str, Lesson]:
    """By the rung that each one beats, lowest first."""
    return _LESSONS.get(game, {})


def how_to_use(game: Rules, rung: str) -> str:
    """Markdown. It names the earlier lessons, which a starter that beats their rungs skips."""
    rungs = list(lessons_of(game))
    start = tr("Begin with the starter.")
    if earlier := ", ".join(rungs[: rungs.index(rung)]):
        start = tr("**First add the code of these lessons**, in order: {bots}.", bots=earlier)
    return f"{start} " + tr(
        "Put this code just above the function `choose`, and delete any older function that has"
        " the same name as a new one."
    )


def lesson_code(game: Rules, rung: str, language: Language) -> str:
    """With its comments in the reader's language."""
    file = BUNDLED / "lessons" / game.name / f"{rung}{language.suffixes[0]}"
    return with_translated_comments(file).decode("utf-8-sig")


_FIRST_THERE = translatable("Count who gets there first")
_WHO_IS_FIRST = translatable(
    "greedy never looks at you, so it doesn't notice when you cut it off. Mark each free cell as"
    " yours if you can reach it sooner than the opponent, and as theirs otherwise. One"
    " breadth-first search does it, started from both of you at once.\n\n"
    "Your cells less theirs is your **lead**. Try each step, and take the one with the largest"
    " lead. The bot then walls off most of the board by itself, and fills it afterwards."
)
_THINK_AHEAD = translatable("Expect the best reply")
_BEST_REPLY = translatable(
    "voronoi counts cells as you now do, but it looks at its own step alone. Look one move"
    " further: after each of your steps, try each of its replies, and count the lead again.\n\n"
    "It will choose the reply that is worst for you, so a step is worth the **smallest** of those"
    " leads. Take the step whose worst case is best. This is called minimax."
)

_LESSONS: dict[Rules, dict[str, Lesson]] = {
    Xonix: {
        "random": Lesson(
            translatable("Take the shortest way to a free cell"),
            translatable(
                "A turn spent on your own cells gains nothing, and random spends most of its turns"
                " so. Find the nearest free cell by **breadth-first search**: look at the cells one"
                " step away, then at their neighbours, and so on.\n\n"
                "Give each step a `value`, and take the best one. Later lessons change only how"
                " that value is counted."
            ),
            [
                Picture(
                    ("1111.", "1311.", "1112.", "2224."),
                    (" 3   ", "4 2  ", " 4   ", "     "),
                    translatable(
                        "The steps from each neighbour to the nearest free cell. Go right."
                    ),
                )
            ],
        ),
        "greedy": Lesson(
            _FIRST_THERE,
            _WHO_IS_FIRST,
            [
                Picture(
                    ("1113..", "......", "......", "......", "....4.", "....22"),
                    ("    ++", "++++++", "++++--", "------", "---- -", "----  "),
                    translatable(
                        "You are first to the cells with +. Along the wall: a lead of -4."
                    ),
                ),
                Picture(
                    ("111...", "..3...", "......", "......", "....4.", "....22"),
                    ("   +++", "++ +++", "++++--", "+++---", "---- -", "----  "),
                    translatable("A step toward the middle instead: a lead of 2."),
                ),
            ],
        ),
        "voronoi": Lesson(
            _THINK_AHEAD,
            _BEST_REPLY,
            [
                Picture(
                    ("11....", ".11...", "..3...", "...42.", "....2.", "....22"),
                    ("      ", "      ", "   0  ", "  0 6 ", "   6  ", "      "),
                    translatable("Your lead after each of its replies. This step is worth 0."),
                )
            ],
        ),
        "champion": Lesson(
            translatable("When you are behind, take a risk"),
            translatable(
                "Whoever moves first can mirror the other, and stay a step ahead. So from the"
                " second seat, careful play loses to champion by a cell.\n\n"
                "While you are behind and half the board is still free, choose between equal steps"
                " by **nearness to the centre**, and not to a free cell. A wall from there cuts off"
                " the most, and champion searches too few moves ahead to see it coming."
            ),
            [
                Picture(
                    ("111....", "..3....", ".......", ".......", ".....4.", ".....2.", ".....22"),
                    ("       ", "       ", "       ", "   *   ", "       ", "       ", "       "),
                    translatable("Of two steps with the same lead, take the one nearer to the *."),
                )
            ],
        ),
    },
    Flood: {
        "random": Lesson(
            translatable("Hug the walls"),
            translatable(
                "random cuts the board into pockets, and soon dies in one. Waste nothing: step to"
                " the neighbour that has the **fewest ways on**, unless it is a dead end. That"
                " keeps the free cells in one piece.\n\n"
                "Give each step a `value`, and take the best one. Later lessons change only how"
                " that value is counted."
            ),
            [
                Picture(
                    ("..Aaa", ".....", ".....", "bbB.."),
                    (" 2   ", "  3  ", "     ", "     "),
                    translatable("The ways on from each neighbour of A. Go left."),
                )
            ],
        ),
        "greedy": Lesson(
            _FIRST_THERE,
            _WHO_IS_FIRST,
            [
                Picture(
                    ("..Aaaa", "......", "......", "......", ".B....", "bb...."),
                    ("++    ", "++++++", "--++++", "------", "- ----", "  ----"),
                    translatable("A is first to the cells with +. Along the wall: a lead of -5."),
                ),
                Picture(
                    ("...aaa", "...A..", "......", "......", ".B....", "bb...."),
                    ("+++   ", "+++ ++", "--++++", "---+++", "- ----", "  ----"),
                    translatable("A step toward the middle instead: a lead of 1."),
                ),
            ],
        ),
        "voronoi": Lesson(
            _THINK_AHEAD,
            _BEST_REPLY,
            [
                Picture(
                    ("....aa", "...aa.", "...A..", ".bB...", ".b....", "bb...."),
                    ("      ", "      ", "  2   ", "   4  ", "      ", "      "),
                    translatable("A's lead after two of B's replies. This step is worth 2."),
                )
            ],
        ),
        "champion": Lesson(
            translatable("Know your opponent"),
            translatable(
                "champion searches far deeper than you, so look for what it assumes. It takes a"
                " player who has stayed for four turns to be a wall, and begins to fill the board"
                " as if it were alone.\n\n"
                "So **lie in wait**: answer `S` until it has wandered off, and you are first to"
                " well over half of the cells. Then play as before. Don't wait while it is near."
                "\n\nThis is a gamble. It wins about two games in three, and loses the rest"
                " heavily, so the ladder may take a few tries."
            ),
            [
                Picture(
                    ("aaaaaa", "aaaaaA", "......", "......", "......", "B....."),
                    ("      ", "      ", "++----", "+++---", "++++--", " ++++-"),
                    translatable("B has not moved, and is first to most of what is left."),
                )
            ],
        ),
    },
}

"""Red Riding Hood as people read it: the statement, the input's format, and the explanation."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain

from arena.messages import AnyText, joined, msg, msg_plural, translatable
from arena.referees.puzzles.base import Animation, Puzzle, Scene, Sprite, beyond
from arena.referees.puzzles.grid import Cell, free_cells, inside, is_free
from arena.referees.puzzles.input_lines import GAP, NUMBER, Lines, named
from arena.referees.puzzles.riding_hood import cases
from arena.referees.puzzles.riding_hood.rules import (
    HOME,
    MAX_MOVES,
    MAX_SIDE,
    NO_WAY,
    TREE,
    Forest,
    best_route,
    solve,
    walk,
)

STATEMENT = translatable("""\
Find Red Riding Hood's quickest way through a forest, past a wolf whose route is known.

She starts at the top left of a forest of N rows and M columns, and must reach the bottom right.

- They move in turn, **wolf first**. She must step to a free side neighbour each time: she may
  not wait, but she may walk back and forth to let him pass.
- They may never share a cell: she may not step onto him, nor be where he steps next.
- When his route runs out he stays where he is. It is promised that he doesn't cut her off there.
- On reaching the bottom right he is killed and gone. **Ruling:** this happens on his first
  arrival, or at once if he starts there, and the rest of his route is dropped unchecked.

Print the fewest steps that she needs. **Ruling:** she is done on arrival, whatever his next step.
The answer is `-1` if she cannot get there, also when the goal is blocked, and `0` in a 1×1 forest.

Input: `N M`, each from 1 to 150; then N lines of M characters, `.` for a free cell and `#` for a
blocked one; the wolf's row and column, from 1; and his route of up to 32,000 letters, possibly
none. `L` and `R` lower and raise the column, `U` and `D` the row. **Ruling:** it is an input error
if her first cell is blocked, if the wolf starts on it (except in a 1×1 forest), or if he stands or
walks on a blocked cell or outside the forest.

```
3 5
.....
.#...
...#.
1 2
RRLDRRD
```

The answer is 8.

Use stdin and stdout, or read `INPUT.TXT` and write `OUTPUT.TXT`.
""")


_WOLF_START = re.compile(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}\s*[)\]]?")
_HER, _WOLF = Sprite("hero", "R "), Sprite("foe", "W ")
_PATH, _GOAL, _KILL = Sprite("path", "• "), Sprite("goal", "⌂ "), Sprite("blast", "**")
_PACING_SCENES = 60


def _parse(lines: Lines) -> Forest:
    rows, columns = lines.numbers(msg("height"), msg("width"))
    lines.limit(rows * columns, MAX_SIDE**2, msg("cells"))
    first_row = lines.upcoming()
    grid = lines.grid(rows, columns, TREE, msg("the height comes first"))
    if not is_free(grid, HOME):
        raise lines.error(msg("her starting cell, the top left, is blocked."), first_row)

    wanted = msg("the wolf's row and column")
    text = lines.take(wanted)
    found = _WOLF_START.match(text)
    if not found:
        raise lines.unexpected(text, wanted)
    wolf = int(found[1]) - 1, int(found[2]) - 1
    if wolf == HOME and rows * columns > 1:
        raise lines.error(msg("the wolf starts on her cell, the top left."))

    route, ends = _route(lines, text[found.end() :])
    forest = Forest(grid, wolf, route)
    if stray := _stray(forest):
        move, cause = stray
        raise lines.error(cause, ends[bisect_left(ends, (move, 0))][1])
    return forest


def _route(lines: Lines, beginning: str) -> tuple[str, list[tuple[int, int]]]:
    """The route, which may span lines, and each line's running total of moves and its number."""
    pieces, ends, moves = [], [], 0
    for text in chain([beginning], lines):
        piece = "".join(text.replace(",", " ").split())
        if unknown := re.search("[^LRUDlrud]", piece):
            raise lines.error(
                msg(
                    "unknown character {character} at move {move} of the wolf's route:"
                    " a move is L, R, U or D.",
                    character=named(unknown[0]),
                    move=moves + unknown.start() + 1,
                )
            )
        moves += len(piece)
        lines.limit(moves, MAX_MOVES, msg("moves"))
        pieces.append(piece.upper())
        ends.append((moves, lines.number))
    return "".join(pieces), ends


def _stray(forest: Forest) -> tuple[int, AnyText] | None:
    """The move at which the wolf is first off the path, 0 for his start, and what he did."""
    path = set(free_cells(forest.grid))
    for move, cell in enumerate(forest.trail()):
        if cell not in path:
            why = _why_off_path(forest, cell)
            if not move:
                return move, msg("the wolf starts off the path: {why}.", why=why)
            return move, msg(
                "the wolf leaves the path at move {move} ({letter}): {why}.",
                move=move,
                letter=forest.route[move - 1],
                why=why,
            )
    return None


def _why_off_path(forest: Forest, cell: Cell) -> AnyText:
    if inside(forest.grid, cell):
        return msg("{place} is blocked", place=_place(cell))
    return msg(
        "{place} is outside a forest {height} high and {width} wide",
        place=_place(cell),
        height=len(forest.grid),
        width=len(forest.grid[0]),
    )


def _write(forest: Forest) -> str:
    header = f"{len(forest.grid)} {len(forest.grid[0])}"
    wolf = f"{forest.wolf[0] + 1} {forest.wolf[1] + 1}"
    return "\n".join([header, *forest.grid, wolf, forest.route, ""])


def _excess(forest: Forest) -> list[AnyText]:
    return beyond(
        (len(forest.grid), MAX_SIDE, msg("rows")),
        (len(forest.grid[0]), MAX_SIDE, msg("columns")),
        (len(forest.route), MAX_MOVES, msg("moves")),
    )


def _place(cell: Cell) -> AnyText:
    return msg("row {row}, column {column}", row=cell[0] + 1, column=cell[1] + 1)


def _explain(forest: Forest) -> Iterator[AnyText]:
    route, trail = best_route(forest), forest.trail()
    if route is None:
        yield _obstacle(forest)
        return
    if not route:
        yield msg("She starts at the goal.")
        return
    yield msg("Her route: {route}", route=route)
    alone = solve(forest.without_wolf())
    if len(route) > alone:
        yield msg_plural(
            "Without the wolf she would need {n} step, and not {steps}.",
            "Without the wolf she would need {n} steps, and not {steps}.",
            alone,
            steps=len(route),
        )
    path = walk(HOME, route, forest.goal)
    if again := _returns(path):
        yield msg(
            "She first steps back at step {step}, to {place}.",
            step=again[0],
            place=_place(path[again[0]]),
        )
    if len(trail) - 1 <= len(route):
        yield _wolfs_end(trail, forest.goal)


def _wolfs_end(trail: Sequence[Cell], goal: Cell) -> AnyText:
    move, where = len(trail) - 1, _place(trail[-1])
    if trail[-1] == goal and move:
        return msg("The wolf is killed after his move {move}.", move=move)
    if trail[-1] == goal:
        return msg("The wolf is killed from the start.")
    if move:
        return msg("The wolf stays at {place} after his move {move}.", place=where, move=move)
    return msg("The wolf stays at {place} from the start.", place=where)


def _obstacle(forest: Forest) -> AnyText:
    if not is_free(forest.grid, forest.goal):
        return msg("She has no route: the goal is blocked.")
    if solve(forest.without_wolf()) == NO_WAY:
        return msg("She has no route: no path leads to the goal.")
    return msg("She has no route: whichever way she goes, the wolf catches her or cuts her off.")


def _first_visits(path: list[Cell]) -> dict[Cell, int]:
    return {cell: step for step, cell in reversed(list(enumerate(path)))}


def _returns(path: list[Cell]) -> list[int]:
    """The steps onto a cell where she has been."""
    visits = _first_visits(path)
    return [step for step, cell in enumerate(path) if visits[cell] < step]


def _animation(forest: Forest) -> Animation:
    """Moments are half-steps: he moves at the odd ones, and she at the even ones."""
    route, trail = best_route(forest), forest.trail()
    path = walk(HOME, route or "", forest.goal)
    visits = _first_visits(path)
    killed = len(trail) - 1 if trail[-1] == forest.goal else None
    failure = "" if route is not None else _obstacle(forest)

    def scene(moment: int) -> Scene:
        step, move = moment // 2, (moment + 1) // 2
        wolf = trail[min(move, len(trail) - 1)]
        sprites = {cell: _PATH for cell, first in visits.items() if first <= step}
        sprites[forest.goal] = _GOAL
        dead = killed is not None and move >= killed
        if not dead or move == killed:
            sprites[wolf] = _KILL if dead else _WOLF
        if failure:
            return Scene(
                msg("His move {move}. {failure}", move=move, failure=failure), sprites, wolf
            )
        sprites[path[step]] = _HER
        news = [msg("Step {step} of {steps}.", step=step, steps=len(path) - 1)]
        news += [msg("The wolf is dead.")] if dead else []
        return Scene(joined(*news), sprites, path[step])

    # A long wait for the wolf is shown by samples, so that it doesn't crowd out her journey.
    waiting = _returns(path)
    skipped = set(waiting) - set(waiting[:: len(waiting) // _PACING_SCENES + 1])
    moments = [m for m in range(2 * len(path) - 1) if (m + 1) // 2 not in skipped]
    legend = {
        _HER: msg("Red Riding Hood"),
        _PATH: msg("her path"),
        _WOLF: msg("wolf"),
        _GOAL: msg("goal"),
    }
    return Animation(
        forest.grid, legend, range(0, 2 * len(trail), 2) if failure else moments, scene
    )


RIDING_HOOD = Puzzle(
    name="riding-hood",
    statement=STATEMENT,
    parse=_parse,
    write=_write,
    excess=_excess,
    solve=solve,
    explain=_explain,
    animation=_animation,
    is_fair=cases.is_fair,
    tests=cases.tests,
    draw=cases.draw,
    simpler=cases.simpler,
)

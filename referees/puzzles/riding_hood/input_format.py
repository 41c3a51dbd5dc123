"""A forest to and from the statement's format."""

import re
from bisect import bisect_left
from itertools import chain

from arena.messages import AnyText, msg
from arena.referees.puzzles.base import beyond
from arena.referees.puzzles.grid import Cell, free_cells, inside, is_free
from arena.referees.puzzles.input_lines import GAP, NUMBER, Lines, named
from arena.referees.puzzles.riding_hood.rules import HOME, MAX_MOVES, MAX_SIDE, TREE, Forest

_WOLF = re.compile(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}\s*[)\]]?")


def parse(lines: Lines) -> Forest:
    rows, columns = lines.numbers(msg("height"), msg("width"))
    lines.limit(rows * columns, MAX_SIDE**2, msg("cells"))
    first_row = lines.upcoming()
    grid = lines.grid(rows, columns, TREE, msg("the height comes first"))
    if not is_free(grid, HOME):
        raise lines.error(msg("her starting cell, the top left, is blocked."), first_row)

    wanted = msg("the wolf's row and column")
    text = lines.take(wanted)
    found = _WOLF.match(text)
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
        return msg("{place} is blocked", place=place(cell))
    return msg(
        "{place} is outside a forest {height} high and {width} wide",
        place=place(cell),
        height=len(forest.grid),
        width=len(forest.grid[0]),
    )


def write(forest: Forest) -> str:
    header = f"{len(forest.grid)} {len(forest.grid[0])}"
    wolf = f"{forest.wolf[0] + 1} {forest.wolf[1] + 1}"
    return "\n".join([header, *forest.grid, wolf, forest.route, ""])


def excess(forest: Forest) -> list[AnyText]:
    return beyond(
        (len(forest.grid), MAX_SIDE, msg("rows")),
        (len(forest.grid[0]), MAX_SIDE, msg("columns")),
        (len(forest.route), MAX_MOVES, msg("moves")),
    )


def place(cell: Cell) -> AnyText:
    return msg("row {row}, column {column}", row=cell[0] + 1, column=cell[1] + 1)

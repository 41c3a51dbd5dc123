"""A board as both puzzles have it: rows of text, and cells as (row, column) from 0."""

from random import Random

Cell = tuple[int, int]
Grid = tuple[str, ...]

FREE = "."
STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
OPPOSITE = {"L": "R", "R": "L", "U": "D", "D": "U"}


def ahead(cell: Cell, direction: str, steps: int = 1) -> Cell:
    down, right = STEPS[direction]
    return cell[0] + down * steps, cell[1] + right * steps


def inside(grid: Grid, cell: Cell) -> bool:
    return 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])


def is_free(grid: Grid, cell: Cell) -> bool:
    return inside(grid, cell) and grid[cell[0]][cell[1]] == FREE


def cells(grid: Grid) -> list[Cell]:
    return [(row, column) for row in range(len(grid)) for column in range(len(grid[0]))]


def free_cells(grid: Grid) -> list[Cell]:
    return [cell for cell in cells(grid) if is_free(grid, cell)]


def painted(grid: Grid, cell: Cell, letter: str) -> Grid:
    row, column = cell
    return (*grid[:row], grid[row][:column] + letter + grid[row][column + 1 :], *grid[row + 1 :])


def transposed(grid: Grid) -> Grid:
    return tuple(map("".join, zip(*grid, strict=True)))


def transposed_moves(moves: str) -> str:
    return moves.translate(str.maketrans("LRUD", "UDLR"))


def scattered(random: Random, rows: int, columns: int, wall: str, density: float) -> Grid:
    return tuple(
        "".join(wall if random.random() < density else FREE for _ in range(columns))
        for _ in range(rows)
    )

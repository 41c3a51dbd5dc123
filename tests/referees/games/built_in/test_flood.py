import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import IllegalMove, Setup
from arena.referees.games.built_in.flood import Flood
from tests.support import cases

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


def plain_flood(rows, columns, seats):
    """The rules read literally: yields each position, is sent the move, returns the scores."""
    paths = [[cell] for cell in [(0, columns - 1), (rows - 1, 0), (0, 0), (rows - 1, columns - 1)]]
    paths, out, stayed = paths[:seats], set(), set()

    def step(seat, move):
        row, column = map(sum, zip(paths[seat][-1], STEPS[move], strict=True))
        free = 0 <= row < rows and 0 <= column < columns
        return (row, column) if free and all((row, column) not in p for p in paths) else None

    while True:
        for seat in range(seats):
            if seat in out:
                continue
            if any(step(seat, move) for move in STEPS):
                grid = [["."] * columns for _ in range(rows)]
                for other, path in enumerate(paths):
                    for row, column in path:
                        stands = other not in out and (row, column) == path[-1]
                        grid[row][column] = ("ABCD" if stands else "abcd")[other]
                lines = [f"{rows} {columns}", "ABCD"[seat], *map("".join, grid)]
                move = yield "\n".join(lines) + "\n"
                if move == "S":
                    stayed.add(seat)
                elif cell := step(seat, move):
                    paths[seat].append(cell)
                    stayed.clear()
                else:
                    out.add(seat)
            else:
                out.add(seat)
            if out | stayed == set(range(seats)):
                return [len(path) for path in paths]


def play(game, move):
    try:
        game.play(move)
    except IllegalMove:
        game.forfeit()


@pytest.mark.parametrize("case", cases("flood"), ids=lambda case: str(case["scores"]))
def test_whole_games(case):
    game = Flood(Setup(seats=case["players"], size=(case["rows"], case["cols"])))
    for move in case["moves"]:
        assert game.to_move is not None
        play(game, move)
    assert game.to_move is None
    assert (list(game.scores()), list(game.board())) == (case["scores"], case["board"])


@given(st.integers(2, 7), st.integers(2, 7), st.integers(2, 4), st.integers(0, 2**32))
def test_agrees_with_the_plain_rules(rows, columns, seats, seed):
    chance, game = random.Random(seed), Flood(Setup(seats=seats, size=(rows, columns)))
    plain, move = plain_flood(rows, columns, seats), None
    with pytest.raises(StopIteration) as end:
        while True:
            position = plain.send(move)
            assert game.to_move is not None
            assert game.position() == position
            move = chance.choice([*game.legal_moves() * 8, *"SSSSLRUD"])
            play(game, move)
    assert game.to_move is None
    assert list(game.scores()) == end.value.value


def test_the_statements_example():
    game = Flood(Setup(seats=2, size=(4, 5)))
    for move in "LRLRD":
        game.play(move)
    assert game.position() == "4 5\nB\n..aaa\n..A..\n.....\nbbB..\n"


def test_ranks_follow_the_scores_alone():
    game = Flood(Setup(seats=3, size=(4, 4)))
    for move in "DSSUSS":
        if game.to_move is not None:
            play(game, move)
    assert (game.to_move, game.ranks()) == (None, [1, 2, 2])

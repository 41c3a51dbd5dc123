import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena import Effect, Setup
from arena.referees.games.built_in.xonix import Xonix
from tests.support import cases

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
CELLS = {(row, column) for row in range(15) for column in range(15)}


class PlainXonix:
    """The rules read literally."""

    def __init__(self):
        self.cursors = [(0, 0), (14, 14)]
        self.owner = {cell: seat for seat, cell in enumerate(self.cursors)}
        self.turns = 0

    @property
    def over(self):
        return len(self.owner) == len(CELLS) or self.turns == 1000

    def play(self, move):
        seat, self.turns = self.turns % 2, self.turns + 1
        target = tuple(map(sum, zip(self.cursors[seat], STEPS[move], strict=True)))
        if target not in CELLS or self.owner.get(target, seat) != seat:
            return
        self.cursors[seat], self.owner[target] = target, seat
        outside, todo = {(-1, -1)}, [(-1, -1)]
        for row, column in todo:
            for down, right in STEPS.values():
                cell = row + down, column + right
                near = min(cell) >= -1 and max(cell) <= 15
                if near and cell not in outside and self.owner.get(cell) != seat:
                    outside.add(cell)
                    todo.append(cell)
        self.owner |= dict.fromkeys(CELLS - outside - set(self.owner), seat)

    def position(self):
        def mark(cell):
            if cell not in self.owner:
                return "."
            return str(1 + (self.owner[cell] != self.turns % 2) + 2 * (cell in self.cursors))

        return "".join("".join(mark((r, c)) for c in range(15)) + "\n" for r in range(15))


def played(first, second=""):
    """The second seat walks into the wall once its moves run out."""
    game = Xonix(Setup(seats=2))
    for mine, theirs in zip(first, second.ljust(len(first), "D"), strict=True):
        effect = game.play(mine)
        game.play(theirs)
    return game, effect


@pytest.mark.parametrize("case", cases("xonix"), ids=lambda case: str(case["scores"]))
def test_whole_games(case):
    game = Xonix(Setup(seats=2))
    for move in case["moves"]:
        assert game.to_move is not None
        game.play(move)
    assert game.to_move is None
    assert (list(game.scores()), list(game.board())) == (case["scores"], case["board"])


@settings(max_examples=8)
@given(st.integers(0, 2**32))
def test_agrees_with_the_plain_rules(seed):
    chance, game, plain = random.Random(seed), Xonix(Setup(seats=2)), PlainXonix()
    headings = ["R", "L"]
    while not plain.over:
        assert game.position() == plain.position()
        if chance.random() < 0.3:  # long strokes make loops
            headings[game.to_move] = chance.choice("LRUD")
        move = headings[game.to_move]
        game.play(move)
        plain.play(move)
    assert game.to_move is None
    assert list(game.scores()) == [list(plain.owner.values()).count(seat) for seat in (0, 1)]


def test_a_boundary_that_closes_diagonally_encloses():
    game, effect = played("RRDDLLRRUULLD")
    assert [row[:4] for row in game.board()[:3]] == ["111.", "311.", "111."]
    game, effect = played("DDRRU" + "DLLUU" + "R")
    assert effect is Effect.CAPTURE
    assert [row[:4] for row in game.board()[:3]] == ["13..", "111.", "111."]


def test_the_edge_is_no_wall():
    game, effect = played("DRRU")
    assert effect is None
    assert game.board()[0].startswith("1.3.")


def test_a_move_off_the_board_spends_the_turn():
    game = Xonix(Setup(seats=2))
    assert game.play("U") is Effect.IGNORED
    assert (game.to_move, game.scores()) == (1, [1, 1])


def test_the_offender_loses_whatever_the_score():
    game, _ = played("RRR")
    game.forfeit()
    assert (game.to_move, game.scores(), game.ranks()) == (None, [4, 1], [2, 1])

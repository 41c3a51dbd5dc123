import itertools
from typing import ClassVar

import pytest

from arena.errors import ArenaError
from arena.referees.games.base import Cell, Game, IllegalMove, UnreadableMove
from arena.referees.games.loading import BUILT_IN
from arena.referees.match.checks import game_check
from arena.referees.match.checks.game_check import check_game


class Nim(Game):
    name = "nim"

    def __init__(self, setup):
        super().__init__(setup)
        self.left, self.won = 9, [0, 0]

    def position(self):
        return f"{self.left}\n"

    def legal_moves(self):
        return ["1", "2"][: self.left]

    def play(self, move):
        if move not in self.legal_moves():
            raise UnreadableMove
        self.left -= int(move)
        self.won[self.to_move] = int(not self.left)
        self.to_move = 1 - self.to_move if self.left else None

    def scores(self):
        return self.won

    def board(self):
        return [("|" * self.left).ljust(9)]


@pytest.mark.parametrize("game", [*BUILT_IN, *BUILT_IN.values(), Nim])
def test_sound_games_pass(game):
    check_game(game, games=6)


def takes_before_refusing(self, move):
    if move not in self.legal_moves():
        self.left += 1
    Nim.play(self, move)


def refuses(self, move):
    raise IllegalMove


def counts_looks(self):
    self.won[0] += 1
    return "\n"


def prepares(self):
    self.looked = True
    return "\n"


def after_looking(self):
    return [int(not self.left and hasattr(self, "looked")), 0]


TICKS = itertools.count()


@pytest.mark.parametrize(
    ("flaw", "complaint"),
    [
        ({"play": lambda self, move: None}, "has not ended after 500 turns"),
        ({"position": lambda self: f"{next(TICKS)}\n"}, "same setup and moves differ: position"),
        ({"position": counts_looks}, "a second look, with no move between, shows another game"),
        ({"position": prepares, "scores": after_looking}, "the moves alone, played again, give"),
        ({"position": lambda self: "9"}, "ends with a newline"),
        ({"board": lambda self: ["..", "."]}, "all of one length"),
        ({"board": lambda self: []}, "all of one length"),
        ({"board": lambda self: [[".", "."]]}, "rows of printable text"),
        ({"board": lambda self: "..."}, "not one string"),
        ({"legend": {"|": Cell(seat=2)}}, "seat 2 is not playing"),
        ({"scores": lambda self: [float("nan"), 0.5]}, "each seat needs one int"),
        ({"scores": lambda self: [0]}, "each seat needs one int"),
        ({"ranks": lambda self: [0, 1]}, "places count from 1"),
        ({"legal_moves": lambda self: []}, "legal_moves() is empty"),
        ({"legal_moves": lambda self: {"1"}}, "a list or a tuple, not set"),
        ({"legal_moves": lambda self: [1]}, "has 1, which no bot could give"),
        ({"letters": "1"}, "has '2', which no bot could give"),
        ({"play": refuses}, "which legal_moves() offered"),
        ({"play": takes_before_refusing}, "changed the game before it refused"),
        ({"play": lambda self, move: setattr(self, "to_move", 2)}, "neither a seat nor None"),
        ({"forfeit": lambda self: None}, "a turn after its forfeit()"),
    ],
)
def test_each_broken_promise_is_named(flaw, complaint, monkeypatch):
    monkeypatch.setattr(game_check, "MAX_TURNS", 500)
    with pytest.raises(ArenaError) as caught:
        check_game(type("Flawed", (Nim,), flaw))
    assert complaint in str(caught.value)


def test_state_kept_in_the_class_is_found():
    class Shared(Nim):
        history: ClassVar = []

        def play(self, move):
            super().play(move)
            self.history.append(move)
            self.won[0] = len(self.history)

    with pytest.raises(ArenaError, match="same setup and moves differ"):
        check_game(Shared)


def test_a_game_that_trips_over_a_stray_line_gets_its_line_and_the_moves():
    class Trusting(Nim):
        def play(self, move):
            super().play(str(int(move)))

    line = Trusting.play.__code__.co_firstlineno + 1
    with pytest.raises(ArenaError, match=rf"(?s)line {line}: ValueError.*'DEBUG'\]") as caught:
        check_game(Trusting)
    assert isinstance(caught.value.__cause__, ValueError)


def test_every_number_of_seats_and_boards_that_are_not_square_are_tried():
    setups = []

    class Watched(BUILT_IN["flood"]):
        def __init__(self, setup):
            super().__init__(setup)
            setups.append(setup)

    check_game(Watched)
    assert {setup.seats for setup in setups} == {2, 3, 4}
    assert any(setup.size[0] != setup.size[1] for setup in setups)

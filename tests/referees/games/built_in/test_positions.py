"""Typed positions: each real one goes on as its game did, and an impossible one is refused."""

import random

import pytest

from arena.errors import InputError
from arena.referees.games.base import Setup
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.records.start import read_position

FLOOD = "4 5\nB\n..aaa\n..A..\n.....\nbbB..\n"
XONIX = Xonix(Setup(seats=2)).position()


@pytest.mark.parametrize(("game", "seats"), [(Xonix, 2), (Flood, 2), (Flood, 4)])
def test_a_game_goes_on_from_its_typed_position_as_it_would_have(game, seats):
    chance = random.Random(seats)
    for _ in range(5):
        state = game(Setup(seats=seats, size=game.size))
        for _ in range(900):
            if state.to_move is None:
                break
            twin, move = (
                read_position(game, state.position(), "p"),
                chance.choice(state.legal_moves()),
            )
            assert twin.play(move) == state.play(move)
            seen = [(each.to_move, each.board(), each.scores()) for each in (state, twin)]
            assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "typed",
    [
        "\n 4,5\n\nb\n. . a a a\n..A..\n…..\nbbB..",
        FLOOD.replace("\n", " \r\n"),
        FLOOD.translate(str.maketrans("AaB", "АаВ")),
    ],
)
def test_a_board_is_read_as_people_type_it(typed):
    assert read_position(Flood, typed, "p").position() == FLOOD


def with_rows(*rows):
    return "".join(f"{row:.<15}\n" for row in rows) + XONIX[16 * len(rows) :]


@pytest.mark.parametrize(
    ("game", "text", "said"),
    [
        (Flood, FLOOD.replace("4 5", "1 5"), "line 1: each side must be from 2 to 100"),
        (Flood, FLOOD.replace("B\n", "C\n"), "line 2: C is to move, but doesn't stand"),
        (Flood, FLOOD.replace("B\n", ""), "line 2: expected the letter"),
        (Flood, FLOOD.replace(".....", "....A"), "line 5: a second A"),
        (Flood, FLOOD.replace(".....", "..x.."), "line 5: unknown character 'x' in column 3"),
        (Flood, FLOOD.replace(".....", "...."), "line 5: this row's length is 4"),
        (Flood, FLOOD.replace(".....", "D...."), "C has no cell"),
        (Flood, FLOOD.replace(".....\nbbB..", "..a..\nbbBa."), "line 2: B has no free neighbour"),
        (Flood, FLOOD + ".....", "line 7: one row too many"),
        (Xonix, XONIX[:-16], "line 15: expected row 15 of 15"),
        (Xonix, XONIX.replace("4", "2"), "no cursor 4"),
        (Xonix, XONIX.replace(".", "1"), "the game is over"),
        (Xonix, with_rows("311", "1.1", "111"), "line 2: the free cell in column 2 is enclosed"),
    ],
)
def test_an_impossible_position_gets_its_line_and_cause(game, text, said):
    with pytest.raises(InputError, match=said):
        read_position(game, text, "p")

import pytest

from arena import ArenaError, IllegalMove, Setup, SimultaneousGame, check_game
from arena.referees.games.simultaneous import is_mid_round


class Bids(SimultaneousGame):
    """Three rounds, in each of which a seat adds 1 or 2 to its score."""

    name = "bids"
    seats = (2, 3)

    def __init__(self, setup):
        super().__init__(setup)
        self.totals, self.rounds = [0] * setup.seats, 0

    def position(self):
        return f"{self.totals}\n"

    def legal_moves(self):
        return ["1", "2"]

    def play_round(self, moves):
        for seat, move in moves.items():
            self.totals[seat] += int(move)
        self.rounds += 1
        if self.rounds == 3:
            self.movers = ()

    def scores(self):
        return self.totals

    def board(self):
        return [str(self.totals)]


def variant(**parts):
    return type("Variant", (Bids,), parts)


def after(moves, game=Bids, seats=2):
    """`x` is a fault."""
    state = game(Setup(seats=seats))
    for move in moves:
        state.forfeit() if move == "x" else state.play(move)
    return state


def test_every_seat_answers_the_same_state():
    state = after("2")
    assert (state.to_move, state.position(), is_mid_round(state)) == (1, "[0, 0]\n", True)
    state.play("1")
    assert (state.to_move, state.position(), is_mid_round(state)) == (0, "[2, 1]\n", False)


@pytest.mark.parametrize(
    ("moves", "ranks"), [("xx", [1, 1]), ("21xx", [1, 1]), ("21x1", [2, 1]), ("121x", [1, 2])]
)
def test_a_rounds_faults_are_judged_together(moves, ranks):
    assert after(moves[:-1]).to_move == 1
    assert (after(moves).to_move, after(moves).ranks()) == (None, ranks)


def test_the_others_may_play_on_after_a_fault():
    game = variant(outlasts_faults=True)
    state = after("2x1" + "11" + "x2", game, seats=3)
    assert (state.to_move, state.scores(), state.ranks()) == (None, [3, 0, 4], [2, 2, 1])
    assert after("xxx", game, seats=3).to_move is None
    check_game(game)


def test_a_refused_move_is_still_owed():
    state = after("1")
    with pytest.raises(IllegalMove):
        state.play("3")
    assert state.to_move == 1


def leaks(self, move):
    self.totals[self.to_move] += 1


def refuses(self, moves):
    raise IllegalMove


@pytest.mark.parametrize(
    ("flaw", "complaint"),
    [
        ({"check_move": leaks}, "check_move() changed the game"),
        ({"play_round": refuses}, "refuse a move in check_move()"),
        ({"forfeit": lambda self: None}, "can't define play or forfeit"),
        ({"greeting_for": lambda self, seat: "5"}, "greeting_for() must be text that ends"),
        ({"closing_for": lambda self, seat: None}, "closing_for() must be text that ends"),
        ({"position": lambda self: ""}, "position() must be text that ends"),
        ({"board_seen_by": lambda self, seat: ["..", "."]}, "board_seen_by() must give rows"),
        ({"reply_is_complete": lambda self, lines: False}, "reply_is_complete() is wrong"),
        ({"legal_moves": lambda self: ["1\n2"]}, "which no bot could give"),
        ({"house_bots": {"easy": "gone.py"}}, "gone.py is not beside its file"),
        ({"default_options": {"map": None}}, "default_options must be"),
    ],
)
def test_check_game_names_a_broken_promise(flaw, complaint):
    check_game(Bids)
    with pytest.raises(ArenaError) as caught:
        check_game(variant(**flaw))
    assert complaint in str(caught.value)

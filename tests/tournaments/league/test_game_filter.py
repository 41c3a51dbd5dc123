import pytest

from arena.tournaments.league.league import CountedGame, GameFilter
from tests.support import arena, arena_json
from tests.tournaments.leagues import QUICK, summary, walkers, write


@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        (GameFilter("b", lost=True), True),
        (GameFilter("a", lost=True), False),
        (GameFilter("b", "a", lost=True), True),
        (GameFilter("b", "c", lost=True), False),
        (GameFilter("b", "d"), False),
        (GameFilter(against="c"), True),
        (GameFilter(faults=True), False),
    ],
)
def test_with_three_seats_a_loss_is_to_the_opponent_named(wanted, matches):
    assert wanted.matches(CountedGame(1, 1, None, ("a", "b", "c"), summary(3, 2, 1))) is matches


def test_the_list_marks_seats_and_winners_and_can_be_narrowed():
    def listed(*options):
        return len(arena_json("league", "games", "L", *options)["games"])

    bots = *walkers()[:2], write("crasher.py", "exit(1)")
    arena("league", "new", "L", "flood", *bots, *QUICK, "--run")
    assert listed("--faults") == listed("--bot", "crasher", "--lost") == 4
    assert listed("--bot", "a", "--faults") == 0
    lines = arena("league", "games", "L", "--bot", "a", "--against", "crasher").stdout.splitlines()
    assert [line.endswith("→ a wins") for line in lines] == [True, True]
    assert sum("[0] crasher 1 (crash), [1] a " in line for line in lines) == 1
    assert "--bot" in arena("league", "games", "L", "--lost", code=2).stderr
    assert "isn't in" in arena("league", "games", "L", "--against", "z", code=2).stderr

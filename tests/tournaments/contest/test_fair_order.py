from itertools import permutations

from arena.tournaments.contest.fair_order import FairOrder
from arena.tournaments.systems.base import Fixture

FIXTURES = [Fixture(1, None, pair) for pair in permutations("abcd", 2)]


def test_every_game_is_given_once_and_the_least_played_bot_goes_first():
    order = FairOrder(FIXTURES, {"a": 50, "b": 40, "d": 30})
    taken = [fixture for _, fixture in iter(lambda: order.take(()), None)]
    assert sorted(taken) == FIXTURES
    assert [sorted(fixture.players) for fixture in taken[:2]] == [["c", "d"]] * 2
    assert all("c" in fixture.players for fixture in taken[:6])


def test_a_bot_that_has_had_its_turn_waits_only_while_others_can_play():
    order = FairOrder(FIXTURES, {"a": 50, "b": 40, "d": 30})
    taken = [fixture for _, fixture in iter(lambda: order.take({"c"}), None)]
    assert ["c" in fixture.players for fixture in taken] == [False] * 6 + [True] * 6

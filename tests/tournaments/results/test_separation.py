import random
from itertools import permutations

import pytest

from arena.tournaments.results.standings import Tally
from tests.tournaments.leagues import summary


def settled(rounds):
    """Each round is a board, with a's score and b's in both of their games."""
    tally = Tally("ab", seats=2, adds_scores=True)
    for size, *scores in rounds:
        tally.add([0, 1], summary(*scores), size=size)
        tally.add([1, 0], summary(*scores[::-1]), size=size)
    return tally.table("game", tally.games).settled


def test_level_wins_with_far_higher_scores_are_separated():
    assert settled([(None, 200, 10), (None, 99, 100)] * 15)


def test_many_more_wins_with_level_scores_are_not():
    assert not settled([(None, 101, 100)] * 30 + [(None, 100, 129)])


def test_two_rounds_separate_nobody():
    assert not settled([(None, 200, 10)] * 2)


def test_boards_of_different_sizes_add_no_noise():
    assert settled([("small", 100, 60), ("large", 900, 860)] * 5)


def test_the_seat_adds_no_noise():
    tally = Tally("ab", seats=2, adds_scores=True)
    for _ in range(8):
        tally.add([0, 1], summary(201, 10))
        tally.add([1, 0], summary(200, 10))
    assert tally.table("game", 16).settled


@pytest.mark.parametrize("weak", [0, 2])
def test_equal_bots_seldom_look_settled_however_often_that_is_asked(weak):
    """One coin decides both games of the equal pair. The weak bots have a fixed order."""
    chance, names = random.Random(1), "abcd"[: 2 + weak]

    def ever_settled():
        tally = Tally(names, seats=2, adds_scores=False)
        for _ in range(15):
            scores = [*chance.sample([8, 9], 2), 2, 1]
            for bots in permutations(range(len(names)), 2):
                tally.add(bots, summary(*(scores[bot] for bot in bots)))
            if tally.table("game", tally.games).settled:
                return True
        return False

    assert sum(ever_settled() for _ in range(150)) <= 10

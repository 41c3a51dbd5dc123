import random

from arena.tournaments.results.standings import Tally
from tests.tournaments.leagues import summary


def unseparated(games):
    """Each game is a board, with a's score and b's."""
    tally = Tally("ab", seats=2, adds_scores=True)
    for size, *scores in games:
        tally.add([0, 1], summary(*scores), size=size)
    return tally.table("game", tally.games).unseparated


def test_level_wins_with_far_higher_scores_are_separated():
    assert unseparated([(None, 200, 10), (None, 99, 100)] * 10) == []


def test_many_more_wins_with_level_scores_are_not():
    assert unseparated([(None, 101, 100)] * 30 + [(None, 100, 129)]) == [["a", "b"]]


def test_two_games_separate_nobody():
    assert unseparated([(None, 200, 10)] * 2) == [["a", "b"]]


def test_boards_of_different_sizes_add_no_noise():
    assert unseparated([("small", 10, 14), ("large", 900, 700)] * 3) == []


def test_equal_bots_are_separated_about_one_time_in_twenty():
    chance = random.Random(1)
    leagues = (
        [(None, score := chance.randint(50, 150), 200 - score) for _ in range(8)]
        for _ in range(600)
    )
    assert 15 <= sum(not unseparated(games) for games in leagues) <= 50

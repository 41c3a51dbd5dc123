import random
from itertools import permutations

import msgspec
import pytest

from arena.referees.records.faults import Status
from arena.tournaments.results.standings import Tally
from arena.views.notes import table_remarks
from tests.tournaments.leagues import summary


def table(games, names="abcd", adds_scores=False, repeats=(), **more):
    tally = Tally(names, seats=len(games[0][0]), adds_scores=adds_scores, **more)
    for players, result in games:
        tally.add([names.index(name) for name in players], result)
    for players, result in repeats:
        tally.add([names.index(name) for name in players], result, repeat=True)
    return tally.table("game", tally.games)


def ranks(table):
    return [(row.rank, row.name, row.points) for row in table.standings]


def test_a_tie_goes_first_by_points_among_the_tied():
    games = [("ba", summary(2, 1)), ("ac", summary(200, 1)), ("ad", summary(5, 5))]
    games += [("bd", summary(5, 5))]
    assert ranks(table(games)) == [(1, "b", 1.5), (2, "a", 1.5), (3, "d", 1), (4, "c", 0)]


def test_then_by_cell_difference_and_otherwise_the_rank_is_shared():
    games = [("ab", summary(9, 1)), ("bc", summary(9, 1)), ("ca", summary(9, 2))]
    assert ranks(table(games, "abc")) == [(1, "a", 1), (2, "b", 1), (3, "c", 1)]
    games[2] = ("ca", summary(9, 1))
    assert ranks(table(games, "abc")) == [(1, "a", 1), (1, "b", 1), (1, "c", 1)]


def test_a_fault_loses_whatever_the_score():
    result = summary(100, 1, ranks=[2, 1])
    crashed = msgspec.structs.replace(result.seats[0], status=Status.CRASH)
    result = msgspec.structs.replace(result, seats=(crashed, result.seats[1]))
    winner, loser = table([("ab", result)], "ab").standings
    assert (winner.name, winner.wins, winner.faults) == ("b", 1, 0)
    assert (loser.losses, loser.faults, loser.faults_by_kind) == (1, 1, {"crash": 1})


def test_flood_adds_scores_and_a_shared_first_place_is_a_draw():
    games = [("abc", summary(9, 9, 1)), ("bca", summary(2, 11, 2)), ("cab", summary(1, 3, 3))]
    result = table(games, "abc", adds_scores=True)
    assert ranks(result) == [(1, "a", 14), (1, "b", 14), (3, "c", 13)]
    records = [(row.wins, row.draws, row.losses) for row in result.standings]
    assert records == [(0, 2, 1), (0, 2, 1), (1, 0, 2)]
    assert result.crosstable[0] == [(0, 0), (1.5, 3), (2, 3)]


def test_neither_the_order_of_bots_nor_of_games_matters():
    chance = random.Random(1)
    games = [(pair, summary(*chance.choices([1, 2], k=2))) for pair in permutations("abcd", 2)]
    for names in permutations("abcd"):
        assert table(chance.sample(games, len(games)), names) == table(games)


def test_repeats_score_points_but_do_not_narrow_the_intervals():
    games = [("ab", summary(2, 1)), ("ba", summary(1, 2))]
    once, often = table(games, "ab"), table(games, "ab", repeats=games * 50)
    assert often.standings[0].points == 102
    assert often.standings[0].elo_error == once.standings[0].elo_error
    assert table_remarks(often) == ["100 games repeat others, move for move."]


def pair(a, b, *scores):
    """A game from each seat, in both of which each bot has its own score."""
    return [(a + b, summary(*scores)), (b + a, summary(*scores[::-1]))]


def ranges(table):
    return {row.name: (row.best_place, row.worst_place) for row in table.standings}


def test_three_that_each_beat_the_rest_six_times_share_only_the_top_places():
    games = [game for a in "abc" for b in "def" for game in pair(a, b, 2, 1)]
    level = [*permutations("abc", 2), *permutations("def", 2)]
    result = table((games + [(bots, summary(2, 1)) for bots in level]) * 3, "abcdef")
    assert ranges(result) == dict.fromkeys("abc", (1, 3)) | dict.fromkeys("def", (4, 6))
    assert not result.settled


def test_house_bots_take_no_place_and_need_not_be_separated():
    games = pair("a", "b", 1, 1) + pair("c", "d", 2, 1)
    games += [game for a in "ab" for b in "cd" for game in pair(a, b, 2, 1)]
    result = table(games * 9, house="ab")
    assert [(row.rank, row.house, row.place) for row in result.standings] == [
        (1, True, None),
        (1, True, None),
        (3, False, 1),
        (4, False, 2),
    ]
    assert result.settled and ranges(result)["c"] == (1, 1)
    assert not table(games * 9, house="abc").settled  # a lone entrant is measured against them


def test_where_scores_are_added_up_the_rating_follows_them():
    result = table(pair("a", "b", 100, 101) * 9 + pair("a", "b", 200, 10), "ab", adds_scores=True)
    best, worst = result.standings
    assert (best.name, best.wins) == ("a", 2)
    assert best.elo == -worst.elo > 0


@pytest.mark.parametrize("adds_scores", [False, True])
@pytest.mark.parametrize(("beaten_by", "order"), [("bcd", "a"), ("b", "bacd"), ("", "abcd")])
def test_a_gauntlets_first_bot_stands_below_those_that_beat_it(adds_scores, beaten_by, order):
    scores = {
        bot: (40, 90 - at) if bot in beaten_by else (50, 30 - at) for at, bot in enumerate("bcd")
    }
    games = [game for bot in "bcd" for game in pair("a", bot, *scores[bot])]
    rows = table(games, adds_scores=adds_scores, challenged=0).standings
    assert "".join(row.name for row in rows).endswith(order)
    assert [row.elo for row in rows] == sorted((row.elo for row in rows), reverse=True)

import random
from itertools import permutations

import msgspec

from arena.referees.records.faults import Status
from arena.tournaments.results.standings import Tally
from arena.views.notes import table_remarks
from tests.tournaments.leagues import summary


def table(games, names="abcd", adds_scores=False, repeats=()):
    tally = Tally(names, seats=len(games[0][0]), adds_scores=adds_scores)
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
    assert "--opening" in table_remarks(often)[-1]


def test_it_says_which_neighbours_cannot_be_separated():
    games = [("ab", summary(2, 1))] * 11 + [("ba", summary(2, 1))] * 9
    games += [("ac", summary(2, 1)), ("bc", summary(2, 1))] * 20
    assert table_remarks(table(games, "abc")) == [
        "These can't be separated from their neighbours yet: a and b."
    ]

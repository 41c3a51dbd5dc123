import pytest
from msgspec.structs import replace

from arena.errors import InputError
from arena.referees.records.faults import Status
from arena.tournaments.systems.knockout import EXTRA_PAIRS, Decider, Knockout
from tests.tournaments.leagues import summary


def played_out(bots, scores, rounds=1, sizes=(None,)):
    """`scores(fixture)` gives a game's scores. Seed 1 is the bot "1"."""
    start = Knockout([str(seed) for seed in range(1, bots + 1)], rounds=rounds, sizes=sizes)
    results = {}
    for fixture in start.unplayed(results.get):
        assert fixture not in results
        results[fixture] = summary(*scores(fixture))
    end = start.after(results.get)
    assert end.games == len(results)
    assert all(end.includes(*fixture) for fixture in results)
    return end


def favourites(fixture):
    return [-int(bot) for bot in fixture.players]


@pytest.mark.parametrize("bots", [2, 3, 4, 5, 8, 11, 16, 33])
def test_top_seeds_get_the_byes_and_meet_last(bots):
    knockout = played_out(bots, favourites)
    byes = [int(tie.winner) for tie in knockout.stages[0] if tie.decided_by is Decider.BYE]
    assert sorted(byes) == list(range(1, 2 ** len(knockout.stages) - bots + 1))
    assert knockout.stages[-1][0].players == ("1", "2")
    assert [*knockout.places().values()][:5] == [1, 2, 3, 4, 5][:bots]
    assert knockout.games == 2 * (bots - 1 + (bots >= 4))


def test_the_semi_finals_losers_play_for_third_place():
    knockout = played_out(8, lambda fixture: [int(bot) for bot in fixture.players])
    final, third = knockout.stages[-1]
    assert (final.players, third.players, third.third_place) == (("8", "7"), ("5", "6"), True)
    assert [*knockout.places().values()] == [5, 5, 5, 5, 4, 3, 2, 1]


def test_a_tie_is_a_pair_of_games_for_each_round_and_board():
    ((tie,),) = played_out(2, favourites, rounds=3, sizes=[(4, 4), (5, 5)]).stages
    assert (len(set(tie.fixtures)), tie.points, tie.decided_by) == (12, (12, 0), Decider.GAMES)


@pytest.mark.parametrize(
    ("from_round", "winner", "decider", "pairs"),
    [
        (1, "2", Decider.MARGIN, 1),
        (3, "2", Decider.EXTRA_GAMES, 3),
        (99, "1", Decider.SEEDING, 1 + EXTRA_PAIRS),
    ],
)
def test_a_level_tie_goes_by_margin_then_more_pairs_then_seed(from_round, winner, decider, pairs):
    def first_seat_wins(fixture):
        return [10 + (fixture.players[0] == "2" and fixture.round >= from_round), 5]

    ((tie,),) = played_out(2, first_seat_wins).stages
    assert (tie.winner, tie.decided_by, tie.points) == (winner, decider, (pairs, pairs))


def test_crashing_early_in_a_lost_game_does_not_win_the_margin():
    def result(fixture):
        if fixture.players[0] == "1":
            return summary(120, 105)
        first, second = summary(2, 1).seats
        return replace(summary(2, 1), seats=(first, replace(second, status=Status.CRASH)))

    ((tie,),) = Knockout(["1", "2"], rounds=1, sizes=[None]).after(result).stages
    assert (tie.winner, tie.decided_by) == ("2", Decider.FORFEITS)


def test_games_won_count_before_the_margin():
    def scores(fixture):
        own = {"1": 100, "2": 0} if fixture.round == 1 else {"1": 0, "2": 1}
        return [own[bot] for bot in fixture.players]

    assert played_out(2, scores, rounds=3).stages[0][0].winner == "2"


def test_it_waits_for_the_games_that_a_tie_depends_on():
    results = {}
    fixtures = Knockout("abc", rounds=1, sizes=[None]).unplayed(results.get)
    first, second = next(fixtures), next(fixtures)
    assert next(fixtures) is None
    results[first] = summary(0, 1)
    assert next(fixtures) is None
    results[second] = summary(1, 0)
    assert next(fixtures).players == ("a", "c")


@pytest.mark.parametrize("bots", [0, 1])
def test_too_few_bots_have_no_bracket(bots):
    assert played_out(bots, favourites).stages == []


def test_too_many_games_are_refused():
    with pytest.raises(InputError, match="the limit is 1,000,000"):
        Knockout("abc", rounds=1_000_000, sizes=[None])

from collections import Counter
from itertools import combinations, permutations

import pytest

from arena.errors import InputError
from arena.tournaments.systems.base import Fixture
from arena.tournaments.systems.round_robin import RoundRobin


def schedule(bots, seats=2, rounds=1, sizes=(None,), seed=1):
    names = [f"b{number}" for number in range(bots)] if isinstance(bots, int) else bots
    return RoundRobin(names, seats=seats, rounds=rounds, sizes=sizes, seed=seed)


@pytest.mark.parametrize("bots", [0, 1, 2, 3, 6, 30])
def test_every_pair_meets_from_both_seats_with_one_seed(bots):
    games = list(schedule(bots))
    names = [f"b{number}" for number in range(bots)]
    assert sorted(game.players for game in games) == sorted(permutations(names, 2))
    seeds = {game.players: game.seed(1) for game in games}
    assert all(seed == seeds[players[::-1]] for players, seed in seeds.items())
    assert len(set(seeds.values())) == len(games) // 2


@pytest.mark.parametrize(("bots", "seats"), [(3, 3), (6, 3), (13, 3), (4, 4), (8, 4), (10, 4)])
def test_a_small_field_plays_every_group_in_every_rotation(bots, seats):
    groups = Counter(frozenset(game.players) for game in schedule(bots, seats))
    assert groups == {
        frozenset(g): seats for g in combinations([f"b{n}" for n in range(bots)], seats)
    }


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("bots", [4, 9, 11, 12, 14, 15, 16, 30, 61])
def test_all_bots_play_equally_often_in_each_seat(bots, seats):
    plan = schedule(bots, seats, rounds=2, sizes=[(5, 5), (6, 7)])
    games = list(plan)
    assert len(games) == len(set(games)) == plan.games
    seatings = Counter((bot, seat) for game in games for seat, bot in enumerate(game.players))
    assert len(seatings) == bots * seats
    assert set(seatings.values()) == {len(games) // bots}
    assert all(plan.includes(*game) for game in games)


@pytest.mark.parametrize(("bots", "seats"), [(11, 4), (14, 3), (30, 3), (30, 4), (100, 4)])
def test_in_a_balanced_design_all_pairs_meet_about_equally_often(bots, seats):
    plan = schedule(bots, seats)
    groups = {tuple(sorted(game.players)) for game in plan}
    meetings = Counter(pair for group in groups for pair in combinations(group, 2))
    assert not plan.complete
    assert len(meetings) == bots * (bots - 1) // 2
    assert max(meetings.values()) - min(meetings.values()) <= 3


@pytest.mark.parametrize(("bots", "seats"), [(5, 2), (6, 4), (10, 4), (14, 4), (16, 3)])
def test_a_changed_field_reuses_exactly_the_games_that_still_occur(bots, seats):
    before, after = schedule(bots, seats, rounds=2), schedule(bots + 1, seats, rounds=1)
    reused = {game for game in before if after.includes(*game)}
    assert reused == set(before) & set(after)
    assert reused
    if after.complete:
        assert len(reused) == before.games // 2


def test_the_order_of_entry_never_matters():
    names = [f"b{number}" for number in range(12)]
    assert list(schedule(names, 4)) == list(schedule(names[::-1], 4))
    assert list(schedule(names, 4)) != list(schedule(names, 4, seed=2))


def test_a_seed_depends_on_the_league_the_round_and_the_players():
    seeds = {
        Fixture(number, None, players).seed(league)
        for league in (0, 1)
        for number in (1, 2)
        for players in [("a", "b"), ("a", "c")]
    }
    assert len(seeds) == 8


def test_the_draw_never_changes_because_stored_games_depend_on_it():
    games = list(schedule(12, 4, seed=7))
    assert (len(games), games[-1].players, games[-1].seed(7)) == (
        480,
        ("b9", "b6", "b8", "b11"),
        1562530695,
    )


def test_too_large_a_schedule_is_refused_with_its_size():
    with pytest.raises(InputError, match=r"99,990,000 games, and the limit is 1,000,000"):
        schedule(10_000)

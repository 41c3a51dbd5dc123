from collections import Counter

import pytest

from arena.tournaments.systems.gauntlet import Gauntlet


def gauntlet(bots, seats=2):
    return Gauntlet(bots, seats=seats, rounds=2, sizes=[None], seed=1)


def test_the_first_bot_plays_each_other_from_both_seats():
    games = Counter("".join(game.players) for game in gauntlet("zabc"))
    assert games == dict.fromkeys(["za", "az", "zb", "bz", "zc", "cz"], 2)
    assert not gauntlet("zabc").includes(1, None, "ab")


@pytest.mark.parametrize(("bots", "seats"), [("zab", 3), ("zabc", 3), ("zabc", 4), ("zabcdef", 4)])
def test_with_more_seats_it_is_in_every_game_and_the_others_play_equally(bots, seats):
    plan = gauntlet(bots, seats)
    games = list(plan)
    assert len(games) == len(set(games)) == plan.games
    assert all("z" in game.players and plan.includes(*game) for game in games)
    seatings = Counter((bot, seat) for game in games for seat, bot in enumerate(game.players))
    assert len({seatings[bot, seat] for bot in bots[1:] for seat in range(seats)}) == 1


def test_too_few_bots_play_nothing():
    assert gauntlet("z").games == gauntlet("").games == 0

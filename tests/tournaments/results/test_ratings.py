import math
from itertools import combinations

import choix
import numpy as np
import pytest

from arena.tournaments.results.ratings import ELO, PRIOR_ELO, fit_ratings


def simulate(chance, elo, games, seats=2, draw_rate=0.0):
    """Wins and draws, with every group playing `games` times and placed by Plackett–Luce."""
    wins, draws = np.zeros((2, len(elo), len(elo)), dtype=int)
    for group in combinations(range(len(elo)), seats):
        merits = elo[list(group)] / ELO + chance.gumbel(size=(games, seats))
        for (first, a), (second, b) in combinations(enumerate(group), 2):
            ahead = merits[:, first] > merits[:, second]
            # Taking as many wins from each side keeps the expected score.
            expected = 1 / (1 + math.exp((elo[b] - elo[a]) / ELO))
            lost = draw_rate * min(expected, 1 - expected)
            drawn = chance.random(games) < lost / np.where(ahead, expected, 1 - expected)
            wins[a, b] += (ahead & ~drawn).sum()
            wins[b, a] += (~ahead & ~drawn).sum()
            draws[[a, b], [b, a]] += drawn.sum()
    return wins, draws


def test_the_fit_agrees_with_choix():
    chance = np.random.default_rng(1)
    wins, draws = simulate(chance, chance.normal(0, 200, 8), 10, draw_rate=0.3)
    # choix has no draws, so a win is entered twice, a draw once each way, and the prior doubled.
    pairs = [pair for pair in np.ndindex(8, 8) for _ in range(2 * wins[pair] + draws[pair])]
    expected = ELO * choix.opt_pairwise(8, pairs, alpha=(ELO / PRIOR_ELO) ** 2, tol=1e-9)
    assert fit_ratings(wins, draws).elo == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("bots", "games", "seats", "draw_rate"),
    [(8, 10, 2, 0), (20, 2, 2, 0), (6, 20, 2, 0.6), (6, 6, 3, 0), (6, 8, 4, 0)],
)
def test_the_intervals_cover_about_95_percent(bots, games, seats, draw_rate):
    chance, covered = np.random.default_rng(2), []
    for _ in range(1200 // bots):
        elo = chance.normal(0, 120, bots)
        ratings = fit_ratings(*simulate(chance, elo, games, seats, draw_rate), seats)
        covered += list(abs(ratings.elo - (elo - elo.mean())) <= ratings.errors)
    assert 0.925 <= np.mean(covered) <= 0.975


def test_a_sweep_is_finite():
    ratings = fit_ratings([[0, 6], [0, 0]], [[0, 0], [0, 0]])
    assert 200 < ratings.elo[0] == pytest.approx(-ratings.elo[1])
    assert 100 < ratings.errors[0] < 1000
    assert fit_ratings([[0, 10**6], [0, 0]], [[0, 0], [0, 0]]).elo[0] < 2000


def test_all_draws_and_a_bot_with_no_games_are_finite():
    ratings = fit_ratings([[0] * 3] * 3, [[0, 6, 0], [6, 0, 0], [0, 0, 0]])
    assert ratings.elo == [0, 0, 0]
    assert 0 < ratings.errors[0] < 200
    assert ratings.errors[2] == pytest.approx(1.96 * PRIOR_ELO, rel=1e-3)
    alone = fit_ratings([[0] * 2] * 2, [[0, 6], [6, 0]])
    assert ratings.errors[:2] == pytest.approx(alone.errors)
    assert fit_ratings([], []).elo == []

import math
import statistics

import pytest

from arena.tournaments.lab.spsa import Spsa
from benchmarks.simulations import SURFACES, elo_left


@pytest.mark.parametrize("by", ["margin", "wins"])
@pytest.mark.parametrize("surface", SURFACES)
def test_4000_games_leave_under_10_of_100_elo(surface, by):
    assert statistics.mean(elo_left(surface, seed, by) for seed in range(2000, 2008)) < 10


def test_the_unit_of_the_leads_does_not_matter():
    searches = Spsa((0.5, 0.5), 1), Spsa((0.5, 0.5), 1)
    for lead in (0, 3, -1, math.inf, 8):
        searches[0].advance(lead)
        searches[1].advance(1000 * lead)
    assert searches[0].best == pytest.approx(searches[1].best)
    assert searches[0].best != (0.5, 0.5)


def test_it_stays_within_the_range():
    search = Spsa((0.9,), 1)
    for step in range(200):
        (first,), (second,) = search.trial(step, search.path[-1])
        assert max(first, second) <= 1
        search.advance(first - second)
    assert search.best == (1,)

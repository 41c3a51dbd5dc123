import functools
import math
import random

import pytest

from arena.errors import InputError
from arena.tournaments.lab.sprt import Sprt, SprtResult, estimate


def sprt(elo0=0, elo1=50, alpha=0.05, beta=0.05):
    return Sprt(elo0=elo0, elo1=elo1, alpha=alpha, beta=beta)


@pytest.mark.parametrize(
    ("pairs", "elo0", "elo1", "llr"),
    [
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
        ([871, 26175, 55983, 26678, 821], 0, 2, -4.98),
        ([0, 0, 0, 0, 20], 0, 20, 1.118),
        ([0, 0, 0, 0, 0], 0, 20, 0),
    ],
)
def test_the_likelihood_ratio_matches_known_values(pairs, elo0, elo1, llr):
    assert sprt(elo0, elo1).llr(pairs) == pytest.approx(llr, rel=0.01)


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [([34, 54, 63, 64, 75], (55.58, 27.65)), ([332, 433, 498, 333, 334], (-8.64, 10.33))],
)
def test_the_estimate_matches_known_values(pairs, expected):
    assert estimate(pairs) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("count", [1, 500_000])
@pytest.mark.parametrize("score", range(5))
def test_a_single_repeated_score_stays_finite(score, count):
    pairs = [count * (at == score) for at in range(5)]
    elo, error = estimate(pairs)
    assert all(map(math.isfinite, (elo, error, sprt().llr(pairs), sprt(-1000, 1000).llr(pairs))))
    assert error > 0
    assert (elo > 0, elo < 0) == (score > 2, score < 2)


def test_endless_draws_end_in_not_stronger():
    assert sprt().verdict(sprt().llr([0, 0, 25, 0, 0])) is SprtResult.NOT_STRONGER


@pytest.mark.parametrize("draws", [0, 0.4])
@pytest.mark.parametrize(
    ("elo", "wrong"), [(0, SprtResult.STRONGER), (100, SprtResult.NOT_STRONGER)]
)
def test_it_errs_about_as_often_as_it_was_told_to(elo, wrong, draws):
    test, chance = sprt(0, 100), random.Random(1)
    llr = functools.cache(test.llr)
    win = 1 / (1 + 10 ** (-elo / 400)) - draws / 2

    def verdict():
        pairs = [0] * 5
        while test.verdict(llr(tuple(pairs))) is SprtResult.UNDECIDED:
            pairs[sum(chance.choices([2, 1, 0], [win, draws, 1 - win - draws], k=2))] += 1
        return test.verdict(llr(tuple(pairs)))

    assert 0.01 <= sum(verdict() is wrong for _ in range(400)) / 400 <= 0.07


@pytest.mark.parametrize(
    "bad", [{"elo0": 50}, {"elo1": math.nan}, {"elo1": math.inf}, {"alpha": 0}, {"beta": 0.5}]
)
def test_senseless_parameters_are_refused(bad):
    with pytest.raises(InputError, match=f"--{next(iter(bad))}"):
        sprt(**bad)

import math
import random
import statistics

import pytest

from arena.errors import InputError
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.records.faults import Status
from arena.tournaments.lab.pairs import read_pair
from arena.tournaments.lab.sprt import Margins, MarginSprt, SprtResult
from arena.tournaments.results.summary import SeatSummary, Summary
from benchmarks.simulations import GAIN, NOISES, XONIX, wrong_verdicts
from tests.tournaments.leagues import summary


def decide(draw, points):
    sprt, margins = MarginSprt(), Margins()
    while (verdict := sprt.verdict(sprt.llr(margins))) is SprtResult.UNDECIDED:
        margins.add(draw(), points)
    return verdict, 2 * margins.count


def test_the_estimate_is_the_mean_and_its_interval():
    values, margins = [1e9 + each for each in (3, -1.5, 40, 0, 7)], Margins()
    for value in values:
        margins.add(value)
    assert margins.mean == pytest.approx(statistics.mean(values), abs=1e-6)
    assert margins.error == pytest.approx(1.96 * statistics.stdev(values) / math.sqrt(5), 1e-3)


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize(("gain", "margin1"), [(0, GAIN), (GAIN, GAIN), (0, None)])
def test_it_errs_no_more_often_than_it_was_told_to(noise, gain, margin1):
    assert wrong_verdicts(NOISES[noise], gain, margin1, runs=300) <= 0.07


@pytest.mark.parametrize("unit", [0.001, 1, 1000])
def test_a_real_difference_is_found_in_under_200_games_at_any_scale(unit):
    chance = random.Random(1)
    for _ in range(50):
        verdict, games = decide(
            lambda: unit * chance.choices(list(XONIX), XONIX.values())[0], unit * 225
        )
        assert verdict is SprtResult.STRONGER
        assert games < 200


@pytest.mark.parametrize(
    ("margin", "verdict"), [(0, "not-stronger"), (1, "stronger"), (-1, "not-stronger")]
)
@pytest.mark.parametrize("points", [0, 1, 10**6])
def test_a_margin_that_never_varies_is_decided(margin, verdict, points):
    found, games = decide(lambda: margin, points)
    assert (found, games < 200) == (verdict, True)


@pytest.mark.parametrize(
    "bad", [{"margin1": 0}, {"margin0": math.nan}, {"margin1": math.inf}, {"beta": 1}]
)
def test_senseless_bounds_are_refused(bad):
    with pytest.raises(InputError, match=f"--{next(iter(bad))}"):
        MarginSprt(**bad)


def test_a_pair_is_read_from_both_seats():
    pair = read_pair(Xonix, [summary(130, 95), summary(120, 105)])
    assert (pair.margin, pair.outcomes, pair.winning_seats) == (10, ("win", "loss"), (0, 0))


def test_a_fault_that_loses_the_game_never_improves_the_margin():
    seats = SeatSummary(5, 1, 1, 1, 1), SeatSummary(9, 2, 1, 1, 1, Status.CRASH)
    pair = read_pair(Xonix, [summary(130, 95), Summary(0, 1, b"", seats)])
    assert (pair.margin, pair.faults) == ((35 - 225) / 2, (1, 0))


def test_in_flood_a_player_keeps_its_score_after_a_fault():
    seats = SeatSummary(50, 1, 1, 1, 1), SeatSummary(40, 2, 1, 1, 1, Status.CRASH)
    assert read_pair(Flood, [summary(60, 60), Summary(0, 1, b"", seats)]).margin == -5

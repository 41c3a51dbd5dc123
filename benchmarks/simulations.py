"""Seeded simulations of `compare --by margin` and of `tune`. No real game is played."""

import math
import random
import statistics
from collections.abc import Callable, Sequence

import click

from arena.tournaments.lab.sprt import Margins, MarginSprt, SprtResult
from arena.tournaments.lab.spsa import Point, Spsa

Noise = Callable[[random.Random], float]

XONIX = {-3: 4, -1: 7, 0: 21, 2: 13, 3: 17, 4: 24, 5: 38, 6: 30, 7: 27, 12: 35, 16: 65, 66: 19}
"""How many of 300 real pairs had about each margin, between two settings of one Xonix bot."""
_XONIX_MEAN = statistics.fmean(XONIX, list(XONIX.values()))


def _xonix(chance: random.Random) -> float:
    return chance.choices(list(XONIX), list(XONIX.values()))[0] - _XONIX_MEAN


NOISES: dict[str, Noise] = {
    "normal": lambda chance: chance.gauss(0, 20),
    "lumpy": lambda chance: chance.choices((0, -3, 3, -45, 45), (50, 15, 15, 10, 10))[0],
    "heavy": lambda chance: chance.gauss(0, 12) / math.sqrt(chance.gammavariate(1.5, 1 / 1.5)),
    "rare wins": _xonix,
    "rare losses": lambda chance: -_xonix(chance),
}
"""Margins of pairs, with a mean of 0 and a deviation of 15 to 21, as in Xonix."""
GAIN = 5
LAG = 8

SURFACES: dict[str, Callable[[float], float]] = {
    "quadratic": lambda miss: miss**2,
    "skewed": lambda miss: math.expm1(4 * miss) - 4 * miss,
}
"""The loss from missing a parameter's best value by a share of its range."""


def wrong_verdicts(noise: Noise, gain: float, margin1: float | None, runs: int) -> float:
    """The share of comparisons that say "stronger" at no gain, or miss a gain."""
    sprt, chance, wrong = MarginSprt(margin1=margin1), random.Random(1), 0
    for _ in range(runs):
        margins = Margins()
        while (verdict := sprt.verdict(sprt.llr(margins))) is SprtResult.UNDECIDED:
            margins.add(gain + noise(chance), points=225)
        wrong += (verdict is SprtResult.STRONGER) != (gain > 0)
    return wrong / runs


def elo_left(surface: str, seed: int, by: str, parameters: int = 6, games: int = 4000) -> float:
    """What tuning fails to gain, from a start in the middle that is 100 Elo short of the best."""
    chance = random.Random(seed)
    best = [0.5 + chance.choice((-1, 1)) * chance.uniform(0.1, 0.35) for _ in range(parameters)]
    weights = [chance.uniform(0.5, 2) for _ in best]
    start = (0.5,) * parameters

    def loss(point: Sequence[float]) -> float:
        terms = zip(weights, point, best, strict=True)
        return sum(weight * SURFACES[surface](share - aim) for weight, share, aim in terms)

    scale = 100 / loss(start)

    def lead(first: Point, second: Point) -> float:
        """A game's margin is logistic, so that the chance of a win is as Elo has it."""
        edge = scale * (loss(second) - loss(first)) * math.log(10) / 400
        margins = [edge + math.log(1 / chance.random() - 1) for _ in range(2)]
        return sum(margins if by == "margin" else (math.copysign(1, each) for each in margins))

    search = Spsa(start, seed)
    for step in range(games // 2):
        search.advance(lead(*search.trial(step, search.path[max(0, step + 1 - LAG)])))
    return scale * loss(search.best)


@click.command()
@click.option("--runs", default=1000, show_default=True, help="Comparisons for each figure.")
@click.option("--seeds", default=100, show_default=True, help="Tunings for each figure.")
@click.option(
    "--first-seed", default=1000, show_default=True, help="The rates were chosen below 100."
)
def main(runs: int, seeds: int, first_seed: int) -> None:
    """Measure the margin test's error rates, and how much Elo tuning leaves."""
    for name, noise in NOISES.items():
        cases = ((0, GAIN), (GAIN, GAIN), (0, None))
        false, missed, default = (wrong_verdicts(noise, gain, bound, runs) for gain, bound in cases)
        print(
            f"{name}: false gains {false:.1%}, missed gains {missed:.1%},"
            f" false gains with the default bound {default:.1%} (target 5%)"
        )
    for surface in SURFACES:
        for by in ("margin", "wins"):
            left = [elo_left(surface, first_seed + seed, by) for seed in range(seeds)]
            error = 1.96 * statistics.stdev(left) / math.sqrt(seeds)
            print(
                f"{surface}, by {by}: {statistics.mean(left):.1f} ± {error:.1f} Elo left,"
                f" {max(left):.1f} at worst (target: under 10 on average)"
            )


if __name__ == "__main__":
    main()

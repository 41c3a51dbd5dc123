"""Elo, from wins or from scores. docs/methods.md gives the methods."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.tournaments.results.summary import Z95

ELO = 400 / math.log(10)
"""Elo points in one unit of log-odds."""
PRIOR_ELO = 600
"""The spread assumed before any game. It keeps a clean sweep finite."""

_PRECISION = (ELO / PRIOR_ELO) ** 2
Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Ratings:
    elo: list[float]
    """The average is 0."""
    errors: list[float]
    """Half of each 95% interval."""

    def separated(self, bot: int, rival: int) -> bool:
        return self.elo[bot] - self.elo[rival] > math.hypot(self.errors[bot], self.errors[rival])


def score_ratings(means: Sequence[float], games: Sequence[float], deviation: float) -> Ratings:
    """Mean scores, scaled so that a lead is worth the wins that it would bring.

    `deviation` is that of a score in one game. A bot with no `games` has no mean.
    """
    per_deviation = ELO * math.pi / math.sqrt(6)  # Elo's model gives a performance this deviation
    played = [mean for mean, count in zip(means, games, strict=True) if count]
    average = sum(played) / max(1, len(played))
    return Ratings(
        [
            per_deviation * (mean - average) / deviation if count and deviation else 0
            for mean, count in zip(means, games, strict=True)
        ],
        [Z95 * (per_deviation / math.sqrt(count) if count else PRIOR_ELO) for count in games],
    )


def means_against_all(
    meetings: Mapping[tuple[int, frozenset[int]], Sequence[float]], bots: int
) -> tuple[list[float], list[float]]:
    """Each bot's mean score if all had met the same rivals, and how many games that is worth.

    `meetings` has a bot's games against some rivals, and its total score in them. By least squares,
    a score is what the bot earns, less the mean of what its rivals take away.
    """
    games = sum(count for count, _ in meetings.values())
    average = sum(total for _, total in meetings.values()) / max(1, games)
    # The prior settles what the games leave open, and weighs a tenth of one game.
    normal, sums, played = np.eye(2 * bots) / 10, np.zeros(2 * bots), np.zeros(bots)
    for (bot, rivals), (count, total) in meetings.items():
        places = [bot, *(bots + rival for rival in rivals)]
        weights = np.array([1, *[-1 / len(rivals)] * len(rivals)])
        normal[np.ix_(places, places)] += count * np.outer(weights, weights)
        sums[places] += (total - count * average) * weights
        played[bot] = 1
    inverse = np.linalg.inv(normal)
    centring = np.eye(bots) - np.outer(played, played) / max(1, played.sum())
    variances = np.diag(centring @ inverse[:bots, :bots] @ centring)
    return (average + (inverse @ sums)[:bots]).tolist(), (played / variances).tolist()


def fit_ratings(
    wins: Sequence[Sequence[float]], draws: Sequence[Sequence[float]], seats: int = 2
) -> Ratings:
    """A joint Bradley–Terry fit.

    `wins[a][b]` is how often a finished ahead of b, and `draws[a][b]` how often level.
    """
    # The pairs in one game are not independent: among equals, the number of rivals that a bot
    # beats has (seats + 1) / 3 times the variance that separate games would give it.
    weight, shape = 3 / (seats + 1), (len(wins), len(wins))
    won = weight * np.array(wins, dtype=float).reshape(shape)
    drawn = weight * np.array(draws, dtype=float).reshape(shape)
    games = won + won.T + drawn
    strengths = _most_likely(won + drawn / 2)

    chances = _chances(strengths)
    variances = games * chances * chances.T
    inverse = np.linalg.inv(_curvature(variances))
    # The model treats a draw as a coin toss, which overstates its variance.
    covariance = inverse @ _curvature(variances * (1 - drawn / (games + 1))) @ inverse
    # Games show only differences, so measure from the average of the bots that have played.
    played = games.any(axis=1)
    centring = np.eye(len(played)) - np.outer(played, played) / max(1, played.sum())
    errors = Z95 * ELO * np.sqrt(np.diag(centring @ covariance @ centring))
    return Ratings((ELO * strengths).tolist(), errors.tolist())


def _most_likely(points: Matrix) -> Matrix:
    """Newton's method. The posterior is concave, so it has one peak."""
    games = points + points.T
    strengths = np.zeros(len(points))
    for _ in range(200):
        chances = _chances(strengths)
        slope = (points - games * chances).sum(axis=1) - _PRECISION * strengths
        step = np.linalg.solve(_curvature(games * chances * chances.T), slope)
        longest = np.abs(step).max(initial=0)
        strengths += step / max(1, longest)  # a long step could overshoot
        if longest < 1e-8:
            break
    return strengths


def _chances(strengths: Matrix) -> Matrix:
    odds_against: Matrix = np.exp(strengths[None, :] - strengths[:, None])
    return 1 / (1 + odds_against)


def _curvature(variances: Matrix) -> Matrix:
    diagonal: Matrix = np.diag(variances.sum(axis=1) + _PRECISION)
    return diagonal - variances

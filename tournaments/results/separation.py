"""Whether the games show that one bot earns more points than another.

The question is put again after every round, and an ordinary 95% test would sooner or later
separate any two bots. So this is a sequential t-test: the likelihood ratio of "they differ", with
a normal prior on the difference in deviations, against "they are equal". Between equal bots that
ratio reaches 20 in about one league of 20, however long the league goes on.

A *sample* is what some bots earned from one seed: in a group's games, one for each rotation of the
seats, or on one instance of a game for one. The luck of the seat and the deal cancels within it.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from operator import add

ODDS = 20

Sums = dict[tuple[int, int], list[float]]
"""By bot and rival, over the samples that have both: their number, the sum of the bot's points,
and the sum of the products of the two bots' points. A bot is its own rival too."""


class Samples:
    """Running sums, kept apart by board and by group, whose differences are not chance."""

    def __init__(self) -> None:
        self._sums: dict[tuple[Hashable, Hashable], Sums] = defaultdict(_no_sums)

    def add(self, board: Hashable, group: Hashable, points: Mapping[int, float]) -> None:
        in_group = self._sums[board, group]
        for bot, own in points.items():
            for rival, other in points.items():
                sums = in_group[bot, rival]
                sums[0] += 1
                sums[1] += own
                sums[2] += own * other

    def lead(self, bot: int, rival: int) -> float:
        """How much more the bot earns in a sample, on average."""
        return _Evidence(self._sums.values()).lead(bot, rival)

    def separation(self, *, solo: bool = False) -> Callable[[int, int], bool]:
        """Gives whether one bot is shown to earn more than another."""
        boards: dict[Hashable, Sums] = defaultdict(_no_sums)
        for (board, _), in_group in self._sums.items():
            for pair, sums in in_group.items():
                boards[board][pair] = list(map(add, boards[board][pair], sums))
        # A few equal results don't show that there is no chance, so one upset is allowed for.
        upset = 0 if solo else 4 * _variance(boards.values())
        # The first test takes who the rivals were for chance, so it works from the first round.
        # The second is the sharper, after some rounds.
        tests = _Evidence(boards.values()), _Evidence(self._sums.values(), by_round=True)
        return lambda bot, rival: any(test.separated(bot, rival, upset) for test in tests)


@dataclass(slots=True)
class _Earned:
    samples: float = 0
    points: float = 0
    strata: int = 0
    rounds: float = math.inf
    """The samples in its smallest stratum."""


class _Evidence:
    """Variances are taken within each stratum.

    All the chance between two bots may lie in one group's games, which give one sample a round.
    So with groups as strata, `by_round` trusts a variance only as far as the rounds go.
    """

    def __init__(self, strata: Iterable[Sums], *, by_round: bool = False) -> None:
        self._by_round = by_round
        self._earned: dict[int, _Earned] = defaultdict(_Earned)
        self._covariances: dict[tuple[int, int], float] = defaultdict(float)  # of total points
        for stratum in strata:
            for (bot, rival), (samples, points, products) in stratum.items():
                if samples > 1:
                    centred = samples * products - points * stratum[rival, bot][1]
                    self._covariances[bot, rival] += centred / (samples - 1)
                if bot == rival:
                    earned = self._earned[bot]
                    earned.samples += samples
                    earned.points += points
                    earned.strata += 1
                    earned.rounds = min(earned.rounds, samples)

    def lead(self, bot: int, rival: int) -> float:
        own, other = self._earned[bot], self._earned[rival]
        if not (own.samples and other.samples):
            return 0
        return round(own.points / own.samples - other.points / other.samples, 9)

    def separated(self, bot: int, rival: int, upset: float) -> bool:
        own, other, lead = self._earned[bot], self._earned[rival], self.lead(bot, rival)
        if self._by_round:
            freedom = min(own.rounds, other.rounds) - 1
        else:
            freedom = min(own.samples - own.strata, other.samples - other.strata)
        if lead <= 0 or not freedom:
            return False
        variance = (
            self._covariances[bot, bot] / own.samples**2
            + self._covariances[rival, rival] / other.samples**2
            + (upset - 2 * self._covariances[bot, rival]) / (own.samples * other.samples)
        )
        noise, width = freedom * max(0, variance), freedom + 2
        fit = math.log((noise + lead**2) / (noise + lead**2 / width))
        return ((freedom + 1) * fit - math.log(width)) / 2 > math.log(ODDS)


def _no_sums() -> Sums:
    return defaultdict(lambda: [0, 0, 0])


def _variance(boards: Iterable[Sums]) -> float:
    """Of the points in a sample, whoever earned them, about their board's mean."""
    count = deviations = 0.0
    for board in boards:
        own = [sums for (bot, rival), sums in board.items() if bot == rival]
        samples, points, squares = map(sum, zip(*own, strict=True))
        count, deviations = count + samples, deviations + squares - points**2 / samples
    return deviations / count if count else 0

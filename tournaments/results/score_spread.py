"""Whether one bot scores more than another, in a game whose table adds up the scores."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence

Z95 = 1.959964
"""Half of a 95% interval, in standard errors."""
FEWEST_GAMES = 4


class ScoreSpread:
    """Running sums, kept apart for each board so that the boards' sizes don't count as noise."""

    def __init__(self) -> None:
        # By board, bot and rival, over the games that both were in: the number of games, the sum
        # of the bot's scores, and the sum of the two scores' products. A bot is its own rival too.
        self._sums: dict[Hashable, dict[tuple[int, int], list[float]]] = defaultdict(
            lambda: defaultdict(lambda: [0, 0, 0])
        )

    def add(self, board: Hashable, scores: Sequence[tuple[int, float]]) -> None:
        """Count a game, given as each bot with its score."""
        on_board = self._sums[board]
        for bot, score in scores:
            for rival, other in scores:
                sums = on_board[bot, rival]
                sums[0] += 1
                sums[1] += score
                sums[2] += score * other

    def separated(self, bot: int, rival: int) -> bool:
        """Whether the games show, at the 95% level, that the bot's mean score is the higher."""
        games, total = self._totals(bot)
        rival_games, rival_total = self._totals(rival)
        freedom = min(games, rival_games) - len(self._sums)
        if freedom < FEWEST_GAMES - 1:
            return False
        variance = (
            self._covariance(bot, bot) / games**2
            + self._covariance(rival, rival) / rival_games**2
            - 2 * self._covariance(bot, rival) / (games * rival_games)
        )
        error = _student_95(freedom) * math.sqrt(max(0, variance))
        return total / games - rival_total / rival_games > error

    def _totals(self, bot: int) -> tuple[float, float]:
        own = [on_board[bot, bot] for on_board in self._sums.values()]
        return sum(sums[0] for sums in own), sum(sums[1] for sums in own)

    def _covariance(self, bot: int, rival: int) -> float:
        """Of the two bots' total scores. Only the games that they shared add to it."""
        covariance = 0.0
        for on_board in self._sums.values():
            games, total, products = on_board[bot, rival]
            if games > 1:
                covariance += (games * products - total * on_board[rival, bot][1]) / (games - 1)
        return covariance


def _student_95(freedom: float) -> float:
    """Student's t, by its series in the degrees of freedom. From 3 of those it is within 1%."""
    return Z95 + 2.37 / freedom + 2.82 / freedom**2 + 2.56 / freedom**3


class Instances:
    def __init__(self) -> None:
        self._scores: dict[tuple[Hashable, int], dict[int, float | None]] = defaultdict(dict)

    def add(self, board: Hashable, seed: int, bot: int, score: float | None) -> None:
        """Higher is better, and None stands for a fault."""
        self._scores[board, seed][bot] = score

    def spread(self) -> ScoreSpread:
        """Each instance counts as one game among all, so that its own difficulty cancels out."""
        spread = ScoreSpread()
        for (board, _), scores in self._scores.items():
            spread.add(board, [(bot, score) for bot, score in scores.items() if score is not None])
        return spread

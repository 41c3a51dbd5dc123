"""Lone players' scores, gathered by the instance that they were made on."""

from collections import defaultdict
from collections.abc import Hashable

from arena.tournaments.results.score_spread import ScoreSpread


class Instances:
    def __init__(self) -> None:
        self._scores: dict[tuple[Hashable, int], dict[int, float | None]] = defaultdict(dict)

    def add(self, board: Hashable, seed: int, bot: int, score: float | None) -> None:
        """Higher is better, and None stands for a fault."""
        self._scores[board, seed][bot] = score

    @property
    def shared(self) -> bool:
        """Whether the bots had the same instances, allowing for games not played yet."""
        bots = {bot for scores in self._scores.values() for bot in scores}
        return len(bots) < 2 or any(len(scores) > 1 for scores in self._scores.values())

    def spread(self) -> ScoreSpread:
        """Each instance counts as one game among all, so that its own difficulty cancels out."""
        spread = ScoreSpread()
        for (board, _), scores in self._scores.items():
            spread.add(board, [(bot, score) for bot, score in scores.items() if score is not None])
        return spread

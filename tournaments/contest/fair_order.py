"""The order in which a contest plays its missing games."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from arena.tournaments.league.league import League
from arena.tournaments.systems.base import Fixture

MOST_PLANNED = 50_000
_CANDIDATES = 250


class FairOrder:
    """The least-played bot goes first, against the least-played opponents.

    A bot that has just had its turn waits, while there is a game without it. So a slow bot that is
    handed in again and again can't keep the others from playing.
    """

    def __init__(self, missing: Iterable[Fixture], played: Mapping[str, int]) -> None:
        self._played = Counter(played)
        self._missing: dict[str, dict[Fixture, None]] = {}
        self._count = 0
        for fixture in missing:
            self._count += 1
            for bot in fixture.players:
                self._missing.setdefault(bot, {})[fixture] = None

    def __len__(self) -> int:
        return self._count

    def take(self, had_turn: Collection[str]) -> tuple[str, Fixture] | None:
        """The bot whose turn it is, and its game."""

        def need(bot: str) -> tuple[bool, int]:
            return bot in had_turn, self._played[bot]

        def cost(fixture: Fixture) -> tuple[bool, int, int]:
            again, played = zip(*map(need, fixture.players), strict=True)
            return any(again), fixture.round, sum(played)

        choices = []
        for bot in sorted(self._missing, key=need):
            choices.append((bot, min(islice(self._missing[bot], _CANDIDATES), key=cost)))
            if not cost(choices[-1][1])[0]:
                return self._taken(*choices[-1])
        return self._taken(*choices[0]) if choices else None

    def _taken(self, turn: str, fixture: Fixture) -> tuple[str, Fixture]:
        self._count -= 1
        for bot in fixture.players:
            self._played[bot] += 1
            del self._missing[bot][fixture]
            if not self._missing[bot]:
                del self._missing[bot]
        return turn, fixture


def fair_order(league: League) -> FairOrder:
    """The order for the games that the league lacks now."""
    played = league.played()
    missing = islice((each for each in league.schedule if each not in played), MOST_PLANNED)
    return FairOrder(missing, Counter(bot for fixture in played for bot in fixture.players))

"""A knockout's bracket as people see it: with the bots' present names, and the games' ids."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.systems.knockout import Decider, Knockout, Tie


@dataclass(frozen=True)
class Side:
    name: str
    seed: int
    points: float
    score: float


@dataclass(frozen=True)
class Pairing:
    """One tie of the bracket."""

    sides: tuple[Side | None, ...]
    """From the top down. None is a bot that isn't known yet; a bye has only one."""
    winner: str | None
    decided_by: Decider | None
    third_place: bool
    games: tuple[CountedGame, ...]
    """Those that have been played, in the order of the tie."""

    @property
    def margin(self) -> float:
        scores = [side.score for side in self.sides if side]
        return round(max(scores, default=0) - min(scores, default=0), 9)

    def document(self) -> dict[str, object]:
        sides = [side for side in self.sides if side]
        return {
            "players": [side.name for side in sides],
            "winner": self.winner,
            "decided_by": self.decided_by,
            "third_place": self.third_place,
            "seeds": [side.seed for side in sides],
            "points": [side.points for side in sides],
            "scores": [side.score for side in sides],
            "games": [game.id for game in self.games],
        }


Bracket = list[list[Pairing]]
"""The stages in order. The last is the final, and then any match for third place."""


def read_bracket(league: League) -> Bracket | None:
    """None unless the league is a knockout."""
    knockout = league.schedule
    if not isinstance(knockout, Knockout):
        return None
    names = {entrant.label: entrant.name for entrant in league.playing}
    games = {(game.round, game.size, game.names): game for game in league.games()}

    def pairing(tie: Tie) -> Pairing:
        keys = [
            (number, size, tuple(names[bot] for bot in bots)) for number, size, bots in tie.fixtures
        ]
        return Pairing(
            sides=_sides(tie, names, knockout.seeds),
            winner=names[tie.winner] if tie.winner else None,
            decided_by=tie.decided_by,
            third_place=tie.third_place,
            games=tuple(games[key] for key in keys if key in games),
        )

    return [[pairing(tie) for tie in stage] for stage in knockout.stages]


def _sides(tie: Tie, names: Mapping[str, str], seeds: Mapping[str, int]) -> tuple[Side | None, ...]:
    return tuple(
        Side(names[bot], seeds[bot], points, score) if bot else None
        for bot, points, score in zip(tie.players, tie.points, tie.scores, strict=False)
    )

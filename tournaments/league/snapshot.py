"""A league's results at one moment, as every command and page shows them."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec

from arena.tournaments.league.contest_db import read_submitted
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.league import CountedGame, League, open_league
from arena.tournaments.league.rounds import StopReason
from arena.tournaments.league.settings import Config
from arena.tournaments.results.standings import Table, Tally
from arena.tournaments.results.summary import SeatSummary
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
    names = {label: label for label in league.draw} | {e.label: e.name for e in league.entrants}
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Snapshot:
    config: Config
    entrants: Sequence[Entrant]
    versions: Mapping[str, int]
    """The number of the version that plays, for each entrant who has submitted one."""
    table: Table
    bracket: Bracket | None
    stored: int
    """The games in the store, with those that no longer count."""
    rounds: int
    stop_reason: StopReason | None
    """What ended auto rounds, if they have ended."""
    waiting: int = 0
    """The uploads that have yet to be checked."""
    is_outdated: bool = False
    """Whether the entrants or the settings have changed since, so that more games may be due."""

    @classmethod
    def of(cls, league: League, tally: Tally | None = None) -> Self:
        """`tally` is as for `League.table`."""
        return cls(
            config=league.config,
            entrants=league.entrants,
            versions=league.counted_versions(),
            table=league.table(tally),
            bracket=read_bracket(league),
            stored=league.stored,
            rounds=league.rounds,
            stop_reason=league.stop_reason,
        )

    @property
    def is_practice(self) -> bool:
        """Whether it is the running table of a contest, which decides nothing."""
        submitted = any(each.version for each in self.entrants)
        return bool(submitted or self.waiting) and not self.config.closing

    @property
    def provisional(self) -> bool:
        overdue = self.is_practice and self.config.deadline_has_passed
        return self.table.provisional or self.is_outdated or self.waiting > 0 or overdue

    @property
    def names(self) -> list[str]:
        """Of the bots that play."""
        return sorted(row.name for row in self.table.standings)

    @property
    def absent(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.problem]

    def document(self, reason: str = "") -> dict[str, object]:
        """The JSON of `league table`. A `reason` stands in for each absent bot's own."""
        table = self.table
        document: dict[str, object] = {
            "game": table.game,
            "system": self.config.system,
            "games": table.games,
            "scheduled": table.scheduled,
            "provisional": self.provisional,
            "closed": bool(self.config.closing),
            "waiting": self.waiting,
            "rounds": self.rounds,
            "ended_by": self.stop_reason,
            "repeats": table.repeats,
            "standings": table.standings,
            "absent": [
                {"name": each.name, "reason": reason or str(each.problem)} for each in self.absent
            ],
            "wins_by_seat": table.wins_by_seat,
        }
        if self.bracket is not None:
            document["bracket"] = [[tie.document() for tie in stage] for stage in self.bracket]
        return document


def read_snapshot(folder: Path, *, frozen: bool = False) -> Snapshot:
    with open_league(folder, frozen=frozen) as league:
        return dataclasses.replace(Snapshot.of(league), waiting=read_submitted(folder).waiting)


def games_document(
    league: League,
    games: Iterable[CountedGame],
    replays_at: str,
    detail: Callable[[SeatSummary], str] = lambda seat: str(seat.detail),
) -> dict[str, object]:
    """A game's replay is at `replays_at` and its id. `detail` words a seat's fault."""

    # Each game is encoded at once, because a large league's objects would fill the memory.
    def encoded(game: CountedGame) -> msgspec.Raw:
        result = game.result(league.game.name, f"{replays_at}{game.id}")
        players = [
            {**vars(player), "detail": detail(seat), "version": league.versions.get(player.name)}
            for player, seat in zip(result.players, game.summary.seats, strict=True)
        ]
        fields = {"id": game.id, "round": game.round, **vars(result), "players": players}
        return msgspec.Raw(msgspec.json.encode(fields))

    return {"games": [encoded(game) for game in games]}

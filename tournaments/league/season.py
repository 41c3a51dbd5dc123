"""A season: one total for each name over several leagues."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arena.errors import InputError
from arena.messages import msg
from arena.tournaments.league.snapshot import Snapshot, read_snapshot
from arena.tournaments.results.standings import Standing, Table, tidy
from arena.tournaments.systems.base import SystemName


@dataclass(frozen=True)
class SeasonStanding:
    rank: int
    name: str
    points: float
    by_league: list[float | None]
    """Its points or place in each league, or None where it didn't play."""


@dataclass(frozen=True, kw_only=True)
class Season:
    leagues: list[str]
    standings: list[SeasonStanding]
    """Best first."""
    absent_place: int | None
    """If places are counted, the one that a bot gets for a league that it missed."""
    provisional: list[str]
    """The leagues that have games left to play, and the contests that aren't closed."""


def read_season(folders: Sequence[Path], *, places: bool | None = None) -> Season:
    """Unless `places` says otherwise, points are added up only if they are alike."""
    resolved = [folder.resolve() for folder in folders]
    snapshots = []
    for folder, path in zip(folders, resolved, strict=True):
        if resolved.count(path) > 1:
            raise InputError(msg("{league} is given twice.", league=folder))
        snapshots.append(read_snapshot(folder))
    return season_of(dict(zip(_titles(resolved), snapshots, strict=True)), places=places)


def season_of(
    leagues: Mapping[str, Snapshot],
    *,
    places: bool | None = None,
    members: Collection[str] | None = None,
) -> Season:
    """A club gives its `members`, who all have a row, as no house bot does."""
    tables = {
        title: each.table
        if members is None or not each.table.house_only
        else replace(each.table, standings=[])
        for title, each in leagues.items()
    }
    places = not _points_are_alike(list(leagues.values())) if places is None else places
    undecided = [title for title, each in leagues.items() if each.provisional or each.is_practice]
    return replace(add_up(tables, places=places, members=members or ()), provisional=undecided)


def add_up(tables: dict[str, Table], *, places: bool, members: Collection[str] = ()) -> Season:
    """The most points win, or with `places` the lowest sum of places.

    Places are also counted if more points are not always better, as in a game for one.
    """
    places = places or not all(table.points_add_up for table in tables.values())
    columns = [_column(table, places=places) for table in tables.values()]
    # Missing a league is worse than coming last in any. One with no games yet counts for nobody.
    missed = 1 + max((len(_rows(table)) for table in tables.values()), default=0) if places else 0
    totals = {
        name: tidy(sum(column.get(name, missed) for column in columns if column))
        for name in sorted({*members, *(name for column in columns for name in column)})
    }
    best_first = sorted(totals, key=totals.__getitem__, reverse=not places)
    order = [totals[name] for name in best_first]
    return Season(
        leagues=list(tables),
        standings=[
            SeasonStanding(
                1 + order.index(totals[name]), name, totals[name], [c.get(name) for c in columns]
            )
            for name in best_first
        ],
        absent_place=missed if places else None,
        provisional=[title for title, table in tables.items() if table.provisional],
    )


def _rows(table: Table) -> list[Standing]:
    """House bots count only in a league that has nothing else."""
    return [row for row in table.standings if not row.house] or table.standings


def _column(table: Table, *, places: bool) -> dict[str, float]:
    played = [row for row in _rows(table) if row.games]
    return {row.name: (row.place or row.rank) if places else row.points for row in played}


def _points_are_alike(leagues: Sequence[Snapshot]) -> bool:
    """Whether all are round robins of one game on the same boards, with as many games a bot.

    A missed league brings 0 points, which must not beat taking part.
    """

    def terms(league: Snapshot) -> tuple[object, ...]:
        config, table = league.config, league.table
        games_each = 1 if table.of_problem else table.scheduled / max(1, len(table.standings))
        return table.game, config.seats, set(config.sizes), config.settings.options, games_each

    return all(
        league.config.system is SystemName.ROUND_ROBIN
        and terms(league) == terms(leagues[0])
        and all(row.points >= 0 for row in league.table.standings)
        for league in leagues
    )


def _titles(folders: Sequence[Path]) -> list[str]:
    """The folders' names, with as much of their paths as it takes to tell them apart."""
    titles = [folder.name for folder in folders]
    if len(set(titles)) < len(titles):
        common = os.path.commonpath([folder.parent for folder in folders])
        titles = [folder.relative_to(common).as_posix() for folder in folders]
    return [title.encode(errors="replace").decode() for title in titles]

"""A season: one total for each name over several leagues."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from arena.errors import InputError
from arena.messages import msg
from arena.tournaments.league.snapshot import read_snapshot
from arena.tournaments.results.standings import Table, tidy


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
    """The leagues that have games left to play."""
    uneven: list[str]
    """The finished leagues whose points are counted though some bots played more than others."""


def read_season(folders: Sequence[Path], *, places: bool) -> Season:
    resolved = [folder.resolve() for folder in folders]
    tables = []
    for folder, path in zip(folders, resolved, strict=True):
        if resolved.count(path) > 1:
            raise InputError(msg("{league} is given twice.", league=folder))
        tables.append(read_snapshot(folder).table)
    return add_up(dict(zip(_titles(resolved), tables, strict=True)), places=places)


def add_up(tables: dict[str, Table], *, places: bool) -> Season:
    """The most points win, or with `places` the lowest sum of places.

    Places are also counted if more points are not always better, as in a game for one.
    """
    places = places or not all(table.points_add_up for table in tables.values())
    columns = [
        {row.name: row.rank if places else row.points for row in table.standings if row.games}
        for table in tables.values()
    ]
    # Missing a league is worse than coming last in any. One with no games yet counts for nobody.
    missed = 1 + max(len(table.standings) for table in tables.values()) if places else 0
    totals = {
        name: tidy(sum(column.get(name, missed) for column in columns if column))
        for name in sorted({name for column in columns for name in column})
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
        uneven=[title for title, table in tables.items() if not places and _is_uneven(table)],
    )


def _is_uneven(table: Table) -> bool:
    return not table.provisional and len({row.games for row in table.standings}) > 1


def _titles(folders: Sequence[Path]) -> list[str]:
    """The folders' names, with as much of their paths as it takes to tell them apart."""
    titles = [folder.name for folder in folders]
    if len(set(titles)) < len(titles):
        common = os.path.commonpath([folder.parent for folder in folders])
        titles = [folder.relative_to(common).as_posix() for folder in folders]
    return [title.encode(errors="replace").decode() for title in titles]

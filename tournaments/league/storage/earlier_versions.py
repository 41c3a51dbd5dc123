"""The games that a league's entrants played in any of their versions."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from arena.tournaments.league.entrants.entrant import Entrant
from arena.tournaments.league.storage.store import Store, StoredGame
from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import Size, System


def stand_ins(
    games: Store, terms: int, playing: Sequence[Entrant], schedule: System
) -> Iterator[StoredGame]:
    """For each fixture that a submitted version has yet to play, its latest game by earlier ones.

    The lineups are indexes into `playing`, and are shared as those of `Store.games` are.
    """
    indexes = {entrant.label: bot for bot, entrant in enumerate(playing)}
    bots, present = {}, set()
    for (label, digest), version in games.versions().items():
        if label in indexes and playing[indexes[label]].digest == digest:
            present.add(version)
        if version in present or (label in indexes and playing[indexes[label]].version):
            bots[version] = indexes[label]
    if len(bots) == len(present):
        return

    latest: dict[tuple[tuple[int, ...], Size, int], tuple[int, Summary]] = {}
    played = set()
    for lineup, size, number, id, summary in games.games(terms, set(bots).issuperset):
        fixture = tuple([bots[version] for version in lineup]), size, number
        if present.issuperset(lineup):
            played.add(fixture)
        elif fixture not in latest or id > latest[fixture][0]:
            latest[fixture] = id, summary

    for (seated, size), fixtures in groupby(sorted(latest.keys() - played), lambda each: each[:2]):
        lineup, labels = list(seated), [playing[bot].label for bot in seated]
        for *_, number in fixtures:
            if schedule.includes(number, size, labels):
                yield lineup, size, number, *latest[seated, size, number]

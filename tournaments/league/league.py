"""A league: its settings, its entrants, and the stored games that count for them.

The store keeps every game that was ever played, and a table is made from those that count now. A
stored game counts if all three of these hold:

1. It was played under the league's present terms: the game and its version, the seed and the
   limits. `_terms` lists them.
2. Every bot in it is a present entrant, in its present version. A version is a label and the hash
   of the bot's files. The label is the name under which the bot first played, so a renamed bot
   keeps its games.
3. The league's system includes it: its round, board size and group of bots are still scheduled.

So editing a bot or a setting deletes nothing. The old games stop counting, and their fixtures are
unplayed again. If the edit is undone, the old games count again and are not played a second time.

While a submitted version has games to play, its author's earlier games stand in for them in the
standings, so that handing in never drops anyone to the bottom.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.loading import game_version
from arena.referees.records.files import unpack_record
from arena.referees.records.record import PlayerResult, Record, Result
from arena.tournaments.executors.base import Job, Played
from arena.tournaments.league.entrants.entrant import Entrant
from arena.tournaments.league.entrants.known import known_entrants
from arena.tournaments.league.settings.config import Config, clean_name
from arena.tournaments.league.settings.reading import read_config
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.earlier_versions import stand_ins
from arena.tournaments.league.storage.store import Key, Store, StoredGame
from arena.tournaments.results.standings import Tally
from arena.tournaments.results.summary import Summary
from arena.tournaments.results.table import Table
from arena.tournaments.systems.base import Fixture, Size, System, SystemName
from arena.tournaments.systems.knockout import Knockout


@dataclass(frozen=True)
class LeagueJob(Job):
    fixture: Fixture


class CountedGame(NamedTuple):
    id: int
    round: int
    size: Size
    names: tuple[str, ...]
    """In seat order."""
    summary: Summary

    def result(self, game: str, replay: str) -> Result:
        players = tuple(
            PlayerResult(number, name, seat.score, seat.rank, seat.status.value, str(seat.detail))
            for number, (name, seat) in enumerate(zip(self.names, self.summary.seats, strict=True))
        )
        return Result(game, self.summary.seed, self.summary.turns, replay, players)


class League:
    def __init__(self, config: Config, entrants: Sequence[Entrant], games: Store) -> None:
        self.config, self.game = config, config.game
        self.entrants = entrants
        self.playing = sorted(entrant for entrant in entrants if not entrant.problem)
        self.absent = [entrant for entrant in entrants if entrant.problem]
        self.names = [entrant.name for entrant in self.playing]
        self.versions = {each.name: each.version for each in self.playing if each.version}
        """The number of the version that plays, for each entrant who has submitted one."""
        self._system = config.schedule(_order_of_entry(config, entrants))
        self._store, self.terms = games, games.terms_id(_terms(config))
        self._names = {entrant.label: entrant.name for entrant in self.playing}
        known = games.versions()
        self._versions = {
            each.label: known.get((each.label, each.digest), 0) for each in self.playing
        }
        self.stored = games.count()
        """The games in the store, with those that no longer count."""

    @property
    def schedule(self) -> System:
        """Who plays whom, given the results so far."""
        return self._system.after(self.summary)

    def known_name(self, typed: str) -> str:
        """An entrant's name as the league spells it. Raises InputError for any other."""
        name = clean_name(typed)
        if name not in [entrant.name for entrant in self.entrants]:
            raise not_in_league(name, self.names)
        return name

    def games(self) -> list[CountedGame]:
        """The games that count in the table, in the order of their ids."""
        return sorted(
            CountedGame(id, number, size, tuple([self.names[bot] for bot in bots]), summary)
            for bots, size, number, id, summary in self._counted()
        )

    def record(self, game: CountedGame) -> Record:
        """A game's record, with its bots under the names that they have now."""
        record = unpack_record(self._store.replay(game.id) or b"", f"#{game.id}")
        renamed = zip(record.players, game.names, strict=True)
        return replace(record, players=tuple(replace(bot, name=name) for bot, name in renamed))

    def tally(self) -> Tally:
        tally = Tally(
            self.names,
            seats=self.config.seats,
            adds_scores=self.game.adds_scores,
            lower_is_better=self.game.lower_is_better,
        )
        _add_games(tally, self._counted())
        return tally

    def table(self, tally: Tally | None = None) -> Table:
        """`tally` saves reading the store again, for a caller that has just made one."""
        schedule, places = self.schedule, []
        if isinstance(schedule, Knockout):
            by_label = schedule.places()
            places = [by_label[entrant.label] for entrant in self.playing]
        tally = tally or self.tally()
        table = tally.table(self.game.name, schedule.games, places)
        if table.provisional and self.versions and not places:
            _add_games(tally, stand_ins(self._store, self.terms, self.playing, schedule))
            filled = tally.table(self.game.name, schedule.games)
            counted = {key: getattr(table, key) for key in ("games", "repeats", "wins_by_seat")}
            return dataclasses.replace(filled, **counted)
        return table

    def played(self) -> dict[Fixture, Summary]:
        """The results that count."""
        return {
            Fixture(number, size, tuple([self.playing[bot].label for bot in bots])): summary
            for bots, size, number, _, summary in self._counted()
        }

    def job(self, fixture: Fixture) -> LeagueJob:
        bots = tuple([self._names[label] for label in fixture.players])
        return LeagueJob(self.config.settings_for(fixture), bots, fixture)

    def summary(self, fixture: Fixture) -> Summary | None:
        """How a game went, if it has been played."""
        return self._store.summary(self._key(fixture))

    def job_source(self) -> Callable[[], LeagueJob | None]:
        """A function that gives the next unplayed game, or None if there is none for now."""
        fixtures = self._system.unplayed(self.summary)
        return lambda: self.job(fixture) if (fixture := next(fixtures, None)) else None

    def missing(self) -> Iterator[LeagueJob]:
        return iter(self.job_source(), None)

    def add(self, job: LeagueJob, played: Played) -> CountedGame:
        fixture = job.fixture
        id = self._store.add(self._key(fixture), played.summary, played.replay)
        self.stored += 1
        return CountedGame(id, fixture.round, fixture.size, job.bots, played.summary)

    def _key(self, fixture: Fixture) -> Key:
        lineup = [self._versions[label] for label in fixture.players]
        return Key(self.terms, lineup, fixture.size, fixture.round)

    def _counted(self) -> Iterator[StoredGame]:
        """As `Store.games`, with bots as indexes into `playing`."""
        indexes = {self._versions[each.label]: bot for bot, each in enumerate(self.playing)}
        schedule, last = self.schedule, None
        for lineup, size, number, id, summary in self._store.games(
            self.terms, set(indexes).issuperset
        ):
            if lineup is not last:
                last, bots = lineup, [indexes[version] for version in lineup]
                labels = [self.playing[bot].label for bot in bots]
            if schedule.includes(number, size, labels):
                yield bots, size, number, id, summary


@contextmanager
def open_league(folder: Path) -> Iterator[League]:
    """A league for reading, as it stands now, even while it is being run."""
    config = read_config(folder)
    with Store(folder / store.FILE, write=False) as games:
        yield League(config, known_entrants(folder, config, games.entrants()), games)


def not_in_league(name: str, names: Iterable[str]) -> InputError:
    return InputError(
        msg("{name!r} isn't in this league. It has: {names}.", name=name, names=", ".join(names))
    )


def _add_games(tally: Tally, games: Iterable[StoredGame]) -> None:
    seen: set[bytes] = set()
    last = None
    for bots, size, _, _, summary in games:
        if bots is not last:
            last, seen = bots, set()
        tally.add(bots, summary, size=size, repeat=summary.fingerprint in seen)
        seen.add(summary.fingerprint)


def _order_of_entry(config: Config, entrants: Sequence[Entrant]) -> list[str]:
    """The labels of the bots that play. A gauntlet whose first bot can't play has none."""
    if config.system is SystemName.GAUNTLET and entrants and entrants[0].problem:
        return []
    return [entrant.label for entrant in entrants if not entrant.problem]


def _terms(config: Config) -> str:
    """All that must be equal for two games to stand in one table. Part of the store's format."""
    settings = config.settings
    terms = {
        "game": config.game.name,
        "game_version": game_version(config.game),
        "seats": config.seats,
        "seed": settings.seed,
        "time": settings.time,
        "startup": settings.startup,
        "memory": settings.memory,
        "opening": settings.opening,
        "debug": settings.debug,
        "forgive_flush": settings.forgive_flush,
        # What was asked for, so that the table is the same on a machine that has no sandbox.
        "sandbox": config.sandbox is not False,
    }
    # These are left out unless they apply, so that older leagues keep their terms.
    if settings.options:
        terms["options"] = sorted(settings.options.items())
    if config.same_opening:
        terms["same_opening"] = True
    if config.system is SystemName.KNOCKOUT:
        terms["knockout_rounds"] = config.rounds  # any later round is an extra pair
    return msgspec.json.encode(terms).decode()

"""A league: its settings, its entrants, and the stored games that count for them.

The store keeps every game that was ever played, and a table is made from those that count now. A
stored game counts if all three of these hold:

1. It was played under the league's present terms: the game and its version, the seed and the
   limits. `Config.terms` lists them.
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
import math
import os
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file, load_file
from arena.referees.games.openspiel import fault_cost
from arena.referees.programs.house_bots import bundled_bots
from arena.referees.records.faults import Status
from arena.referees.records.files import game_of, unpack_record
from arena.referees.records.record import Participant, PlayerResult, Record, Result
from arena.referees.records.settings import Settings, secret_seed
from arena.tournaments.executors.base import Played
from arena.tournaments.league.contest_db import author_of, moved_program, read_unseen
from arena.tournaments.league.entrants import Entrant, known_entrants
from arena.tournaments.league.rounds import RoundsPlayed, StopReason, most_rounds, next_look
from arena.tournaments.league.settings import Config, clean_name, read_config
from arena.tournaments.league.store import Key, Store, StoredGame
from arena.tournaments.results.best import Judged, best_of, best_table
from arena.tournaments.results.standings import Table, Tally
from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import MAX_GAMES, Fixture, Size, System, SystemName
from arena.tournaments.systems.knockout import Knockout
from arena.tournaments.systems.succession import OTHERS, Succession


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
    def __init__(
        self,
        config: Config,
        entrants: Sequence[Entrant],
        games: Store,
        unseen: Container[tuple[str, str]] = (),
    ) -> None:
        """`unseen` has the labels and digests of versions whose games may not stand in."""
        self._unseen = unseen
        self.config, self.game = config, config.game
        self.entrants = entrants
        self.playing = sorted(entrant for entrant in entrants if not entrant.problem)
        self.absent = [entrant for entrant in entrants if entrant.problem]
        self.names = [entrant.name for entrant in self.playing]
        self.versions = {each.name: each.version for each in self.playing if each.version}
        """The number of the version that plays, for each entrant who has submitted one."""
        bundled = bundled_bots(self.game)
        self.house = frozenset(each.name for each in entrants if each.program in bundled)
        """The bots that come with the game. They are yardsticks, and take no entrant's place."""
        self.store, self.terms = games, games.terms_id(config.terms)
        known = games.versions()
        self._by_label = {each.label: each for each in self.playing}
        self.draw = self._draw()
        """The digest of each bot that is scheduled, by label, in the order of entry."""
        digests = {each.label: each.digest for each in self.playing} | self.draw
        self._versions = {label: known.get((label, each), 0) for label, each in digests.items()}
        self._system: System
        self.stored = games.count()
        """The games in the store, with those that no longer count."""
        self.reschedule()

    def reschedule(self) -> None:
        """Settle how many rounds there are. With auto rounds, that goes by the games so far."""
        self.stop_reason: StopReason | None = None
        if self.config.is_succession:
            self._schedule_versions()
            return
        a_round = self.config.schedule(self.draw, 1).games
        # Entrants who join a contest can make its rounds fewer, but never its games too many.
        most = MAX_GAMES // max(1, a_round)
        self._set_rounds(min(self.config.rounds or most, most) if a_round else 1)
        if self.config.rounds or not a_round:
            return
        played = RoundsPlayed(self._counted(), a_round, bots=range(len(self.playing)))
        self._set_rounds(min(played.count, most))
        if played.are_whole:
            self.stop_reason = played.reason_to_stop(settled=self.table().settled, game=self.game)
            if not self.stop_reason:
                self._set_rounds(min(next_look(played.count), most))

    @property
    def schedule(self) -> System:
        """Who plays whom, given the results so far."""
        return self._system.after(self.summary)

    @property
    def planned(self) -> int:
        """The games of the rounds that are settled on. Results can add to a knockout's."""
        return self._system.games

    def known_name(self, typed: str) -> str:
        """An entrant's name as the league spells it. Raises InputError for any other."""
        name = clean_name(typed)
        if name not in [author_of(entrant.name) for entrant in self.entrants]:
            raise not_in_league(name, self.names)
        return name

    def games(self, name: str | None = None) -> list[CountedGame]:
        """The games that count in the table, or one bot's, in the order of their ids."""
        return sorted(
            CountedGame(id, number, size, tuple([self.names[bot] for bot in bots]), summary)
            for bots, size, number, id, summary in self._counted(name)
        )

    def record(self, game: CountedGame) -> Record:
        """A game's record, with its bots under the names that they have now."""
        record = unpack_record(self.store.replay(game.id) or b"", f"#{game.id}")
        renamed = zip(record.players, game.names, strict=True)
        return replace(record, players=tuple(replace(bot, name=name) for bot, name in renamed))

    def tally(self) -> Tally:
        gauntlet = self.config.system is SystemName.GAUNTLET
        first = [each.name for each in self.entrants[:1] if gauntlet and not each.problem]
        tally = Tally(
            self.names,
            seats=self.config.seats,
            adds_scores=self.game.adds_scores,
            lower_is_better=self.game.lower_is_better,
            house=self.house,
            forfeit=fault_cost(self.game, self.config.seats, self.config.settings.options),
            challenged=self.names.index(first[0]) if first else None,
            by_rating=self.config.is_succession and len(self.names) > self.config.seats,
            notes={bot.name: bot.note for bot in self.config.bots},
        )
        _add_games(tally, self._counted())
        return tally

    def table(self, tally: Tally | None = None) -> Table:
        """`tally` saves reading the store again, for a caller that has just made one."""
        if self.config.is_problem:
            games, lower = sum(1 for _ in self._counted()), self.game.lower_is_better
            return best_table(self.game.name, self.judged(), games, self.planned, lower=lower)
        schedule, places = self.schedule, []
        if isinstance(schedule, Knockout):
            by_label = schedule.places()
            places = [by_label[entrant.label] for entrant in self.playing]
        tally = tally or self.tally()
        table = tally.table(self.game.name, schedule.games, places)
        if table.provisional and self.versions and not places:
            _add_games(
                tally, _stand_ins(self.store, self.terms, self.playing, schedule, self._unseen)
            )
            filled = tally.table(self.game.name, schedule.games)
            counted = {key: getattr(table, key) for key in ("games", "repeats", "wins_by_seat")}
            return dataclasses.replace(filled, **counted)
        return table

    def judged(self) -> dict[str, list[Judged]]:
        """In a problem's league: every result of each entrant, oldest first."""
        versions = self.store.versions().items()
        owners = {
            id: self._by_label[label] for (label, _), id in versions if label in self._by_label
        }
        judged: dict[str, list[Judged]] = {author_of(name): [] for name in self.names}
        for (id,), *_, summary in self.store.games(self.terms, lambda ids: ids[0] in owners):
            judged[author_of(owners[id].name)].append(Judged(summary, owners[id].version))
        return {
            name: sorted(own, key=lambda each: each.version or 0) for name, own in judged.items()
        }

    def counted_versions(self) -> dict[str, int]:
        """The number of the version that the table goes by, for each who has submitted one."""
        if not self.config.is_problem:
            return self.versions
        best = {
            name: best_of(own, self.game.lower_is_better) for name, own in self.judged().items()
        }
        return {name: each.version for name, each in best.items() if each and each.version}

    def played(self) -> dict[Fixture, Summary]:
        """The results that count."""
        return {
            Fixture(number, size, tuple([self.playing[bot].label for bot in bots])): summary
            for bots, size, number, _, summary in self._counted()
        }

    def summary(self, fixture: Fixture) -> Summary | None:
        """How a game went, if it has been played."""
        return self.store.summary(self._key(fixture))

    def unplayed(self) -> Iterator[Fixture | None]:
        """As `System.unplayed`."""
        return self._system.unplayed(self.summary)

    def add(self, fixture: Fixture, played: Played) -> int:
        """Store a game, and return its id."""
        self.stored += 1
        return self.store.add(self._key(fixture), played.summary, played.replay)

    def settings_for(self, fixture: Fixture) -> Settings:
        """No version that was handed in meets a seed that anyone could know before that."""
        config, closing = self.config, self.config.closing
        players = [self._by_label[label] for label in fixture.players]
        if closing and all(each.digest in closing.digests for each in players):
            seed = secret_seed(closing.secret, fixture.round)
        elif any(each.version for each in players):
            group = sorted(f"{each.label} {each.digest}" for each in players)
            seed = secret_seed(config.fixed.secret, fixture.round, *group)
        else:
            # Lone players can be compared only on the same instances.
            same = config.same_opening or config.seats == 1
            seed = fixture.seed(config.settings.seed, same_opening=same)
        return config.settings_for(fixture, seed)

    def _schedule_versions(self) -> None:
        """With auto rounds, each version has as many as its own games call for."""
        config, names = self.config, self.config.kept_versions
        kept = {each.label for each in self.playing if each.name in names}

        def schedule(rounds: Mapping[str, int]) -> Succession:
            self._system = system = config.succession(self.draw, kept, rounds)
            return system

        rounds = dict.fromkeys([OTHERS, *kept], config.rounds or 1)
        first = schedule(rounds)
        if not config.rounds:
            schedule({part: most_rounds(each.games) for part, each in first.parts.items()})
            games = defaultdict[str, list[StoredGame]](list)
            for game in self._counted():
                games[first.newest([self.playing[bot].label for bot in game[0]])].append(game)
            for part, each in first.parts.items():
                played = RoundsPlayed(games[part], each.games)
                rounds[part] = played.count if part == OTHERS else played.for_a_version(self.game)
        schedule(rounds)
        self.rounds = max(rounds.values())

    def _set_rounds(self, rounds: int) -> None:
        self.rounds, self._system = rounds, self.config.schedule(self.draw, rounds)
        if isinstance(self._system, Knockout):
            self._system = self._system.without(self.draw.keys() - self._by_label.keys())

    def _draw(self) -> dict[str, str]:
        """A knockout that has begun keeps the bots that have left it, and they lose by walkover."""
        if self.config.system is SystemName.GAUNTLET and self.entrants and self.entrants[0].problem:
            return {}  # Its first bot is in every game.
        draw = {each.label: each.digest for each in self.entrants if not each.problem}
        if self.config.system is SystemName.KNOCKOUT and any(
            self.store.latest(self.terms, limit=1)
        ):
            kept = self.store.draw()
            if [label for label in kept if label in draw] == list(draw):
                return kept | draw
        return draw

    def _key(self, fixture: Fixture) -> Key:
        lineup = [self._versions[label] for label in fixture.players]
        return Key(self.terms, lineup, fixture.size, fixture.round)

    def _counted(self, name: str | None = None) -> Iterator[StoredGame]:
        """As `Store.games`, with bots as indexes into `playing`."""
        indexes = {self._versions[each.label]: bot for bot, each in enumerate(self.playing)}
        schedule, last, is_present = self.schedule, None, set(indexes).issuperset
        if name is None:
            stored = self.store.games(self.terms, is_present)
        else:
            own = [self._versions[each.label] for each in self.playing if each.name == name]
            stored = (game for game in self.store.latest(self.terms, own) if is_present(game[0]))
        for lineup, size, number, id, summary in stored:
            if lineup is not last:
                last, bots = lineup, [indexes[version] for version in lineup]
                labels = [self.playing[bot].label for bot in bots]
            if schedule.includes(number, size, labels):
                yield bots, size, number, id, summary


@contextmanager
def open_league(
    folder: Path, config: Config | None = None, *, frozen: bool = False
) -> Iterator[League]:
    """A league for reading, as it stands now, even while it is being run.

    With `frozen`, it is as the public may see it during a freeze.
    """
    config = config or read_config(folder)
    with Store(folder, write=False) as games:
        until = moment.timestamp() if frozen and (moment := config.frozen_at) else math.inf
        unseen = read_unseen(folder, until) if until < math.inf else ()
        yield League(config, known_entrants(folder, config, games.entrants(), until), games, unseen)


def refuse_problem(config: Config, folder: Path) -> None:
    if config.is_problem:
        message = msg(
            "{league} is for a problem, so it has no games. For a solution's tests, use"
            " `arena judge`.",
            league=folder,
        )
        raise InputError(message)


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


def _stand_ins(
    games: Store,
    terms: int,
    playing: Sequence[Entrant],
    schedule: System,
    unseen: Container[tuple[str, str]],
) -> Iterator[StoredGame]:
    """For each fixture that a submitted version has yet to play, its latest game by earlier ones.

    The lineups are indexes into `playing`, and are shared as those of `Store.games` are.
    """
    indexes = {entrant.label: bot for bot, entrant in enumerate(playing)}
    bots, present = {}, set()
    for (label, digest), version in games.versions().items():
        if (label, digest) in unseen:
            continue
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


class GameFilter(NamedTuple):
    bot: str | None = None
    against: str | None = None
    lost: bool = False
    """Whether `bot` must have finished behind `against`, or without one, behind anybody."""
    faults: bool = False
    """Whether `bot` must have faulted, or without one, anybody."""

    def matches(self, game: CountedGame) -> bool:
        seats = dict(zip(game.names, game.summary.seats, strict=True))
        own = [seat for name, seat in seats.items() if self.bot in (None, name)]
        rivals = [
            seat
            for name, seat in seats.items()
            if name != self.bot and self.against in (None, name)
        ]
        if not own or (self.against and not rivals):
            return False
        if self.lost and not any(rival.rank < seat.rank for seat in own for rival in rivals):
            return False
        return not self.faults or any(seat.status is not Status.OK for seat in own)


def stored_game(folder: Path, id: str) -> tuple[Record, Rules]:
    """The game DIR:ID, whether or not it still counts."""
    refuse_problem(config := read_config(folder), folder)
    with Store(folder, write=False) as games:
        data = games.replay(int(id)) if id.isdecimal() and len(id) < 19 else None
        entrants = games.entrants()
    if data is None:
        raise InputError(
            msg(
                "There is no game {id} in {folder}. `arena league games` lists them.",
                id=id,
                folder=folder,
            )
        )
    record = unpack_record(data, f"{folder}:{id}")
    path, kept = game_file(config.game), {each.version: each for each in config.fixed.games}
    if record.game_file and path:
        old = record.game_version in kept and record.game_version != config.rules_version
        game = game_of(
            record, load_file(path, kept[record.game_version].source) if old else config.game
        )
    else:
        game = game_of(record)
    return relocated(record, game, folder, entrants), game


def relocated(record: Record, game: Rules, folder: Path, entrants: Sequence[Entrant]) -> Record:
    """The record with its files' present paths, because the league may have been moved."""
    programs = {name: each.program for each in entrants for name in (each.label, each.name)}

    def found(bot: Participant) -> Participant:
        program = moved_program(bot.spec) or programs.get(bot.name, "")
        path = os.path.normpath(folder.resolve() / program)
        moved = program.startswith(("./", "../")) and os.path.exists(path)
        return replace(bot, spec=path) if moved else bot

    players = tuple(map(found, record.players))
    return replace(record, players=players, game_file=str(game_file(game) or ""))

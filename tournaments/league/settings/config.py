"""A league's settings, and the checks on them that options and league.toml share."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.match.opening import suits_openings
from arena.referees.records.settings import Settings, parse_size
from arena.tournaments.league.settings.deadline import parse_deadline
from arena.tournaments.systems.base import MAX_GAMES, Fixture, Size, System, SystemName
from arena.tournaments.systems.gauntlet import Gauntlet
from arena.tournaments.systems.knockout import EXTRA_OPENING, Knockout
from arena.tournaments.systems.round_robin import RoundRobin

FILE = "league.toml"
FORMAT = 1
MAX_NAME = 100


class Listed(NamedTuple):
    """A bot that league.toml names."""

    name: str
    program: str
    """What one would type as BOT in `folder`."""
    folder: str = ""
    """Relative to the league's folder, which is the default."""


@dataclass(frozen=True, kw_only=True)
class Config:
    game: Rules
    seats: int
    rounds: int
    sizes: tuple[Size, ...]
    settings: Settings
    """The league's seed and limits. Each game has a seed and a size of its own."""
    sandbox: bool | None
    """None means wherever the machine supports it."""
    system: SystemName = SystemName.ROUND_ROBIN
    same_opening: bool = False
    """Whether all the games of a round share a seed. Otherwise each group has its own."""
    entries: str | None = None
    withdrawn: tuple[str, ...] = ()
    bots: tuple[Listed, ...] = ()
    option_files: Mapping[str, Path] = field(default_factory=dict)
    """The files that the game's options name. Their texts are in `settings`."""
    deadline_text: str = ""
    """As the host wrote it, or empty if there is no deadline."""

    @property
    def deadline(self) -> datetime | None:
        return parse_deadline(self.deadline_text) if self.deadline_text else None

    def sandboxed(self, on: bool) -> "Config":
        """A copy whose settings say whether this machine will use the sandbox."""
        return replace(self, settings=msgspec.structs.replace(self.settings, sandbox=on))

    def schedule(self, bots: Iterable[str]) -> System:
        """`bots` are in the order of entry, which a gauntlet and a knockout go by."""
        if self.system is SystemName.KNOCKOUT:
            lower = self.game.lower_is_better
            return Knockout(bots, rounds=self.rounds, sizes=self.sizes, lower_is_better=lower)
        system = Gauntlet if self.system is SystemName.GAUNTLET else RoundRobin
        seed = self.settings.seed
        return system(bots, seats=self.seats, rounds=self.rounds, sizes=self.sizes, seed=seed)

    def settings_for(self, fixture: Fixture) -> Settings:
        settings = self.settings
        # Lone players can be compared only on the same instances.
        seed = fixture.seed(settings.seed, same_opening=self.same_opening or self.seats == 1)
        extra = self.system is SystemName.KNOCKOUT and fixture.round > self.rounds
        varied = extra and suits_openings(self.game, settings)
        opening = max(settings.opening, EXTRA_OPENING) if varied else settings.opening
        return msgspec.structs.replace(settings, seed=seed, size=fixture.size, opening=opening)


def clean_name(name: str) -> str:
    """One spelling for a name, however the keyboard or the file system composed it."""
    name = name.encode(errors="backslashreplace").decode()
    return unicodedata.normalize("NFC", name.strip())


def check_rounds(rounds: int) -> int:
    if not 1 <= rounds <= MAX_GAMES:
        raise InputError(
            msg(
                "rounds must be from 1 to {max_games:,}, not {rounds:,}.",
                max_games=MAX_GAMES,
                rounds=rounds,
            )
        )
    return rounds


def choose_system(name: str, seats: int) -> SystemName:
    try:
        system = SystemName(name.strip().lower())
    except ValueError:
        message = msg("system must be round-robin, gauntlet or knockout, not {name!r}.", name=name)
        raise InputError(message) from None
    if system is SystemName.KNOCKOUT and seats != 2:
        raise InputError(msg("A knockout is for games of two seats, not {seats}.", seats=seats))
    if system is SystemName.GAUNTLET and seats < 2:
        raise InputError(msg("A gauntlet is for games of two seats or more."))
    return system


def choose_sizes(game: Rules, specs: Iterable[str]) -> tuple[Size, ...]:
    sizes = tuple(parse_size(game, spec) for spec in specs)
    if len(set(sizes)) < len(sizes):
        raise InputError(msg("A size is listed twice. To play more games, raise rounds."))
    return sizes or (game.size,)

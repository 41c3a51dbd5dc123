"""What `compare` and `tune` play under: GAME, which may be a league's folder, and their options."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN, load_game
from arena.referees.games.openspiel import fault_cost, is_cooperative
from arena.referees.match.opening import has_chance, suits_openings
from arena.referees.process.sandboxing import choose_sandbox
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings, changed_settings, choose_settings
from arena.tournaments.lab.matchup import Matchup
from arena.tournaments.league.editing import is_league
from arena.tournaments.league.forecast import long_game
from arena.tournaments.league.league import refuse_problem
from arena.tournaments.league.settings import choose_sizes, read_config
from arena.tournaments.systems.base import Size

OPENING = 4
"""The fallback, except in a short game. Five random moves could already trap a flood bot."""
_INHERITED = ("time", "startup", "memory", "debug", "forgive_flush", "options")


@dataclass(frozen=True)
class Conditions:
    """Only what was given, so that a saved comparison or tuning can supply the rest."""

    game: Rules
    seats: int | None
    sizes: tuple[Size, ...]
    options: Mapping[str, Any]
    """Those of `choose_settings`."""

    def chosen(self) -> tuple[int, tuple[Size, ...], Settings]:
        """The seats, the boards and the settings, with the game's defaults."""
        game, sizes = self.game, self.sizes or (self.game.size,)
        seats = usual_seats(game) if self.seats is None else self.seats
        return seats, sizes, choose_settings(game, seats, size=sizes[0], **self.options)

    def changed_option(self, seats: int, sizes: Sequence[Size], kept: Settings) -> str | None:
        """An option, as it is typed, whose given value is not the one that was kept."""
        if self.seats not in (None, seats):
            return "--seats"
        if self.sizes and set(self.sizes) != set(sizes):
            return "--size"
        before, now = asdict(kept), asdict(changed_settings(self.game, seats, kept, **self.options))
        if now["options"] != before["options"]:
            return "--option"
        return next((f"--{key.replace('_', '-')}" for key in now if now[key] != before[key]), None)


def usual_seats(game: Rules) -> int:
    return 2 if 2 in game.seats else game.seats[0]


def read_conditions(
    spec: str, seats: int | None, sizes: Sequence[str], options: Mapping[str, Any]
) -> Conditions:
    """A league gives all that the options don't, except its seed: these games are to be new."""
    given = {key: value for key, value in options.items() if value is not None}
    boards = [size for typed in sizes for size in typed.split(",")]
    folder = Path(os.path.expanduser(spec))
    if spec.lower() in BUILT_IN or not (spec and is_league(folder)):
        game = load_game(spec)
        return Conditions(game, seats, choose_sizes(game, boards) if boards else (), given)
    refuse_problem(config := read_config(folder, new_rules=True), folder)
    for key in _INHERITED:
        if given.get(key, False) is False:  # as is a flag that was left out
            given[key] = getattr(config.settings, key)
    if config.settings.opening:  # With none, games that only repeat may still fall back on one.
        given.setdefault("opening", config.settings.opening)
    if "sandbox" not in given:
        given["sandbox"] = choose_sandbox(config.sandbox, default=True)[0]
    return Conditions(
        config.game,
        config.seats if seats is None else seats,
        choose_sizes(config.game, boards) if boards else config.sizes,
        given,
    )


def full_field(game: Rules, seats: int, given: Sequence[Program], old: Program) -> list[Program]:
    """Enough opponents for the other seats: copies of those given, or else of `old`."""
    if (given and seats == 1) or (is_cooperative(game) and (given or seats > 2)):
        raise InputError(
            msg(
                "In {game} a bot has no opponents. Leave out --against and --seats.", game=game.name
            )
        )
    if not given and seats <= 2:
        return []
    return list(islice(cycle(given or [old]), max(len(given), seats - 1)))


def matchup_of(
    game: Rules, seats: int, sizes: Sequence[Size], opponents: int, settings: Settings
) -> Matchup:
    return Matchup(game, seats, tuple(sizes), opponents, fault_cost(game, seats, settings.options))


def fallback_opening(matchup: Matchup, settings: Settings) -> int:
    """The opening for bots whose games only repeat, or 0 if the game can't use one."""
    game, seats = matchup.game, matchup.seats
    if seats == 1 or not suits_openings(game, settings) or has_chance(game, settings):
        return 0
    turns = min(long_game(game, seats, replace(settings, size=size)) for size in matchup.sizes)
    return max(1, min(OPENING, 2 * turns // (5 * seats)))

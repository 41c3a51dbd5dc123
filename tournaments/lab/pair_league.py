"""Setting up the league of two that a comparison plays."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.base import is_solo
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file
from arena.referees.games.openspiel import is_cooperative
from arena.referees.match.opening import has_chance, suits_openings
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings, changed_settings, choose_settings
from arena.tournaments.league.editing import is_league
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.forecast import long_game
from arena.tournaments.league.roster import Roster, listing
from arena.tournaments.league.settings import FILE, Config, clean_name, read_config
from arena.tournaments.systems.base import SystemName

OPENING = 4
"""The fallback, except in a short game. Five random moves could already trap a flood bot."""


def find_pair(new: str, old: str, game: Rules) -> list[Program]:
    """Two with one name become `new-bot` and `old-bot`, as `bot-2` would read as the newer."""
    programs = [find_program(spec, game) for spec in (new, old)]
    if clean_name(programs[0].name) != clean_name(programs[1].name):
        return programs
    named = zip(("new", "old"), programs, strict=True)
    return [replace(program, name=f"{age}-{program.name}") for age, program in named]


def shown_names(programs: Sequence[Program]) -> tuple[str, str]:
    """What reports call the programs of `find_pair`: two settings of a file show their arguments.

    The league keeps their plain names, because its seeds are drawn from those.
    """
    new, old = programs
    name = new.name.removeprefix("new-")
    if old.name != f"old-{name}" or _arguments(new) == _arguments(old):
        return clean_name(new.name), clean_name(old.name)
    return " ".join([name, *_arguments(new)]), " ".join([name, *_arguments(old)])


def _arguments(program: Program) -> list[str]:
    """A command's words, less the tool that it starts with and the file that it is named after."""
    if program.recipe.main:
        return list(program.recipe.words)
    words = program.recipe.words[1:]
    return [word for word in words if Path(word).stem != program.name.partition("-")[2]]


def pair_settings(game: Rules, given: Mapping[str, Any]) -> Settings:
    return choose_settings(game, pair_seats(game), **given)


def fallback_opening(game: Rules, settings: Settings) -> int:
    """The opening for bots whose games only repeat, or 0 if the game can't use one."""
    if not suits_openings(game, settings) or has_chance(game, settings):
        return 0
    return max(1, min(OPENING, long_game(game, 2, settings) // 5))


def pair_seats(game: Rules) -> int:
    return 1 if is_solo(game) else 2


def changed_option(game: Rules, kept: Settings, given: Mapping[str, Any]) -> str | None:
    """An option, as it is typed, whose given value is not the one that was kept."""
    before, now = asdict(kept), asdict(changed_settings(game, pair_seats(game), kept, **given))
    if now["options"] != before["options"]:
        return "--option"
    return next((f"--{key.replace('_', '-')}" for key in now if now[key] != before[key]), None)


def pair_config(
    game: Rules,
    programs: Sequence[Program],
    pairs: int,
    options: Mapping[str, Any],
    save: Path | None,
) -> Config:
    """`options` are those of `choose_settings`. A saved comparison supplies the ones not given."""
    given = {key: value for key, value in options.items() if value is not None}
    if save and is_cooperative(game):
        raise InputError(
            msg(
                "In {game} each bot plays with a copy of itself, which no league can hold. Leave"
                " out --save.",
                game=game.name,
            )
        )
    bots = listing(programs, game, save or Path())
    if save and is_league(save):
        saved = read_config(save)
        same = (
            _identity(saved.game) == _identity(game)
            and saved.seats == pair_seats(game)
            and len(saved.sizes) == 1
            and saved.system is SystemName.ROUND_ROBIN
        )
        if not same or saved.entries or sorted(saved.bots) != sorted(bots):
            raise InputError(
                msg(
                    "{save} holds another league, with other bots or another game; see"
                    " {file}. Choose another folder for --save.",
                    save=save,
                    file=save / FILE,
                )
            )
        _check_same(saved, given, save)
        return dataclasses.replace(saved, rounds=pairs, bots=bots)
    settings = pair_settings(game, given)
    return Config(
        game=game,
        seats=pair_seats(game),
        rounds=pairs,
        sizes=(settings.size,),
        settings=settings,
        sandbox=settings.sandbox,
        bots=bots,
    )


def pair_roster(config: Config, programs: Sequence[Program]) -> Roster:
    roster = Roster([], [], [])
    for bot, program in zip(config.bots, programs, strict=True):
        roster.add(Entrant(bot.name, bot.program, listed=True), program)
    return roster


def _identity(game: Rules) -> tuple[str, Path | None]:
    return game.name, game_file(game)


def _check_same(saved: Config, given: Mapping[str, Any], folder: Path) -> None:
    kept = replace(saved.settings, size=saved.sizes[0], sandbox=saved.sandbox is not False)
    if option := changed_option(saved.game, kept, given):
        raise InputError(
            msg(
                "The games in {folder} were played with another {option}; see {file}. Leave"
                " it out to go on, or choose another folder for --save.",
                folder=folder,
                option=option,
                file=folder / FILE,
            )
        )

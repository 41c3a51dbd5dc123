"""Setting up the league that a comparison plays: NEW, OLD, and then any opponents."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file
from arena.referees.games.openspiel import is_cooperative
from arena.referees.programs.finding.find import as_played, distinctly_named
from arena.referees.programs.program import Program
from arena.tournaments.lab.conditions import Conditions, full_field
from arena.tournaments.league.editing import is_league
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.roster import Roster, listing, played_digests
from arena.tournaments.league.settings import FILE, Config, clean_name, read_config
from arena.tournaments.league.stored_bots import find_bot


def find_pair(new: str, old: str, game: Rules) -> list[Program]:
    """Two with one name become `new-bot` and `old-bot`, as `bot-2` would read as the newer."""
    programs = [find_bot(spec, game) for spec in (new, old)]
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
    """Its parameters and its words, less a command's tool and the file that it is named after."""
    values = [f"{name}={value}" for name, value in program.parameters]
    if program.recipe.main:
        return [*program.recipe.words, *values]
    name = program.name.partition("-")[2]
    return [*(word for word in program.recipe.words[1:] if Path(word).stem != name), *values]


def comparison_league(
    conditions: Conditions, pair: Sequence[Program], against: Sequence[Program], save: Path | None
) -> tuple[Config, Roster]:
    """A saved comparison supplies the options that were not given."""
    game = conditions.game
    if save and is_cooperative(game):
        raise InputError(
            msg(
                "In {game} each bot plays with a copy of itself, which no league can hold. Leave"
                " out --save.",
                game=game.name,
            )
        )
    saved = read_config(save, new_rules=True) if save and is_league(save) else None
    seats, sizes, settings = conditions.chosen()
    if saved and conditions.seats is None and saved.seats in game.seats:
        seats = saved.seats
    programs = distinctly_named([*pair, *full_field(game, seats, against, pair[1])])
    config = Config(
        game=game,
        seats=seats,
        rounds=1,
        sizes=sizes,
        settings=settings,
        sandbox=settings.sandbox,
        bots=listing(programs, game, save or Path()),
    )
    if save and saved:
        _check_same(saved, config, conditions, save)
        config = dataclasses.replace(saved, bots=config.bots)
    roster, played = Roster([], [], []), played_digests(save if saved else None)
    for bot, program in zip(config.bots, programs, strict=True):
        roster.add(Entrant(bot.name, bot.program, listed=True), as_played(program, played))
    return config, roster


def _check_same(saved: Config, wanted: Config, conditions: Conditions, folder: Path) -> None:
    def identity(config: Config) -> object:
        bots = sorted(bot._replace(note="") for bot in config.bots)
        return config.game.name, game_file(config.game), config.system, config.entries, bots

    if identity(saved) != identity(wanted):
        raise InputError(
            msg(
                "{save} holds another league, with other bots or another game; see"
                " {file}. Choose another folder for --save.",
                save=folder,
                file=folder / FILE,
            )
        )
    kept = replace(saved.settings, sandbox=saved.sandbox is not False)
    if option := conditions.changed_option(saved.seats, saved.sizes, kept):
        raise InputError(
            msg(
                "The games in {folder} were played with another {option}; see {file}. Leave"
                " it out to go on, or choose another folder for --save.",
                folder=folder,
                option=option,
                file=folder / FILE,
            )
        )

"""Reading league.toml, as people really save it. Every error names the line and the fix."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from arena import textfiles
from arena.errors import InputError, from_newer_arena
from arena.messages import msg, translatable
from arena.referees.games.base import Option
from arena.referees.games.extended import Rules
from arena.referees.games.loading import load_game
from arena.referees.records.game_options import option_files, read_options
from arena.referees.records.settings import choose_settings
from arena.tomlfiles import Hint, TomlFile
from arena.tournaments.league.settings.config import (
    FILE,
    FORMAT,
    MAX_NAME,
    Config,
    Listed,
    check_rounds,
    choose_sizes,
    choose_system,
    clean_name,
)
from arena.tournaments.league.settings.deadline import parse_deadline
from arena.tournaments.systems.base import SystemName

MAX_BYTES = 2**20


class _BotSection(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str | None, Hint(translatable("text in quotes"), '"Alice"')] = None
    program: Annotated[str, Hint(translatable("text in quotes"), '"../bots/alice.py"')]
    folder: Annotated[str, Hint(translatable("a folder in quotes"), '"../bots"')] = ""


class _LeagueFile(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """The keys of league.toml. A setting that is None takes the game's default."""

    format: Annotated[int, Hint(translatable("a whole number"), "1")] = FORMAT
    game: Annotated[str, Hint(translatable("text in quotes"), '"xonix"')]
    system: Annotated[str, Hint(translatable("text in quotes"), '"knockout"')] = (
        SystemName.ROUND_ROBIN
    )
    rounds: Annotated[int, Hint(translatable("a whole number"), "2")] = 1
    seats: Annotated[int | None, Hint(translatable("a whole number"), "2")] = None
    sizes: Annotated[
        tuple[str, ...], Hint(translatable("a list of sizes in quotes"), '["15x15", "10x20"]')
    ] = ()
    seed: Annotated[int, Hint(translatable("a whole number"), "7")] = 0
    opening: Annotated[int | None, Hint(translatable("a whole number"), "4")] = None
    same_opening: Annotated[bool, Hint(translatable("true or false"), "true")] = False
    time: Annotated[str | int | float | None, Hint(translatable("a time control"), '"0.1"')] = None
    startup: Annotated[int | float | None, Hint(translatable("a number of seconds"), "2")] = None
    memory: Annotated[int | None, Hint(translatable("a whole number of MB"), "256")] = None
    debug: Annotated[bool | None, Hint(translatable("true or false"), "false")] = None
    forgive_flush: Annotated[bool | None, Hint(translatable("true or false"), "false")] = None
    sandbox: Annotated[bool | None, Hint(translatable("true or false"), "true")] = None
    # Without quotes, TOML gives a date and not text.
    deadline: Annotated[Any, Hint(translatable("a time in quotes"), '"2027-01-31 18:00"')] = ""
    entries: Annotated[str, Hint(translatable("a folder in quotes"), '"../handed-in"')] = ""
    withdrawn: Annotated[
        tuple[str, ...], Hint(translatable("a list of names in quotes"), '["alice"]')
    ] = ()
    options: Annotated[dict[str, Any], Hint(translatable("a table"), "{ rounds = 5 }")] = {}
    bots: Annotated[
        tuple[_BotSection, ...],
        Hint(translatable("[[bots]] sections"), '[{ name = "Alice", program = "alice.py" }]'),
    ] = ()


_SETTINGS = ("seed", "time", "startup", "memory", "opening", "debug", "forgive_flush")


def read_config(folder: Path) -> Config:
    file = TomlFile(read_text(folder), folder / FILE)
    if file.is_newer("format", FORMAT):
        raise from_newer_arena(folder / FILE)
    given = file.convert(_LeagueFile)
    _refuse_control_characters(file, given)
    with file.about("game"):
        spec = given.game.strip()
        game = load_game(
            str(folder / spec) if spec.endswith(".py") or os.path.dirname(spec) else spec
        )
    seats = game.seats[0] if given.seats is None else given.seats
    with file.about("seats"):
        choose_settings(game, seats)
    options = {key: value for key in _SETTINGS if (value := getattr(given, key)) is not None}
    for key, value in options.items():
        with file.about(key):
            choose_settings(game, seats, **{key: value})
    options["options"] = _game_options(file, game, seats, given.options, folder)
    with file.about("system"):
        system = choose_system(given.system, seats)
    with file.about("rounds"):
        rounds = check_rounds(given.rounds)
    with file.about("sizes"):
        sizes = choose_sizes(game, given.sizes)
    if deadline := str(given.deadline).strip():
        with file.about("deadline"):
            parse_deadline(deadline)
    return Config(
        game=game,
        seats=seats,
        rounds=rounds,
        sizes=sizes,
        settings=choose_settings(game, seats, **options),
        sandbox=given.sandbox,
        system=system,
        same_opening=given.same_opening,
        option_files=option_files(game, given.options, folder),
        deadline_text=deadline,
        entries=given.entries or None,
        withdrawn=tuple(map(clean_name, given.withdrawn)),
        bots=_listed_bots(file, given.bots),
    )


def read_text(folder: Path) -> str:
    if os.path.isfile(folder):
        raise InputError(
            msg(
                "{folder} is not a folder. Give the one that has {file} in it.",
                folder=folder,
                file=FILE,
            )
        )
    try:
        return textfiles.read_text(folder / FILE, MAX_BYTES)
    except InputError as error:
        if not isinstance(error.__cause__, FileNotFoundError):
            raise
        raise InputError(
            msg(
                "{folder} is not a league's folder: there is no {file} in it. Start one with"
                " `arena league new`.",
                folder=folder,
                file=FILE,
            )
        ) from None


def _game_options(
    file: TomlFile, game: Rules, seats: int, given: Mapping[str, Any], folder: Path
) -> dict[str, Option]:
    values: dict[str, Option] = {}
    for name, value in given.items():
        with file.about(name, file.line_of("options")):
            values |= read_options(game, {name: value}, folder)
    with file.about("options"):
        choose_settings(game, seats, options=values)
    return values


def _listed_bots(file: TomlFile, sections: Iterable[_BotSection]) -> tuple[Listed, ...]:
    bots: dict[str, Listed] = {}
    for index, section in enumerate(sections):
        start = file.section_line("bots", index)
        _refuse_control_characters(file, section, start)
        name = clean_name(Path(section.program).stem if section.name is None else section.name)
        with file.about("program" if section.name is None else "name", start):
            if not 0 < len(name) <= MAX_NAME:
                raise InputError(
                    msg("a bot's name must have 1 to {max_name} characters.", max_name=MAX_NAME)
                )
            if name in bots:
                raise InputError(
                    msg("there are two bots called {name!r}. Give one another name.", name=name)
                )
        bots[name] = Listed(name, section.program, section.folder)
    return tuple(bots.values())


def _refuse_control_characters(file: TomlFile, values: msgspec.Struct, start: int = 0) -> None:
    """They usually come from a Windows path, where TOML reads a backslash as an escape."""
    for key, value in msgspec.structs.asdict(values).items():
        if isinstance(value, str) and re.search("[\0-\x1f]", value):
            with file.about(key, start):
                raise InputError(
                    msg("{key} has a control character. Write paths with /, not \\.", key=key)
                )

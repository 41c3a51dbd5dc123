"""Starting a league with the best bots of another, in the very versions that played there.

Each one's files are copied into the new league's folder, so that later edits don't reach it.
"""

import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError, cant_make_folder
from arena.messages import AnyText, msg
from arena.referees.games.extended import Rules
from arena.referees.programs.finding.find import as_played, find_program
from arena.referees.programs.program import Program, write_files
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.league import open_league
from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.settings import Config, Listed
from arena.tournaments.league.store import Store

FOLDER = "finalists"


class Finalists(NamedTuple):
    config: Config
    """That of the league that they come from."""
    programs: dict[str, Program]
    """By name, best first."""
    remarks: list[AnyText]


def choose_finalists(source: Path, top: int | None) -> Finalists:
    with open_league(source) as league:
        table, entrants = league.table(), {each.name: each for each in league.playing}
    if not table.games:
        raise InputError(msg("{league} has no results yet. Run it first.", league=source))
    chosen, rest = table.standings[:top], table.standings[top or len(table.standings) :]
    remarks: list[AnyText] = []
    if table.provisional:
        remarks.append(msg("The table of {league} is still provisional.", league=source))
    if top and top > len(chosen):
        remarks.append(msg("{league} has fewer bots than --top, so all play.", league=source))
    if rest and rest[0].rank == chosen[-1].rank:
        level = msg(
            "{taken} and {left} share a place in {league}, but --top leaves {left} out.",
            taken=chosen[-1].name,
            left=rest[0].name,
            league=source,
        )
        remarks.append(level)
    programs = {
        row.name: _played_program(entrants[row.name], league.config, source) for row in chosen
    }
    return Finalists(league.config, programs, remarks)


def _played_program(entrant: Entrant, config: Config, source: Path) -> Program:
    with Store(source, write=False) as games:
        if kept := games.program(entrant.digest):
            return kept
    # A league that an older arena ran has no copies, but the bot's files may be unchanged.
    for program in read_roster(source, config).programs:
        if program.digest == entrant.digest:
            return program
    raise InputError(
        msg(
            "{name} has changed since it played in {league}, which kept no copy of it. Put the old"
            " {file} back, or run that league again so that the new version earns its place.",
            name=entrant.name,
            league=source,
            file=entrant.program,
        )
    )


@contextmanager
def entered(finalists: Finalists, config: Config, folder: Path) -> Iterator[Config]:
    """Copy the finalists into a new league's folder, and list them ahead of its other bots.

    If the block fails, the copies are deleted.
    """
    for bot in config.bots:
        if bot.name in finalists.programs:
            raise InputError(msg("{name} is one of the finalists already.", name=bot.name))
    copies, was_there = folder / FOLDER, folder.exists()
    try:
        copies.mkdir(parents=True)
    except OSError as error:
        raise cant_make_folder(copies, error) from error
    try:
        listed = [
            _copy(name, program, config.game, folder, f"./{FOLDER}/{seed}")
            for seed, (name, program) in enumerate(finalists.programs.items(), 1)
        ]
        yield replace(config, bots=(*listed, *config.bots))
    except BaseException:
        shutil.rmtree(copies if was_there else folder, ignore_errors=True)
        raise


def _copy(name: str, program: Program, game: Rules, folder: Path, place: str) -> Listed:
    """The copy's hash shows which way of naming it gives the same program."""
    write_files(program.files(), folder / place)
    for spec, within in _spellings(program, place):
        with suppress(InputError):
            copy = as_played(find_program(spec, game, folder / within), [program.digest])
            if copy.digest == program.digest:
                return Listed(name, spec, within)
    raise InputError(
        msg("{name} can't be copied exactly as it played. Enter it as a folder.", name=name)
    )


def _spellings(program: Program, place: str) -> Sequence[tuple[str, str]]:
    """Each `program` and `folder` by which league.toml could name the copy."""
    recipe = program.recipe
    if recipe.bundled:
        return [(program.spec, ""), (f"{place}/{recipe.main}", "")]
    if recipe.typed:
        return [(shlex.join(recipe.words), place)]
    command = shlex.join([f"./{recipe.main}", *recipe.words])
    return [(f"{place}/{recipe.main}", ""), (place, ""), (command, place)]

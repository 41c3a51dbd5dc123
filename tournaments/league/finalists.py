"""Starting a league with the best bots of another, in the very versions that played there.

Each one's files are copied into the new league's folder, so that later edits don't reach it.
"""

import random
import shlex
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from arena.errors import InputError, cant_make_folder
from arena.messages import AnyText, msg
from arena.referees.games.extended import Rules
from arena.referees.match.opening import suits_openings
from arena.referees.programs.finding.find import as_played, find_program
from arena.referees.programs.parameters import spec_with, split_values
from arena.referees.programs.program import Program, write_files
from arena.referees.records.settings import random_seed
from arena.tournaments.executors.base import Unplayed
from arena.tournaments.league.engine import Engine
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.fixed import Fixed
from arena.tournaments.league.league import refuse_problem
from arena.tournaments.league.roster import Roster, read_roster
from arena.tournaments.league.settings import Config, Listed
from arena.tournaments.league.snapshot import read_snapshot
from arena.tournaments.league.store import Store
from arena.tournaments.systems.base import SystemName
from arena.tournaments.systems.knockout import EXTRA_OPENING

FINALISTS_FOLDER = "finalists"
PLAY_OFF_ROUNDS = 12
"""Bots that tied are often equal, and no number of rounds would separate those."""


class Finalists(NamedTuple):
    config: Config
    """That of the league that they come from."""
    programs: dict[str, Program]
    """By name, best first."""
    remarks: list[AnyText]


def choose_finalists(
    source: Path,
    top: int | None,
    *,
    knockout: bool,
    play_off: Callable[[Config, Sequence[Program]], list[str]],
) -> Finalists:
    """House bots come after all entrants. In a knockout they only make up a pair, or `top`.

    `play_off` orders the bots that share the last place that is taken.
    """
    snapshot = read_snapshot(source)
    table, config = snapshot.table, snapshot.config
    refuse_problem(config, source)
    if snapshot.is_practice:
        raise InputError(
            msg(
                "The table of {league} is a contest's practice table. Decide it first:"
                " arena league close {league}",
                league=source,
            )
        )
    if not table.games:
        raise InputError(msg("{league} has no results yet. Run it first.", league=source))
    if snapshot.provisional:
        raise InputError(
            msg(
                "The table of {league} is still provisional. Finish it first:"
                " arena league run {league}",
                league=source,
            )
        )
    rows = sorted(table.standings, key=lambda row: row.house)
    entrants = sum(not row.house for row in rows)
    count = top or (max(2, entrants) if knockout and entrants else len(rows))
    remarks: list[AnyText] = []
    if count > len(rows):
        remarks.append(msg("{league} has fewer bots than --top, so all play.", league=source))
    last, by_name = rows[:count][-1], {each.name: each for each in snapshot.entrants}
    tied = [row.name for row in rows if (row.house, row.rank) == (last.house, last.rank)]
    names = [row.name for row in rows]
    needed = dict.fromkeys([*names[:count], *tied])
    programs = {name: _played_program(by_name[name], config, source) for name in needed}
    if len(needed) > count:
        # Where a game needs more players than are tied, the best of the others make up the number.
        others = [name for name in names if name not in tied][: max(0, config.seats - len(tied))]
        field = [
            msgspec.structs.replace(_played_program(by_name[name], config, source), name=name)
            for name in [*tied, *others]
        ]
        order = [name for name in play_off(config, field) if name in tied]
        names = [name for name in needed if name not in tied] + order
    return Finalists(config, {name: programs[name] for name in names[:count]}, remarks)


def play_off(
    config: Config, programs: Sequence[Program], jobs: int | None, tell: Callable[[AnyText], None]
) -> list[str]:
    """The names in their order after a small league of their own, whose games are not kept.

    Bots that stay level play again with random openings. If that leaves them level, lots decide.
    """
    names = [program.name for program in programs]
    tell(msg("Playing off a tie between {names}.", names=", ".join(names)))
    roster = Roster([], [], [])
    for program in programs:
        roster.add(Entrant(program.name, "", listed=True), program)
    openings = [config.settings.opening]
    if config.settings.opening < EXTRA_OPENING and suits_openings(config.game, config.settings):
        openings.append(EXTRA_OPENING)
    with Engine(None, config.game, config.settings, jobs=jobs) as engine:
        engine.build_all(programs)
        for opening in openings:
            settings = msgspec.structs.replace(config.settings, seed=random_seed(), opening=opening)
            own = replace(
                config, system=SystemName.ROUND_ROBIN, rounds=None, settings=settings, fixed=Fixed()
            )
            league = engine.enter(own, roster)
            for _, outcome in engine.play_missing(PLAY_OFF_ROUNDS):
                if isinstance(outcome, Unplayed):
                    raise outcome.error()
            ranks = {row.name: row.rank for row in league.table().standings}
            if len(set(ranks.values())) == len(ranks):
                break
        else:
            tell(msg("Some are still level after the play-off, so lots were drawn between those."))
    order = sorted(names, key=lambda name: (ranks[name], random.random()))
    tell(msg("The play-off's order: {names}.", names=", ".join(order)))
    return order


def _played_program(entrant: Entrant, config: Config, source: Path) -> Program:
    with Store(source, write=False) as games:
        if kept := games.program(entrant.digest):
            return kept
    # The first release kept no copies, but the bot's files may be unchanged.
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
    copies, was_there = folder / FINALISTS_FOLDER, folder.exists()
    try:
        copies.mkdir(parents=True)
    except OSError as error:
        raise cant_make_folder(copies, error) from error
    try:
        listed = [
            _copy(name, program, config.game, folder, f"./{FINALISTS_FOLDER}/{seed}")
            for seed, (name, program) in enumerate(finalists.programs.items(), 1)
        ]
        yield replace(config, bots=(*listed, *config.bots))
    except BaseException:
        shutil.rmtree(copies if was_there else folder, ignore_errors=True)
        raise


def _copy(name: str, program: Program, game: Rules, folder: Path, place: str) -> Listed:
    """The copy's hash shows which way of naming it gives the same program."""
    write_files(program.files(), folder / place)
    for files, within in _spellings(program, place):
        spec = spec_with(dict(program.parameters), files)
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
        return [(split_values(program.spec)[1], ""), (f"{place}/{recipe.main}", "")]
    if recipe.typed:
        return [(shlex.join(recipe.words), place)]
    command = shlex.join([f"./{recipe.main}", *recipe.words])
    return [(f"{place}/{recipe.main}", ""), (place, ""), (command, place)]

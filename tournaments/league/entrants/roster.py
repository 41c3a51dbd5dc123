"""Finding a league's bots: the listed ones, the entries folder's and the submitted ones."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.programs.finding.entries import read_entries
from arena.referees.programs.finding.find import distinct_names, find_program
from arena.referees.programs.house_bots import GameOrName
from arena.referees.programs.program import Program
from arena.tournaments.league.entrants.entrant import Entrant
from arena.tournaments.league.settings.config import FILE, MAX_NAME, Config, Listed, clean_name
from arena.tournaments.league.settings.paths import portable_path, portable_spec
from arena.tournaments.submissions.playing import Playing, account_names, playing_versions


class Roster(NamedTuple):
    entrants: list[Entrant]
    programs: list[Program]
    """The programs that could be read, each named after its entrant."""
    remarks: list[AnyText]


def read_roster(folder: Path, config: Config) -> Roster:
    """The listed bots, the entries folder's and the submitted ones, as their files are now."""
    folder, playing = folder.resolve(), playing_versions(folder)
    own = own_bots(folder, config)
    return with_submissions(own, playing, config, partial(submitted_program, folder))


def submitted_program(folder: Path, playing: Playing) -> Program | AnyText:
    """The program, or the reason why it can't be read."""
    return _find(playing.program, None, folder)


def with_submissions(
    own: Roster,
    playing: Sequence[Playing],
    config: Config,
    find: Callable[[Playing], Program | AnyText],
) -> Roster:
    """A submitted version takes the place of any other bot with its author's name."""
    authors = {each.name for each in playing}
    programs = [program for program in own.programs if program.name not in authors]
    submitted = Roster([], programs, list(own.remarks))
    for each in playing:
        if each.name not in config.withdrawn:
            entrant = Entrant(each.name, each.program, listed=False, version=each.version)
            _enter(submitted, entrant, find(each))
    places = {each.name: each for each in [*own.entrants, *submitted.entrants]}
    entrants = [each for each in places.values() if each.version or each.name not in authors]
    return submitted._replace(entrants=entrants)


def own_bots(folder: Path, config: Config) -> Roster:
    """The listed bots and then the entries folder's."""
    folder = folder.resolve()
    roster = Roster([], [], [])
    handed_in = _handed_in(folder, config, roster.remarks)
    places = {_place(folder, entrant.program): found for entrant, found in handed_in}
    listed = {_place(folder / bot.folder, bot.program) for bot in config.bots}
    others = {Path(os.path.realpath(place)) for place in (*listed, *places)}
    for name, spec, within in config.bots:
        # An entry may be listed too, to give it a name.
        base = _place(folder, within)
        found = places.get(_place(base, spec)) or _find(spec, config.game, base, others)
        _enter(roster, Entrant(name, spec, listed=True), found)
    rest = [
        (entrant, found)
        for entrant, found in handed_in
        if entrant.name not in config.withdrawn and _place(folder, entrant.program) not in listed
    ]
    names = distinct_names([bot.name for bot in config.bots] + [each.name for each, _ in rest])
    for name, (entrant, found) in zip(names[len(config.bots) :], rest, strict=True):
        if name != entrant.name:
            roster.remarks.append(
                msg(
                    "{program} plays as {name}: its own name is taken.",
                    program=entrant.program,
                    name=name,
                )
            )
        if name not in config.withdrawn:
            _enter(roster, entrant._replace(name=name), found)
    known = {*names, *(entrant.name for entrant, _ in handed_in), *account_names(folder)}
    if unknown := [name for name in config.withdrawn if name not in known]:
        roster.remarks.append(
            msg("Listed as withdrawn, but no entry's name: {unknown}.", unknown=", ".join(unknown))
        )
    return roster


def listing(programs: Sequence[Program], game: GameOrName, folder: Path) -> tuple[Listed, ...]:
    """The [[bots]] sections for programs from the command line, with paths from `folder`."""
    listed = []
    for program in programs:
        name, spec = clean_name(program.name), portable_spec(program.spec, folder)
        if not 0 < len(name) <= MAX_NAME or re.search("[\0-\x1f]", name):
            raise InputError(
                msg(
                    "A bot's name must have 1 to {max_name} printable characters, unlike"
                    " {name!r}. Give it another, as NAME=BOT.",
                    max_name=MAX_NAME,
                    name=name,
                )
            )
        found = _find(spec, game, folder.resolve())
        if isinstance(found, Program) and found.digest == program.digest:
            listed.append(Listed(name, spec))
        else:  # such as `java Main`, whose files are wherever it is typed
            here = Path.cwd()
            listed.append(
                Listed(name, portable_spec(program.spec, here), portable_path(here, folder))
            )
    return tuple(listed)


def _handed_in(
    folder: Path, config: Config, remarks: list[AnyText]
) -> list[tuple[Entrant, Program | AnyText]]:
    if config.entries is None:
        return []
    place = _place(folder, config.entries)
    if not place.is_dir():
        raise InputError(
            msg(
                "There is no entries folder {place}. Mend entries in {file}.",
                place=place,
                file=folder / FILE,
            )
        )
    entries = read_entries(place)
    remarks += entries.remarks
    if entries.passed_over:
        remarks.append(
            msg(
                "Passed over in the entries folder: {passed_over}.",
                passed_over=", ".join(entries.passed_over),
            )
        )
    found: list[tuple[str, str, Program | AnyText]] = [
        *((program.name, program.spec, program) for program in entries.programs),
        *((entry.name, entry.path, entry.reason) for entry in entries.unusable),
    ]
    return [
        (Entrant(_entry_name(name), portable_path(Path(spec), folder), listed=False), program)
        for name, spec, program in sorted(found, key=lambda each: each[1])
    ]


def _entry_name(name: str) -> str:
    return clean_name(clean_name(name)[:MAX_NAME]) or "unnamed"


def _find(
    spec: str, game: GameOrName | None, folder: Path, others: Collection[Path] = ()
) -> Program | AnyText:
    try:
        return find_program(spec, game, folder, others)
    except InputError as error:
        return error.text


def _enter(roster: Roster, entrant: Entrant, found: Program | AnyText) -> None:
    if isinstance(found, AnyText):
        roster.entrants.append(entrant._replace(problem=found))
    else:
        roster.entrants.append(entrant._replace(digest=found.digest))
        roster.programs.append(replace(found, name=entrant.name))


def _place(folder: Path, spec: str) -> Path:
    return Path(os.path.normpath(folder / os.path.expanduser(spec)))

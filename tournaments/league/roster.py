"""Finding a league's bots: the listed ones, the entries folder's and the submitted ones."""

import math
import os
import re
import shlex
from collections.abc import Collection, Container, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.process.system import shell
from arena.referees.programs.finding.commands import is_tool
from arena.referees.programs.finding.entries import read_entries
from arena.referees.programs.finding.find import as_played, distinct_names
from arena.referees.programs.house_bots import GameOrName
from arena.referees.programs.parameters import spec_with, split_values
from arena.referees.programs.program import Program
from arena.tournaments.league.contest_db import Playing, author_of, read_submitted
from arena.tournaments.league.entrants import Entrant, known_own_bots
from arena.tournaments.league.settings import FILE, MAX_NAME, Config, Listed, clean_name
from arena.tournaments.league.store import Store
from arena.tournaments.league.stored_bots import find_bot, split_stored


class Roster(NamedTuple):
    entrants: list[Entrant]
    programs: list[Program]
    """The programs that could be read, each named after its entrant."""
    remarks: list[AnyText]

    def add(self, entrant: Entrant, found: Program | AnyText) -> None:
        """`found` is its program, or else the reason why that can't be read."""
        if isinstance(found, Program):
            self.entrants.append(entrant._replace(digest=found.digest))
            self.programs.append(replace(found, name=entrant.name))
        else:
            self.entrants.append(entrant._replace(problem=found))


def read_roster(folder: Path, config: Config, until: float = math.inf) -> Roster:
    """The listed bots, the entries folder's and the submitted ones, as their files are now."""
    submitted = read_submitted(folder, every=config.is_problem, before=until)
    return RosterReader(folder).read(config, submitted.playing)


class RosterReader:
    """It remembers what it has read, so that one new submission costs one reading."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._played = folder.resolve(), played_digests(folder)
        self._own: tuple[Config, Roster] | None = None
        self._submitted: dict[str, Program | AnyText] = {}

    def read(self, config: Config, playing: Sequence[Playing]) -> Roster:
        """A submitted version takes the place of any other bot with its author's name."""
        if not self._own or self._own[0] is not config:
            read = _fixed_bots if config.deciding_secret else partial(own_bots, played=self._played)
            self._own = config, read(self._folder, config)
        own, authors = self._own[1], {each.name for each in playing}
        programs = [program for program in own.programs if program.name not in authors]
        submitted = Roster([], programs, list(own.remarks))
        for name, version, spec, digest, label in playing:
            if author_of(name) not in config.withdrawn:
                if not isinstance(self._submitted.get(spec), Program):
                    self._submitted[spec] = _as_played(_find(spec, None, self._folder), [digest])
                entrant = Entrant(name, spec, listed=False, label=label, version=version)
                submitted.add(entrant, self._submitted[spec])
        places = {each.name: each for each in [*own.entrants, *submitted.entrants]}
        entrants = [each for each in places.values() if each.version or each.name not in authors]
        return submitted._replace(entrants=entrants)


def played_digests(folder: Path | None) -> set[str]:
    with Store(folder, write=False) as store:
        return {digest for _, digest in store.versions()}


def own_bots(folder: Path, config: Config, played: Container[str] = ()) -> Roster:
    """The listed bots and then the entries folder's. `played` is as for `as_played`."""
    folder = folder.resolve()
    roster = Roster([], [], [])
    handed_in = _handed_in(folder, config, roster.remarks)
    places = {_place(folder, entrant.program): found for entrant, found in handed_in}
    listed = {_place(folder / bot.folder, bot.program) for bot in config.bots}
    others = {Path(os.path.realpath(place)) for place in (*listed, *places)}
    for name, spec, within, _ in config.bots:
        # An entry may be listed too, to give it a name.
        base = _place(folder, within)
        found = places.get(_place(base, spec)) or _find(spec, config.game, base, others)
        roster.add(Entrant(name, spec, listed=True), _as_played(found, played))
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
            roster.add(entrant._replace(name=name), _as_played(found, played))
    known = {*names, *(entrant.name for entrant, _ in handed_in), *read_submitted(folder).accounts}
    if unknown := [name for name in config.withdrawn if name not in known]:
        roster.remarks.append(
            msg("Listed as withdrawn, but no entry's name: {unknown}.", unknown=", ".join(unknown))
        )
    return roster


def _fixed_bots(folder: Path, config: Config) -> Roster:
    """A closed league's own bots, as they were at its closing."""
    roster = Roster([], [], [])
    with Store(folder, write=False) as store:
        for entrant in known_own_bots(config, store.entrants()):
            if found := entrant.problem or store.program(entrant.digest):
                roster.add(entrant, found)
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
        return find_bot(spec, game, folder, others)
    except InputError as error:
        return error.text


def _as_played(found: Program | AnyText, digests: Container[str]) -> Program | AnyText:
    return as_played(found, digests) if isinstance(found, Program) else found


def _place(folder: Path, spec: str) -> Path:
    return Path(os.path.normpath(folder / os.path.expanduser(spec)))


def portable_spec(spec: str, folder: Path) -> str:
    """A program's `spec`, with its files spelt from the league's folder."""
    values, rest = split_values(spec)
    if values:
        return spec_with(values, portable_spec(rest, folder))
    if stored := split_stored(spec, folder):
        return f"{portable_path(stored[0], folder)}:{stored[1]}"
    if os.path.isabs(spec) and os.path.lexists(spec):
        return portable_path(Path(spec), folder)
    words = shell.split(spec)
    for at, word in enumerate(words):
        found = re.fullmatch(r"(-[^=]*=)?(.+)", word)
        path = found[2] if found and os.path.isabs(found[2]) else ""
        if found and os.path.exists(path) and not is_tool(path, folder):
            words[at] = (found[1] or "") + portable_path(Path(path), folder)
    return shlex.join(words)


def portable_path(path: Path, folder: Path) -> str:
    """`path` relative to `folder`, or absolute if the two have only the root in common.

    It has forward slashes on every system.
    """
    path, folder = path.absolute(), folder.resolve()
    path = path.resolve() if path.name == ".." else path.parent.resolve() / path.name
    if len(path.parts) < 2 or Path(*path.parts[:2]) != Path(*folder.parts[:2]):
        return path.as_posix()
    relative = Path(os.path.relpath(path, folder)).as_posix()
    return relative if relative.split("/")[0] in (".", "..") else f"./{relative}"

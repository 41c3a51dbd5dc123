"""Who is in a league, as far as can be told without reading the bots' files."""

import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from arena.messages import AnyText
from arena.tournaments.league.contest_db import author_of, moved_program, read_submitted
from arena.tournaments.league.settings import Config


class Entrant(NamedTuple):
    name: str
    program: str
    """As for BOT, from the league's folder."""
    listed: bool
    """Whether league.toml names it, or it came from the entries folder."""
    label: str = ""
    """The name that its games are filed and seeded under, which outlives a change of name."""
    digest: str = ""
    problem: AnyText = ""
    """Why it can't play, if it can't."""
    version: int | None = None
    """Its number, if it was handed in as a submission."""


def previous_entrants(
    now: Sequence[Entrant], before: Sequence[Entrant], identity: Callable[[Entrant], str]
) -> list[Entrant | None]:
    """Each entrant as it was in the last run, or None if it is new.

    The two must have the same `identity`. They must also have the same name, unless the name is
    new and the old one is no longer in use, which means that the bot was renamed.
    """
    names = {entrant.name for entrant in now}
    # A label is never another bot's name, so no two entrants can end up with the same one.
    free = {old.name: old for old in before if old.label == old.name or old.label not in names}
    gone = [old for name, old in sorted(free.items()) if name not in names]
    found: dict[str, Entrant] = {}
    for entrant in sorted(now):
        candidates = [free[entrant.name]] if entrant.name in free else gone
        if old := next((old for old in candidates if identity(old) == identity(entrant)), None):
            found[entrant.name] = old
            candidates.remove(old)
    return [found.get(entrant.name) for entrant in now]


def labelled(now: Sequence[Entrant], before: Sequence[Entrant]) -> list[Entrant]:
    """Label a run's entrants, so that a bot that was only renamed keeps its games.

    A submission keeps the label that it comes with, even if it is a copy of another's file.
    """
    olds = previous_entrants(now, before, lambda entrant: entrant.digest)
    return [
        entrant._replace(
            label=entrant.label or (old.label if old and entrant.digest else entrant.name)
        )
        for entrant, old in zip(now, olds, strict=True)
    ]


def known_entrants(
    folder: Path, config: Config, before: Sequence[Entrant], until: float = math.inf
) -> list[Entrant]:
    """The bots as the last run found them, with what league.toml and submissions have changed.

    So the table needs no bot's files, and doesn't shift while someone edits one. Versions that
    were handed in from `until` on are left out.
    """
    if not before:
        from arena.tournaments.league.roster import read_roster

        return labelled(read_roster(folder, config, until).entrants, [])
    entrants = {each.name: each for each in known_own_bots(config, before)}
    found = {(each.name, each.program): each for each in before}
    playing = read_submitted(folder, every=config.is_problem, before=until).playing
    for name, version, program, digest, label in playing:
        new = Entrant(name, program, listed=False, label=label, digest=digest)
        entrants[name] = found.get((name, program), new)._replace(version=version)
        if author_of(name) in config.withdrawn:
            del entrants[name]
    return list(entrants.values())


def known_own_bots(config: Config, before: Sequence[Entrant]) -> list[Entrant]:
    """The listed bots and the entries folder's. A closed league takes no new ones."""
    now = [Entrant(bot.name, bot.program, listed=True) for bot in config.bots]
    if config.entries is not None:
        programs = {os.path.normpath(entrant.program) for entrant in now}
        taken = {*config.withdrawn, *(entrant.name for entrant in now)}
        now += [
            old
            for old in before
            if not (old.listed or old.name in taken or os.path.normpath(old.program) in programs)
            if not moved_program(old.program)
        ]
    olds = previous_entrants(now, before, lambda entrant: os.path.normpath(entrant.program))
    return [
        old._replace(name=new.name, listed=new.listed) if old else new._replace(label=new.name)
        for new, old in zip(now, olds, strict=True)
        if old or not config.deciding_secret
    ]

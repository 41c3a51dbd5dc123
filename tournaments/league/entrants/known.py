"""Who is in a league, as far as can be told without reading the bots' files."""

import os
from collections.abc import Sequence
from pathlib import Path

from arena.tournaments.league.entrants.entrant import Entrant, previous_entrants
from arena.tournaments.league.settings.config import Config
from arena.tournaments.submissions.playing import playing_versions


def known_entrants(folder: Path, config: Config, before: Sequence[Entrant]) -> list[Entrant]:
    """The bots as the last run found them, with what league.toml and submissions have changed.

    So the table needs no bot's files, and doesn't shift while someone edits one.
    """
    if not before:
        from arena.tournaments.league.entrants.roster import read_roster

        return [each._replace(label=each.name) for each in read_roster(folder, config).entrants]
    entrants = {each.name: each for each in _own_bots(config, before)}
    found = {(each.name, each.program): each for each in before}
    for name, version, program, digest in playing_versions(folder):
        new = Entrant(name, program, listed=False, label=name, digest=digest)
        entrants[name] = found.get((name, program), new)._replace(version=version)
        if name in config.withdrawn:
            del entrants[name]
    return list(entrants.values())


def _own_bots(config: Config, before: Sequence[Entrant]) -> list[Entrant]:
    now = [Entrant(bot.name, bot.program, listed=True) for bot in config.bots]
    if config.entries is not None:
        programs = {os.path.normpath(entrant.program) for entrant in now}
        taken = {*config.withdrawn, *(entrant.name for entrant in now)}
        now += [
            old
            for old in before
            if not (old.listed or old.name in taken or os.path.normpath(old.program) in programs)
        ]
    olds = previous_entrants(now, before, lambda entrant: os.path.normpath(entrant.program))
    return [
        old._replace(name=new.name, listed=new.listed) if old else new._replace(label=new.name)
        for new, old in zip(now, olds, strict=True)
    ]

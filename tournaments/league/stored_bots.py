"""BOT as commands take it, which may be DIR:NAME: a league's stored copy of one of its bots.

NAME may also be the hash of any version that the league has stored. That is how league.toml lists a
snapshot. The league is imported only for such a BOT, since `arena play` must start quickly.
"""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.programs.finding.commands import locate
from arena.referees.programs.finding.find import distinctly_named, find_program
from arena.referees.programs.house_bots import GameOrName
from arena.referees.programs.program import Program


def find_bot(
    spec: str, game: GameOrName | None, base: Path | None = None, others: Collection[Path] = ()
) -> Program:
    """As `find_program`."""
    return find_program(spec, game, base, others, _stored)


def find_bots(specs: Sequence[str], game: GameOrName | None) -> list[Program]:
    return distinctly_named([find_bot(spec, game) for spec in specs])


def split_stored(spec: str, base: Path) -> tuple[Path, str] | None:
    """The league's folder and the name, if the BOT is DIR:NAME. Either may have a colon in it."""
    if ":" not in spec or os.path.lexists(locate(spec, base)):
        return None
    from arena.tournaments.league.settings import FILE

    for at in (at for at, sign in enumerate(spec) if at and sign == ":"):
        if os.path.isfile((folder := locate(spec[:at], base)) / FILE):
            return folder, spec[at + 1 :]
    return None


def stored_bot(folder: Path, typed: str) -> Program:
    """A snapshot, or any other bot as the league's last run found it."""
    from arena.tournaments.league.entrants import known_entrants
    from arena.tournaments.league.league import not_in_league
    from arena.tournaments.league.settings import clean_name, read_config
    from arena.tournaments.league.store import Store

    config, name = read_config(folder), clean_name(typed)
    with Store(folder, write=False) as store:
        digests = {bot.name: "" for bot in config.bots}
        if before := store.entrants():
            digests |= {each.name: each.digest for each in known_entrants(folder, config, before)}
        digests |= {bot.name: bot.kept_digest for bot in config.bots if bot.kept_digest}
        program = store.program(digests.get(name, name))
    if not program and name not in digests:
        raise not_in_league(name, digests)
    if not program:
        raise InputError(
            msg(
                "{folder} has no stored copy of {name}. A bot is stored when the league is run.",
                folder=folder,
                name=name,
            )
        )
    if name not in digests:
        name = next((bot.name for bot in config.bots if bot.kept_digest == name), name)
    spec = f"{os.path.abspath(folder)}:{name}"
    return replace(program, name=name, spec=spec, warnings=())


def stored_version(folder: Path | None, digest: str) -> Program | None:
    if not folder:
        return None
    from arena.tournaments.league.store import Store

    with Store(folder, write=False) as store:
        return store.program(digest)


def _stored(spec: str, base: Path) -> Program | None:
    return stored_bot(*found) if (found := split_stored(spec, base)) else None

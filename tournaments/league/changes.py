"""Changing which bots and games are in a league's table. Replays always stay stored."""

import dataclasses
import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

import tomlkit

from arena.errors import InputError
from arena.messages import msg
from arena.referees.programs.program import Program
from arena.tournaments.league.contest_db import CONTEST_FILE, DECIDED, ContestDb, author_of
from arena.tournaments.league.editing import add_bots, edited
from arena.tournaments.league.league import CountedGame, not_in_league, open_league
from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.settings import MAX_NAME, Config, Listed, clean_name, read_config
from arena.tournaments.league.store import Store


def remove_bots(folder: Path, names: Sequence[str]) -> list[str]:
    """Drop listed bots, and withdraw the entries folder's. Returns the names withdrawn."""
    leaving = set(map(clean_name, names))
    with open_league(folder) as league:
        config = league.config
    listed = [index for index, bot in enumerate(config.bots) if bot.name in leaving]
    known = {author_of(entrant.name) for entrant in league.entrants}
    if leaving - known:  # perhaps an entry that has come since the last run
        known |= {entrant.name for entrant in read_roster(folder, config).entrants}
    if unknown := sorted(leaving - known):
        raise not_in_league(unknown[0], sorted(known))
    withdrawn = leaving - ({bot.name for bot in config.bots} - league.versions.keys())
    if listed and config.entries is not None:
        # An entry that was listed to name it must not come back under its own name.
        gone = {os.path.normpath(config.bots[index].program) for index in listed}
        entries = read_roster(folder, dataclasses.replace(config, bots=())).entrants
        withdrawn |= {each.name for each in entries if os.path.normpath(each.program) in gone}
    with edited(folder) as document:
        for index in reversed(listed):
            del document["bots"][index]
        if withdrawn:
            document.setdefault("withdrawn", tomlkit.array()).extend(sorted(withdrawn))
    return sorted(withdrawn)


def games_to_redo(
    folder: Path, *, ids: Collection[int] = (), bot: str | None = None, faults: bool = False
) -> list[CountedGame]:
    """The games that pass all the filters given. `faults` takes a fault by anyone."""
    if not (ids or faults or bot is not None):
        raise InputError(msg("Say which games to play again: by their ids, a bot or their faults."))
    with open_league(folder) as league:
        games = league.games()
    if unknown := set(ids) - {game.id for game in games}:
        raise InputError(msg("Game {id} is not one that counts in the table.", id=min(unknown)))
    bot = None if bot is None else league.known_name(bot)
    return [
        game
        for game in games
        if (not ids or game.id in ids) and (not bot or bot in map(author_of, game.names))
        if not faults or game.summary.faulted
    ]


def redo_games(folder: Path, games: Sequence[CountedGame]) -> None:
    """Take games out of the table, so that they are played again."""
    if games:
        with Store(folder, write=True) as store:
            store.forget([game.id for game in games])
        if (folder / CONTEST_FILE).exists():
            with ContestDb(folder) as db:
                db.set(DECIDED, "")


def keep_version(folder: Path, program: Program, note: str) -> tuple[str, bool]:
    """List a copy of the bot as a row of its own. Returns its name, and whether it is new."""
    config = read_config(folder)
    refuse_if_closed(config)
    for index, bot in enumerate(config.bots):
        if bot.kept_digest == program.digest:
            if note:
                with edited(folder) as document:
                    document["bots"][index]["note"] = note
            return bot.name, False
    stem = re.sub(r"-v\d+$", "", clean_name(program.name))[: MAX_NAME - 8]
    with Store(folder, write=True) as store:
        store.keep_programs([program])
        # The number of a version that was removed is not given again.
        used = [*(label for label, _ in store.versions()), *(bot.name for bot in config.bots)]
    numbers = [re.fullmatch(rf"{re.escape(stem)}-v(\d+)", name) for name in used]
    name = f"{stem}-v{1 + max((int(found[1]) for found in numbers if found), default=0)}"
    add_bots(folder, [Listed(name, f".:{program.digest}", note=note)])
    return name, True


def refuse_if_closed(config: Config) -> None:
    if config.deciding_secret:
        raise InputError(msg("This league is closed. To reopen it, move its deadline."))

"""Taking bots out of a league. Their games stay stored."""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from arena.tournaments.league.entrants.roster import read_roster
from arena.tournaments.league.league import not_in_league, open_league
from arena.tournaments.league.settings.config import clean_name
from arena.tournaments.league.settings.editing import edited


def remove_bots(folder: Path, names: Sequence[str]) -> list[str]:
    """Drop listed bots, and withdraw the entries folder's. Returns the names withdrawn."""
    leaving = set(map(clean_name, names))
    with open_league(folder) as league:
        config = league.config
    listed = [index for index, bot in enumerate(config.bots) if bot.name in leaving]
    known = {entrant.name for entrant in league.entrants}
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

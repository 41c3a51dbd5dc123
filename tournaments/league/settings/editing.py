"""Changing league.toml without losing the owner's comments."""

import dataclasses
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from arena.tomlfiles import normalised
from arena.tournaments.league.entrants.roster import read_roster
from arena.tournaments.league.league import not_in_league, open_league
from arena.tournaments.league.settings.config import Listed, clean_name
from arena.tournaments.league.settings.reading import read_text
from arena.tournaments.league.settings.writing import bot_section, write_file


def add_bots(folder: Path, bots: Sequence[Listed]) -> None:
    with _editing(folder) as document:
        for bot in bots:
            document.setdefault("bots", tomlkit.aot())
            sections = document["bots"]
            section = tomlkit.table() if isinstance(sections, AoT) else tomlkit.inline_table()
            section.update(bot_section(bot))
            if isinstance(sections, AoT) and not document.as_string().endswith("\n\n"):
                section.trivia.indent = "\n"
            sections.append(section)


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
    with _editing(folder) as document:
        for index in reversed(listed):
            del document["bots"][index]
        if withdrawn:
            document.setdefault("withdrawn", tomlkit.array()).extend(sorted(withdrawn))
    return sorted(withdrawn)


def set_withdrawn(folder: Path, name: str, withdrawn: bool) -> None:
    with _editing(folder) as document:
        others = [each for each in document.get("withdrawn", []) if clean_name(str(each)) != name]
        document["withdrawn"] = [*others, name] if withdrawn else others


def set_deadline(folder: Path, deadline: str) -> None:
    """An empty one means that there is none."""
    with _editing(folder) as document:
        document["deadline"] = deadline


def set_rounds(folder: Path, rounds: int) -> None:
    with _editing(folder) as document:
        document["rounds"] = rounds


@contextmanager
def _editing(folder: Path) -> Iterator[tomlkit.TOMLDocument]:
    document = tomlkit.parse(normalised(read_text(folder)).rstrip("\n") + "\n")
    yield document
    write_file(folder, document.as_string())

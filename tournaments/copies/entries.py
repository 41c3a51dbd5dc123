"""The entries of a league that look copied."""

from collections.abc import Iterable
from pathlib import Path

from arena import textfiles
from arena.referees.programs.house_bots import bundled_bots
from arena.referees.programs.program import Program
from arena.tournaments.copies.matching import Pair, alike
from arena.tournaments.copies.tokens import source_language
from arena.tournaments.league.contest_db import author_of
from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.settings import Config

MAX_BYTES = 256 << 10
"""A larger source is generated, or is a library."""


def alike_entries(folder: Path, config: Config, starters: Iterable[Path]) -> list[Pair]:
    """Each entrant's present version, less what the starters and the house bots have."""
    house = bundled_bots(config.game)
    roster = read_roster(folder, config)
    entrants = {each.name for each in roster.entrants if each.program not in house}
    texts = {
        author_of(each.name): _texts(each) for each in roster.programs if each.name in entrants
    }
    given = [path for path in (*starters, *house.values()) if path.is_file()]
    return alike(texts, [(path.name, _text(path.read_bytes()[:MAX_BYTES])) for path in given])


def _texts(program: Program) -> dict[str, str]:
    files = {name: program.read(name) for name in program.file_names if source_language(name)}
    return {name: _text(data) for name, data in files.items() if len(data) <= MAX_BYTES}


def _text(data: bytes) -> str:
    return textfiles.decode(data).replace("\r\n", "\n")

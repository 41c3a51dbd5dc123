"""Changing league.toml without losing the owner's comments."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from arena import textfiles
from arena.errors import InputError, RefereeError, cant_write
from arena.messages import msg
from arena.tomlfiles import normalised
from arena.tournaments.league.settings.config import FILE, Listed, clean_name
from arena.tournaments.league.settings.reading import read_text


def add_bots(folder: Path, bots: Sequence[Listed]) -> None:
    with edited(folder) as document:
        for bot in bots:
            document.setdefault("bots", tomlkit.aot())
            sections = document["bots"]
            section = tomlkit.table() if isinstance(sections, AoT) else tomlkit.inline_table()
            section.update(bot_section(bot))
            if isinstance(sections, AoT) and not document.as_string().endswith("\n\n"):
                section.trivia.indent = "\n"
            sections.append(section)


def set_withdrawn(folder: Path, name: str, withdrawn: bool) -> None:
    with edited(folder) as document:
        others = [each for each in document.get("withdrawn", []) if clean_name(str(each)) != name]
        document["withdrawn"] = [*others, name] if withdrawn else others


def set_deadline(folder: Path, deadline: str) -> None:
    """An empty one means that there is none."""
    with edited(folder) as document:
        document["deadline"] = deadline


def set_rounds(folder: Path, rounds: int) -> None:
    with edited(folder) as document:
        document["rounds"] = rounds


@contextmanager
def edited(folder: Path) -> Iterator[tomlkit.TOMLDocument]:
    """league.toml as a document, which is written back when the block ends."""
    document = tomlkit.parse(normalised(read_text(folder)).rstrip("\n") + "\n")
    yield document
    write_file(folder, document.as_string())


def bot_section(bot: Listed) -> dict[str, str]:
    return {key: value for key, value in bot._asdict().items() if value}


def write_file(folder: Path, text: str, name: str = FILE) -> None:
    try:
        textfiles.write_bytes(folder / name, text.encode())
    except UnicodeEncodeError as error:
        raise InputError(msg("A path in this league isn't valid UTF-8. Rename it.")) from error
    except OSError as error:
        raise RefereeError(cant_write(folder / name, error)) from error

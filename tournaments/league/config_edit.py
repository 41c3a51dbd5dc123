"""Writing league.toml, and changing it without losing the owner's comments."""

import dataclasses
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from arena import textfiles
from arena.errors import InputError, RefereeError, cant_make_folder, cant_write
from arena.referees.games.loading import game_file
from arena.tomlfiles import normalised
from arena.tournaments.league import store
from arena.tournaments.league.config import FILE, FORMAT, Config, Listed, clean_name, read_text
from arena.tournaments.league.config_options import options_section, unnamed_files
from arena.tournaments.league.league import not_in_league, open_league
from arena.tournaments.league.roster import portable_path, read_roster
from arena.translation import tr

_TEMPLATE = """\
# An arena league. Edit this file, then `arena league run` plays whatever is missing.
# Paths are from this folder.
format = {format}
game = {game}

# "round-robin", "gauntlet" (the first bot against each other) or "knockout" (seeded as listed).
system = {system}
# In a round, each group of bots meets once in every rotation of the seats.
rounds = {rounds}
seats = {seats}
{sizes}
# Games count only under the seats, seed and limits that they were played with. Change one, and
# all are played again; change it back, and the old games count again.
seed = {seed}
# Each seat's first moves that are drawn at random, so that bots don't repeat one game.
opening = {opening}
# Give all the games of a round one opening, so that nobody draws an easier one.
same_opening = {same_opening}
# Seconds a move ("0.1"), moves/seconds ("10/10"), or "off".
time = {time}
# Extra seconds for a bot's first move.
startup = {startup}
# MB for a bot and all its children.
memory = {memory}
# Build with run-time checks, and lift the memory limit.
debug = {debug}
# Let bots that forget to flush play.
forgive_flush = {forgive_flush}
# Keep bots from other files and the network. Unless set, it is on where the machine supports it.
{sandbox}

# After this, no new versions are taken. It is local time, unless it ends in an offset (+03:00).
{deadline}

# A folder that is read at each run: every source file or subfolder in it is a bot.
{entries}
# The names of entries in that folder that don't play.
withdrawn = []
{options}
# Other bots each have a section, below all the settings. One for an entry gives it another name.
#   [[bots]]
#   name = "Alice"
#   program = "../bots/alice.py"
"""


def is_league(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (FILE, store.FILE))


def refuse_to_overwrite(folder: Path) -> None:
    if is_league(folder):
        raise InputError(
            tr(
                "There is a league in {folder} already. Choose another folder, or go on with"
                " `arena league run`.",
                folder=folder,
            )
        )


def create_league(folder: Path, config: Config) -> None:
    text = _render(folder, config)
    refuse_to_overwrite(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cant_make_folder(folder, error) from error
    for name, content in unnamed_files(config).items():
        if os.path.lexists(folder / name):
            raise InputError(tr("{file} is in the way. Choose another folder.", file=folder / name))
        _write(folder, content, name)
    _write(folder, text)


def add_bots(folder: Path, bots: Sequence[Listed]) -> None:
    with _editing(folder) as document:
        for bot in bots:
            document.setdefault("bots", tomlkit.aot())
            sections = document["bots"]
            section = tomlkit.table() if isinstance(sections, AoT) else tomlkit.inline_table()
            section.update(_section(bot))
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


def _section(bot: Listed) -> dict[str, str]:
    return {key: value for key, value in bot._asdict().items() if value}


def _render(folder: Path, config: Config) -> str:
    def toml(value: object) -> str:
        return str(tomlkit.item(value).as_string())

    def optional(key: str, value: object, example: object) -> str:
        return f"# {key} = {toml(example)}" if value is None else f"{key} = {toml(value)}"

    settings, file = config.settings, game_file(config.game)
    sizes = ["{}x{}".format(*size) for size in config.sizes if size]
    keys = ("seed", "opening", "time", "startup", "memory", "debug", "forgive_flush")
    text = _TEMPLATE.format(
        format=FORMAT,
        options=options_section(config, folder),
        game=toml(portable_path(file, folder) if file else config.game.name),
        system=toml(config.system.value),
        same_opening=toml(config.same_opening),
        rounds=config.rounds,
        seats=config.seats,
        sizes=f"# A round is played on each board.\nsizes = {toml(sizes)}\n" if sizes else "",
        sandbox=optional("sandbox", config.sandbox, True),
        deadline=optional("deadline", config.deadline_text or None, "2027-01-31 18:00"),
        entries=optional("entries", config.entries, "../handed-in"),
        **{key: toml(getattr(settings, key)) for key in keys},
    )
    return text + "".join(f"\n[[bots]]\n{tomlkit.dumps(_section(bot))}" for bot in config.bots)


@contextmanager
def _editing(folder: Path) -> Iterator[tomlkit.TOMLDocument]:
    document = tomlkit.parse(normalised(read_text(folder)).rstrip("\n") + "\n")
    yield document
    _write(folder, document.as_string())


def _write(folder: Path, text: str, name: str = FILE) -> None:
    try:
        textfiles.write_bytes(folder / name, text.encode())
    except UnicodeEncodeError as error:
        raise InputError(tr("A path in this league isn't valid UTF-8. Rename it.")) from error
    except OSError as error:
        raise RefereeError(cant_write(folder / name, error)) from error

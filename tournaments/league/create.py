"""Writing a new league's league.toml, with a comment on each setting."""

import os
from collections.abc import Callable
from pathlib import Path

import tomlkit

from arena.errors import InputError, cant_make_folder
from arena.messages import AnyText, joined, msg, translatable
from arena.referees.games.loading import game_file
from arena.tournaments.league.settings.config import FILE, FORMAT, Config
from arena.tournaments.league.settings.editing import bot_section, write_file
from arena.tournaments.league.settings.game_options import options_section, unnamed_files
from arena.tournaments.league.settings.paths import portable_path
from arena.tournaments.league.storage import store

_TEMPLATE = translatable("""\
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
""")


def is_league(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (FILE, store.FILE))


def refuse_to_overwrite(folder: Path) -> None:
    if is_league(folder):
        raise InputError(
            msg(
                "There is a league in {folder} already. Choose another folder, or go on with"
                " `arena league run`.",
                folder=folder,
            )
        )


def create_league(folder: Path, config: Config, word: Callable[[AnyText], str]) -> None:
    """`word` puts the comments into the language of the league's owner."""
    text = word(_render(folder, config))
    refuse_to_overwrite(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cant_make_folder(folder, error) from error
    for name, content in unnamed_files(config).items():
        if os.path.lexists(folder / name):
            raise InputError(
                msg("{file} is in the way. Choose another folder.", file=folder / name)
            )
        write_file(folder, content, name)
    write_file(folder, text)


def _render(folder: Path, config: Config) -> AnyText:
    def toml(value: object) -> str:
        return str(tomlkit.item(value).as_string())

    def optional(key: str, value: object, example: object) -> str:
        return f"# {key} = {toml(example)}" if value is None else f"{key} = {toml(value)}"

    settings, file = config.settings, game_file(config.game)
    sizes = ["{}x{}".format(*size) for size in config.sizes if size]
    about_sizes = msg("A round is played on each board.")
    sizes_lines = joined("# ", about_sizes, f"\nsizes = {toml(sizes)}\n", by="")
    keys = ("seed", "opening", "time", "startup", "memory", "debug", "forgive_flush")
    text = msg(
        _TEMPLATE,
        format=FORMAT,
        options=options_section(config, folder),
        game=toml(portable_path(file, folder) if file else config.game.name),
        system=toml(config.system.value),
        same_opening=toml(config.same_opening),
        rounds=config.rounds,
        seats=config.seats,
        sizes=sizes_lines if sizes else "",
        sandbox=optional("sandbox", config.sandbox, True),
        deadline=optional("deadline", config.deadline_text or None, "2027-01-31 18:00"),
        entries=optional("entries", config.entries, "../handed-in"),
        **{key: toml(getattr(settings, key)) for key in keys},
    )
    sections = (f"\n[[bots]]\n{tomlkit.dumps(bot_section(bot))}" for bot in config.bots)
    return joined(text, *sections, by="")

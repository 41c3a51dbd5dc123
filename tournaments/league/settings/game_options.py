"""The game's own options in league.toml. One that takes a file names it, and is read each time."""

from collections.abc import Iterator
from pathlib import Path

import tomlkit

from arena.messages import AnyText, joined, msg, translatable
from arena.referees.games.options import takes_a_file
from arena.tournaments.league.settings.config import Config
from arena.tournaments.league.settings.paths import portable_path

_HEADING = translatable("""
# The game's own options. Change one, or a file that one names, and all games are played again.
# The league's other settings go above this section.
[options]
""")


def options_section(config: Config, folder: Path) -> AnyText:
    """Empty for a game that has none."""
    lines = "".join(_lines(config, folder))
    return joined(msg(_HEADING), lines, by="") if lines else ""


def unnamed_files(config: Config) -> dict[str, str]:
    """The files to write beside league.toml, by name: texts whose own file isn't known."""
    return {
        f"{name}.txt": str(text)
        for name, text in config.settings.options.items()
        if takes_a_file(config.game, name)
        and name not in config.option_files
        and text != config.game.default_options[name]
    }


def _lines(config: Config, folder: Path) -> Iterator[str]:
    copies = unnamed_files(config)
    for name, value in config.settings.options.items():
        if name in config.option_files:
            yield tomlkit.dumps({name: portable_path(config.option_files[name], folder)})
        elif takes_a_file(config.game, name):
            comment = "" if f"{name}.txt" in copies else "# "
            yield comment + tomlkit.dumps({name: f"{name}.txt"})
        else:
            yield tomlkit.dumps({name: value})

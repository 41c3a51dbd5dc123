"""Keeping a contest's folder out of its entries' sight."""

from pathlib import Path

from arena.errors import InputError
from arena.messages import msg
from arena.referees.process.sandboxing import shown_in_sandbox
from arena.referees.programs.building.toolchains import bots_python, find_tool, own_python
from arena.referees.programs.languages.table import TOOLS


def refuse_if_exposed(folder: Path) -> None:
    """The sandbox shows the system's folders and the toolchains', with all that is in them."""
    tools = [own_python(), bots_python(), *filter(None, map(find_tool, TOOLS))]
    for shown in shown_in_sandbox(read for tool in tools for read in tool.reads):
        if folder.resolve().is_relative_to(Path(shown).resolve()):
            raise InputError(
                msg(
                    "Entries could read this league, because the sandbox shows all of {shown}."
                    " Move the league elsewhere, such as to your home folder.",
                    shown=shown,
                )
            )

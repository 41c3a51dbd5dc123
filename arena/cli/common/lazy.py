"""A group of commands, each of which is imported only when it runs, to start quickly."""

import importlib
from collections.abc import Iterable, Mapping
from typing import Any

import click

from arena.cli.common.help import translated
from arena.messages import translatable
from arena.translation import tr


class LazyGroup(click.Group):
    """Each name in `summaries` is a module of `package`, whose `command` is the command.

    The help lists them under `sections`, which maps each heading to its commands' names.
    """

    def __init__(
        self,
        *,
        package: str,
        summaries: Mapping[str, str],
        sections: Mapping[str, Iterable[str]] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._package, self._summaries = package, summaries
        self._sections = sections or {translatable("Commands"): summaries}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._summaries:
            return None
        command: click.Command = importlib.import_module(f"{self._package}.{cmd_name}").command
        return translated(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self._summaries))
        for heading, names in self._sections.items():
            with formatter.section(tr(heading)):
                formatter.write_dl([(n.ljust(width), tr(self._summaries[n])) for n in names])

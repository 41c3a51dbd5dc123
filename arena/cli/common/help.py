"""The help of commands, and click's own messages, in the reader's language.

Help is written in English, in commands' docstrings and in `help=`, where the catalogues find it.
"""

import importlib
import inspect
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, TypeVar

import click

from arena.messages import translatable
from arena.translation import ENGLISH, catalogue, language, tr

Command = TypeVar("Command", bound=click.Command)

# What click says to arena's users. It is listed only to get it into the catalogues.
CLICK_MESSAGES = (
    translatable("Usage:"),
    translatable("Options"),
    translatable("required"),
    translatable("Show this message and exit."),
    translatable("Show the version and exit."),
    translatable("Error: {message}"),
    translatable("Try '{command} {option}' for help."),
    translatable("Missing command."),
    translatable("Missing argument"),
    translatable("Missing option"),
    translatable("No such command {name!r}."),
    translatable("No such option {name!r}."),
    translatable("Did you mean {possibility}?"),
    translatable("(Did you mean one of: {possibilities}?)"),
    translatable("Got unexpected extra argument ({args})"),
    translatable("Got unexpected extra arguments ({args})"),
    translatable("Option {name!r} requires an argument."),
    translatable("Option {name!r} does not take a value."),
    translatable("Invalid value for {param_hint}: {message}"),
    translatable("{value!r} is not one of {choices}."),
    translatable("{value!r} is not a valid {number_type}."),
    translatable("{value} is not in the range {range}."),
    translatable("{name} {filename!r} does not exist."),
    translatable("{name} {filename!r} is a file."),
    translatable("{name} {filename!r} is a directory."),
    translatable("{name} {filename!r} is not readable."),
    translatable("file"),
    translatable("directory"),
    translatable("path"),
)


def look_up(text: str) -> str:
    """As `tr`, for text in which braces are not fields."""
    return text and catalogue(language()).gettext(text)


def translate_click() -> None:
    """Give click our catalogue.

    Its own gettext would need the variable LANGUAGE set, which compilers and bots would inherit.
    """

    def by_number(one: str, many: str, n: int) -> str:
        return look_up(one if n == 1 else many)

    for name in ("core", "decorators", "exceptions", "formatting", "parser", "types"):
        vars(getattr(click, name)).update(_=look_up, ngettext=by_number)


def translated(command: Command) -> Command:
    """A copy of the command with its description and its options' help translated."""
    if language() == ENGLISH:
        return command
    command = copy(command)
    command.help = "\n\n".join(map(_paragraph, inspect.cleandoc(command.help or "").split("\n\n")))
    command.params = list(map(copy, command.params))
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            parameter.help = look_up(parameter.help or "")
    return command


def _paragraph(text: str) -> str:
    """A paragraph that starts with click's \\b is a heading, and then commands to type."""
    if not text.startswith("\b"):
        return look_up(" ".join(text.split()))
    mark, heading, *commands = text.split("\n")
    return "\n".join([mark, look_up(heading), *commands])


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

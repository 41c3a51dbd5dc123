"""A bot's parameters: named values that are part of it, as its arguments are.

They are written before the rest of a BOT, as in `ARENA_PARAM_DEPTH=3 bot.py`. The bot gets each as
that variable, and in place of `{depth}` in its command. One build serves any values.
"""

import os
import re
import shlex
from collections.abc import Mapping

from msgspec.structs import replace

from arena.referees.process.launch import Launch
from arena.textfiles import as_text

Values = Mapping[str, str]
"""By the parameter's name, without the prefix. Names that differ only in case are one name."""

PREFIX = "ARENA_PARAM_"
PLACEHOLDER = re.compile(r"(?<!\$)\{([A-Za-z_]\w*)\}", re.ASCII)
"""{NAME}, unless it is a shell's ${NAME}."""
_ASSIGNMENT = re.compile(rf"""{PREFIX}(\w+)=((?:'[^']*'|"[^"]*"|[^\s'"])*)\s+(?=\S)""", re.ASCII)


def split_values(spec: str) -> tuple[dict[str, str], str]:
    """The values that a BOT starts with, and the rest of it."""
    values: dict[str, str] = {}
    at = 0
    while found := _ASSIGNMENT.match(spec, at):
        values[found[1]] = re.sub(r"""(?s)(['"])(.*?)\1""", r"\2", found[2])
        at = found.end()
    return merged(values), spec[at:]


def spec_with(values: Values, rest: str) -> str:
    """The reverse of `split_values`."""
    return "".join(f"{PREFIX}{name}={shlex.quote(value)} " for name, value in values.items()) + rest


def merged(*layers: Values) -> dict[str, str]:
    """Sorted by name. A later layer's value replaces an earlier one's."""
    latest = {name.upper(): (name, value) for layer in layers for name, value in layer.items()}
    return dict(pair for _, pair in sorted(latest.items()))


def exported_values() -> dict[str, str]:
    """Those in arena's own environment."""
    names = [name for name in os.environ if re.fullmatch(rf"{PREFIX}\w+", name, re.ASCII)]
    return merged({name.removeprefix(PREFIX): as_text(os.environ[name]) for name in sorted(names)})


def variables(values: Values) -> dict[str, str]:
    """Each name is there as it was written, and in capitals."""
    return {
        PREFIX + spelling: value
        for name, value in values.items()
        for spelling in (name, name.upper())
    }


def filled(text: str, values: Values) -> str:
    known = {name.upper(): value for name, value in values.items()}
    return PLACEHOLDER.sub(lambda found: known.get(found[1].upper(), found[0]), text)


def launch_with_values(launch: Launch, values: Values) -> Launch:
    if not values:
        return launch
    program, *arguments = launch.argv
    argv = (program, *(filled(word, values) for word in arguments))
    return replace(launch, argv=argv, env=(*launch.env, *variables(values).items()))

"""Giving a built bot the values of its parameters, so that one build serves any number of them."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from arena.referees.programs.building.results import Built

Values = Mapping[str, str]
"""By name, as the bot is to read them."""

PREFIX = "ARENA_PARAM_"
PLACEHOLDER = re.compile(r"(?<!\$)\{([A-Za-z_]\w*)\}", re.ASCII)
"""{NAME}, unless it is a shell's ${NAME}."""


def filled(text: str, values: Values) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)


def with_values(bot: Built, values: Values) -> Built:
    if not values:
        return bot
    program, *arguments = bot.launch.argv
    variables = {
        PREFIX + spelling: value
        for name, value in values.items()
        for spelling in (name, name.upper())
    }
    launch = replace(
        bot.launch,
        argv=(program, *(filled(word, values) for word in arguments)),
        env=(*bot.launch.env, *variables.items()),
    )
    return replace(bot, spec=filled(bot.spec, values), launch=launch)

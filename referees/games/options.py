"""The values of a game's own options, checked against their defaults."""

import math
from collections.abc import Mapping

from arena.errors import InputError
from arena.messages import msg, translatable
from arena.referees.games.base import Option
from arena.referees.games.extended import FileText, Rules

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WRONG_KIND = {
    bool: translatable("The option {name} must be true or false, not {value!r}."),
    int: translatable("The option {name} must be a whole number, not {value!r}."),
    float: translatable("The option {name} must be a number, not {value!r}."),
    str: translatable("The option {name} must be text, not {value!r}."),
}


def parse_option(game: Rules, name: str, value: object) -> Option:
    """As a user gave it, where `5` and `"5"` are the same."""
    default = _default(game, name)
    if isinstance(value, str) and not isinstance(default, str):
        value = _parsed(value, default)
    return _checked(name, value, default)


def takes_a_file(game: Rules, name: str) -> bool:
    return isinstance(game.default_options.get(name), FileText)


def choose_options(game: Rules, values: Mapping[str, object]) -> dict[str, Option]:
    """Every option of the game, with defaults filled in. No file is read, as a replay may ask."""
    chosen = {name: _checked(name, value, _default(game, name)) for name, value in values.items()}
    return default_options(game) | chosen


def default_options(game: Rules) -> dict[str, Option]:
    return {
        name: str(default) if isinstance(default, FileText) else default
        for name, default in game.default_options.items()
    }


def _default(game: Rules, name: str) -> Option:
    defaults = game.default_options
    if name in defaults:
        return defaults[name]
    if not defaults:
        raise InputError(msg("{game} has no options.", game=game.name))
    raise InputError(
        msg(
            "{game} has no option {name!r}. Its options are: {names}.",
            game=game.name,
            name=name,
            names=", ".join(defaults),
        )
    )


def _parsed(text: str, default: Option) -> object:
    """Text that can't be read is given back, for `_checked` to refuse."""
    if isinstance(default, bool):
        return _TRUTHS.get(text.strip().lower(), text)
    try:
        return type(default)(text)
    except ValueError:
        return text


def _checked(name: str, value: object, default: Option) -> Option:
    match default, value:
        case (bool(), bool()) | (str(), str()):
            return value  # type: ignore[return-value]
        case (bool(), _) | (_, bool()):
            pass
        case int(), int(number) if abs(number) < 2**63:
            return number
        case float(), int(number) if abs(number) < 2**63:
            return float(number)
        case float(), float(fraction) if math.isfinite(fraction):
            return fraction
    kind = str if isinstance(default, str) else type(default)
    raise InputError(msg(_WRONG_KIND[kind], name=name, value=value))

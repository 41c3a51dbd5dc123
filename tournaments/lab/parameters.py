"""The numbers to tune, as they are typed: NAME=LOW..HIGH[:START]."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from arena.errors import InputError
from arena.messages import msg
from arena.referees.programs.program import Program

MAX_PARAMETERS = 20
MAX_VALUE = 1e15
_MIN_WIDTH = 1e-12
_FIGURES = 4
"""A value has enough decimals to write the width of its range to this many figures."""

_NUMBER = r"\s*([-+]?\d{1,30}(?:[.,]\d{1,30})?(?:[eE][-+]?\d{1,3})?)\s*"
_TYPED = re.compile(rf"\s*([A-Za-z_]\w*)\s*={_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", re.ASCII)


class Parameter(Struct, frozen=True):
    """Part of the format of a saved tuning."""

    name: str
    low: float
    high: float
    start: float
    whole: bool

    @property
    def least_shift(self) -> float:
        """The share of the range that two values must be from their middle in order to differ."""
        return 0.5 / (self.high - self.low) if self.whole else 0

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def value(self, share: float, rounding: float = 0.5) -> float:
        """A whole value is rounded up if its fraction and `rounding` come to 1."""
        width = self.high - self.low
        exact = self.low + share * width
        if self.whole:
            exact = math.floor(exact + rounding)
        else:
            exact = round(exact, _FIGURES - 1 - math.floor(math.log10(width)))
        return max(self.low, min(self.high, exact))

    def text(self, value: float) -> str:
        """With no exponent, so that any language reads it."""
        return str(int(value)) if self.whole else f"{Decimal(repr(float(value))):zf}"


def parse_parameters(typed: Sequence[str]) -> tuple[Parameter, ...]:
    if len(typed) > MAX_PARAMETERS:
        raise InputError(
            msg(
                "At most {most} parameters can be tuned at once, not {given}.",
                most=MAX_PARAMETERS,
                given=len(typed),
            )
        )
    parameters: dict[str, Parameter] = {}
    for parameter in map(_parse, typed):
        # The variable's name is in capitals, so names that differ only in case would share one.
        if parameter.name.upper() in parameters:
            raise InputError(msg("The parameter {name} is given twice.", name=parameter.name))
        parameters[parameter.name.upper()] = parameter
    return tuple(parameters.values())


def without_tuned(program: Program, parameters: Sequence[Parameter]) -> Program:
    """Values that it came with for these parameters would only be replaced."""
    tuned = {each.name.upper() for each in parameters}
    kept = {name: value for name, value in program.parameters if name.upper() not in tuned}
    return program.with_parameters(kept)


def refuse_unfilled(program: Program, parameters: Sequence[Parameter]) -> None:
    names = [*(each.name for each in parameters), *dict(program.parameters)]
    known = {name.upper() for name in names}
    if unfilled := [name for name in program.placeholders if name.upper() not in known]:
        raise InputError(
            msg(
                "The command of {bot} has {{{name}}}, which would get no value. Write a number"
                " there, or tune it in BOT with {name}=LOW..HIGH.",
                bot=program.name,
                name=min(unfilled),
            )
        )


def _parse(typed: str) -> Parameter:
    if not (found := _TYPED.fullmatch(typed)):
        raise InputError(
            msg(
                "Can't read the parameter {typed!r}. Write NAME=LOW..HIGH or NAME=LOW..HIGH:START,"
                " such as depth=1..8 or weight=0.0..2.5:1, with a name in Latin letters."
                " A BOT with arguments goes in quotes.",
                typed=typed[:100],
            )
        )
    name = found[1]
    low, high = (float(found[at].replace(",", ".")) for at in (2, 3))
    if max(abs(low), abs(high)) > MAX_VALUE:
        raise InputError(
            msg("The range of {name} must be within ±{most:g}.", name=name, most=MAX_VALUE)
        )
    if high - low < _MIN_WIDTH:
        raise InputError(msg("In {typed}, LOW must be less than HIGH.", typed=typed))
    whole = all(found[at].lstrip("+-").isdigit() for at in (2, 3))
    middle = Parameter(name, low, high, low, whole).value(0.5)
    start = float(found[4].replace(",", ".")) if found[4] else float(middle)
    if not low <= start <= high:
        raise InputError(msg("In {typed}, START must be from LOW to HIGH.", typed=typed))
    if whole and start % 1:
        raise InputError(
            msg(
                "{name} takes whole numbers, because both ends of its range are whole. For"
                " fractions, write {name}={low:.1f}..{high:.1f}:{start}.",
                name=name,
                low=low,
                high=high,
                start=found[4],
            )
        )
    return Parameter(name, low, high, start, whole)

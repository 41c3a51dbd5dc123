"""A time control, as a game declares it and as `--time` takes it."""

import math
import re
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import msg

MAX_SECONDS = 86_400
BY_REFEREE = "referee"


class TimeControl(NamedTuple):
    """Each run of `moves` moves shares `seconds`, and nothing carries over."""

    moves: int
    seconds: float
    by_referee: bool = False
    """Whether a referee gives each turn its limit. `seconds` is then the least that it may give."""

    @property
    def off(self) -> bool:
        return self.seconds == math.inf

    @property
    def average(self) -> float:
        return self.seconds / self.moves

    def __str__(self) -> str:
        """One spelling for each control, so that a league treats `0.10` and `.1` alike."""
        if self.off:
            return "off"
        if self.by_referee:
            return BY_REFEREE
        seconds = f"{self.seconds:.6f}".rstrip("0").rstrip(".")
        return seconds if self.moves == 1 else f"{self.moves}/{seconds}"


def parse_time(spec: str | float) -> TimeControl:
    text = str(spec).strip().lower()
    if text == "off":
        return TimeControl(1, math.inf)
    if text == BY_REFEREE:
        return TimeControl(1, 0.05, by_referee=True)
    found = re.fullmatch(r"(?:(\d{1,6})\s*/\s*)?(\d+\.?\d*|\.\d+)s?", text)
    if found:
        control = TimeControl(int(found[1] or 1), float(found[2]))
        if control.moves and control.average >= 0.001 and control.seconds <= MAX_SECONDS:
            return control
    raise InputError(
        msg(
            "time can't be {spec!r}. Give seconds a move, from 0.001 to {limit:,}, such as"
            " 0.1; moves/seconds, such as 10/10; or off.",
            spec=spec,
            limit=MAX_SECONDS,
        )
    )

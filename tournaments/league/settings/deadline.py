"""The moment after which a league takes no new versions."""

import re
from datetime import datetime

from arena.errors import InputError
from arena.messages import msg


def parse_deadline(text: str) -> datetime:
    """A date and a time, which are local unless an offset follows."""
    # With dots, as Russians write it, the day always comes first.
    year_first = re.sub(r"^(\d\d)\.(\d\d)\.(\d{4})", r"\3-\2-\1", text.strip().upper())
    found = re.fullmatch(
        r"(\d{4}-\d\d-\d\d)(?:T|\s+)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|[+-]\d\d(?::?\d\d)?)?",
        year_first,
    )
    try:
        if found:
            day, hour, rest, offset = found.groups("")
            return datetime.fromisoformat(f"{day} {hour:0>2}{rest}{offset}").astimezone()
    except (ValueError, OverflowError, OSError):
        pass
    raise InputError(
        msg(
            'deadline can\'t be {text!r}. Give a date and a time, such as "2027-01-31 18:00"'
            ' or "2027-01-31 18:00+03:00".',
            text=text[:100],
        )
    )

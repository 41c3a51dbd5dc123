"""A failed build's output, cut down to what its author needs."""

import re

_SHOWN_LINES = 40
_SHOWN_WIDTH = 300
_WARNING = r": warning: |\) (?:Warning|Note): |VM warning: "
_HEADING = r": In [\w ]+|: At (?:global scope|top level)|^In file included|^ +from "


def shortened(output: str) -> str:
    lines = _without_warnings(output.strip().splitlines()) or output.strip().splitlines()
    if len(lines) > _SHOWN_LINES:
        lines = [*lines[:_SHOWN_LINES], "…", *lines[_SHOWN_LINES:][-10:]]
    return "\n".join(line[:_SHOWN_WIDTH] for line in lines)


def _without_warnings(lines: list[str]) -> list[str]:
    """A warning goes with the quoted source and the notes that follow it."""
    kept: list[str] = []
    in_warning = False
    for line in lines:
        continues = (line.startswith(" ") or ": note: " in line) and not re.search(_HEADING, line)
        in_warning = bool(re.search(_WARNING, line)) or (in_warning and continues)
        if in_warning:
            continue
        if kept and ": In " in line and ": In " in kept[-1]:
            kept.pop()
        kept.append(line)
    return kept

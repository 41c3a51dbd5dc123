"""Commands as a person types them in cmd or PowerShell, where a backslash is part of a path."""

import re
import shlex
from collections.abc import Iterable, Mapping


def split(command: str) -> list[str]:
    """Single quotes group words too, so that a command written on Linux reads the same."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    return list(words)


def quote(word: str) -> str:
    if re.fullmatch(r"[\w+=:./\\-][\w+=:./\\@-]*", word):
        return word
    # Backslashes are doubled only before a quote, which includes the closing one.
    escaped = re.sub(r'(\\*)("|\Z)', lambda end: 2 * end[1] + ('\\"' if end[2] else ""), word)
    return f'"{escaped}"'


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def exporting(variables: Mapping[str, int | str]) -> str:
    """The PowerShell command that sets these environment variables."""
    return "; ".join(f"$env:{name}={_literal(value)}" for name, value in variables.items())


def _literal(value: int | str) -> str:
    """PowerShell takes curly quotes for plain ones, and each is doubled to stand for itself."""
    return (
        str(value)
        if isinstance(value, int)
        else "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", value) + "'"
    )

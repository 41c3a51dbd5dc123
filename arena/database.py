"""SQLite files."""

import msgspec

from arena.messages import AnyText, Message


def to_column(text: AnyText) -> str | bytes:
    """A plain string is stored as text, and a message as a blob of JSON."""
    return text if isinstance(text, str) else msgspec.json.encode(text)


def from_column(value: str | bytes) -> AnyText:
    return value if isinstance(value, str) else msgspec.json.decode(value, type=Message)

"""What arena has to say, as values that can be stored, sent to another process and shown later.

A message is a whole English sentence with fields in braces, as for `str.format`. That sentence is
its key in the catalogues. Only a view puts it into the reader's language, by `translation.worded`.
A plain string is somebody else's text, such as a bot's log or a name, and is never translated.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


@dataclass(frozen=True, slots=True)
class Message:
    """Make one with `msg`, `msg_plural` or `joined`. `str` gives its English.

    Replays and databases store these fields.
    """

    template: str
    arguments: "dict[str, Message | str]" = field(default_factory=dict, hash=False)
    """What stands for each field, by all that its braces hold. Numbers are already formatted."""
    plural: tuple[str, int] | None = None
    """The template for many, and the number that chooses the form."""

    def __str__(self) -> str:
        many, count = self.plural or ("", 1)
        return self.filled(self.template if count == 1 else many, lambda _, text: str(text))

    def filled(self, template: str, words: "Callable[[str, AnyText], str]") -> str:
        """The template, or a translation of it, with `words(field, argument)` in each field."""
        return _FIELD.sub(
            lambda found: (
                words(found[1], self.arguments.get(found[1], "")) if found[1] else found[0][0]
            ),
            template,
        )


AnyText = Message | str


def msg(template: str, /, **arguments: object) -> Message:
    return Message(template, _formatted(template, arguments))


def msg_plural(one: str, many: str, n: int, /, **arguments: object) -> Message:
    """As `msg`, in the form that suits the number. The message has it as the field `n`."""
    return Message(one, _formatted(one + many, {"n": n, **arguments}), (many, n))


def joined(*parts: AnyText, by: str = " ") -> AnyText:
    """As `by.join`, leaving out the empty parts."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    arguments = {str(number): part for number, part in enumerate(kept)}
    return Message(by.join(f"{{{name}}}" for name in arguments), arguments)


def translatable(template: str) -> str:
    """Mark a template in a table for the catalogues. It is given to `msg` or `tr` later."""
    return template


def text_of(value: object) -> AnyText:
    """A message or an exception's message as it is, and anything else as a string."""
    if isinstance(value, BaseException) and value.args and isinstance(value.args[0], Message):
        return value.args[0]
    return value if isinstance(value, Message) else str(value)


def without_full_stop(text: AnyText) -> AnyText:
    """Somebody's words, made fit to end a sentence of ours."""
    return text.rstrip(".") if isinstance(text, str) else text


def replaced(text: AnyText, change: Callable[[str], str]) -> AnyText:
    """The text with `change` made to every plain string in it, as to take out paths."""
    if isinstance(text, str):
        return change(text)
    arguments = {name: replaced(value, change) for name, value in text.arguments.items()}
    return Message(text.template, arguments, text.plural)


def _formatted(template: str, arguments: dict[str, object]) -> dict[str, AnyText]:
    formatted: dict[str, AnyText] = {}
    for whole, name in _fields(template):
        if whole == name or isinstance(arguments[name], Message):
            formatted[whole] = text_of(arguments[name])
        else:
            formatted[whole] = f"{{{whole}}}".format_map(arguments)
    return formatted


@cache
def _fields(template: str) -> Iterable[tuple[str, str]]:
    """Each field as it is written, such as `count:,`, and its name."""
    return [(whole, re.split("[!:]", whole)[0]) for whole in _FIELD.findall(template) if whole]


def duration(seconds: float) -> AnyText:
    """A move's time, to about three figures."""
    if seconds >= 1:
        return msg("{seconds:.2f} s", seconds=seconds)
    places = 0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2
    milliseconds = f"{seconds * 1000:.{places}f}"
    return msg("{milliseconds:s} ms", milliseconds=milliseconds)

"""TOML files that people type, read into msgspec Structs. An error gives the line and the fix.

A schema is a Struct with `forbid_unknown_fields=True`, whose fields are each annotated with a
`Hint`. A field that is a list of such Structs is written as `[[sections]]`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

import msgspec

from arena.errors import InputError
from arena.messages import AnyText, joined, msg, text_of, translatable

Schema = TypeVar("Schema", bound=msgspec.Struct)

# For a line that isn't TOML, the first pattern that matches gives the likeliest fix.
_FIXES = {
    "[“”«»„‘’]": translatable('Use straight quotes (").'),
    "[\u00a0\u2000-\u200b\u202f\ufeff]": translatable(
        "It has an invisible or no-break space: type it again."
    ),
    r"\\": translatable("Write a path with / in place of \\."),
    r"=\s*\d+,\d": translatable("Write numbers with a point and no commas, such as 0.5."),
    r"^[^=]*:": translatable("Write it as key = value."),
    "": translatable(
        "Write it as key = value, with text in quotes and true or false in lower case."
    ),
}


class Hint(NamedTuple):
    """The words of "KEY must be `kind`, such as KEY = `example`"."""

    kind: str
    """Marked as `translatable`."""
    example: str


def normalised(text: str) -> str:
    """The text with the line endings that TOML allows, and without DOS's end-of-file mark."""
    # A file whose endings were converted to Windows' twice has two CRs before each LF.
    return re.sub("\r{1,2}\n|\r", "\n", text.rstrip("\x1a"))


class TomlFile:
    def __init__(self, text: str, origin: object, advice: AnyText = "") -> None:
        """`origin` names the file in errors, and `advice` is added to a syntax error."""
        import tomllib

        text = normalised(text)
        self._origin, self._lines = origin, text.rstrip().split("\n")
        self._sections: dict[str, list[int]] = {}
        for number, line in enumerate(self._lines, start=1):
            if header := re.match(r"\s*\[\[\s*(\w+)", line):
                self._sections.setdefault(header[1], []).append(number)
        try:
            self.values: dict[str, Any] = tomllib.loads(text)
        except (RecursionError, ValueError) as error:
            found = re.search(r"line (\d+)", str(error))
            number = min(int(found[1]), len(self._lines)) if found else len(self._lines)
            line = self._lines[number - 1].strip()
            if str(error).startswith("Cannot overwrite"):
                fix = msg("It is given twice: delete one, or start a new section before it.")
            else:
                fix = next(msg(fix) for pattern, fix in _FIXES.items() if re.search(pattern, line))
            problem = msg(
                "{file}, line {line:d}: can't read `{text}`.",
                file=origin,
                line=number,
                text=line[:100],
            )
            raise InputError(joined(problem, fix, advice)) from None

    def is_newer(self, key: str, version: int) -> bool:
        """Ask this before `convert`, since a newer format may have keys that this one lacks."""
        return type(self.values.get(key)) is int and self.values[key] > version

    def convert(self, schema: type[Schema]) -> Schema:
        try:
            return msgspec.convert(self.values, schema)
        except msgspec.ValidationError as error:
            raise self._explain(str(error), schema) from None

    def section_line(self, name: str, index: int) -> int:
        """The line of the `[[name]]` with this index, or 0 if the list is written inline."""
        numbers = self._sections.get(name, [])
        return numbers[index] if index < len(numbers) else 0

    @contextmanager
    def about(self, key: str, start: int = 0) -> Iterator[None]:
        """Add to an InputError the file's name and the first line from `start` that sets `key`."""
        try:
            yield
        except InputError as error:
            raise self._error(error.text, key, start) from error

    def line_of(self, key: str, start: int = 0) -> int:
        """The first line from `start` that sets `key` or opens its section, or else `start`."""
        pattern = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=\].]""")
        found = (n for n, line in enumerate(self._lines, start=1) if pattern.match(line))
        return next((n for n in found if n >= start), start) if key else start

    def _error(self, message: AnyText, key: str, start: int) -> InputError:
        if not (line := self.line_of(key, start)):
            return InputError(joined(text_of(self._origin), message, by=": "))
        return InputError(
            msg("{file}, line {line:d}: {message}", file=self._origin, line=line, message=message)
        )

    def _explain(self, error: str, schema: type) -> InputError:
        """Reword an error of msgspec's, as in "Expected `int`, got `str` - at `$.bots[0].name`"."""
        problem, _, place = error.partition(" - at `$")
        named = re.fullmatch(r"(?s)Object (contains|missing) \w+ field `(.*)`", problem)
        steps = re.findall(r"\.(\w+)(?:\[(\d+)\])?", place)
        key = named[2] if named else steps.pop()[0]
        fields, start = _fields(schema), 0
        for name, index in steps:
            fields, start = _section_fields(fields[name]), self.section_line(name, int(index or 0))
        if key not in fields:
            section = steps[-1][0] if steps else ""
            return self._error(_unknown(key, fields, _fields(schema), section), key, start)
        hint = next(each for each in get_args(fields[key]) if isinstance(each, Hint))
        if named:
            return self._error(
                msg("a line is missing, such as {key} = {example}", key=key, example=hint.example),
                "",
                start,
            )
        message = msg(
            "{key} must be {kind}, such as {key} = {example}",
            key=key,
            kind=msg(hint.kind),
            example=hint.example,
        )
        return self._error(message, key, start)


def _fields(schema: type) -> dict[str, Any]:
    return get_type_hints(schema, include_extras=True)


def _section_fields(field: Any) -> dict[str, Any]:
    """The fields of the Struct that an annotated list holds. Any other field has none."""
    items = get_args(get_args(field)[0])
    return _fields(items[0]) if items and hasattr(items[0], "__struct_fields__") else {}


def _unknown(key: str, fields: dict[str, Any], top: dict[str, Any], section: str) -> AnyText:
    import difflib

    if key in top:
        return msg(
            "{key} is a setting of the whole file. Move it above the first [[{section}]].",
            key=key,
            section=section,
        )
    for name, field in top.items():
        if key in _section_fields(field):
            return msg(
                "{key} belongs in a section. Put a line [[{name}]] above it.", key=key, name=name
            )
    if close := difflib.get_close_matches(key.lower(), fields, n=1):
        return msg("there is no key {key!r}. Did you mean {close}?", key=key, close=close[0])
    return msg(
        "there is no key {key!r}. The keys here are {names}.", key=key, names=", ".join(fields)
    )

"""A saved tuning: a file of JSON lines, with its terms first and then an entry for each step.

Lines are only ever added, so an interruption can spoil no more than the last, which is dropped.
Fields may be added, with defaults. Any other change needs a new VERSION and a migration.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

import filelock
import msgspec
from msgspec import Struct

from arena import textfiles
from arena.errors import InputError, RefereeError, cant_write, from_newer_arena
from arena.messages import msg
from arena.referees.records.settings import Settings
from arena.tournaments.results.summary import Summary
from arena.tournaments.tune.parameters import Parameter
from arena.tournaments.tune.spsa import Point

FILE = "tune.jsonl"
VERSION = 1
MAX_BYTES = 2**30


class Format(Struct, frozen=True, kw_only=True):
    format: Literal["arena-tuning"] = "arena-tuning"
    version: int = VERSION


class Terms(Format, frozen=True, kw_only=True):
    """All that must stay the same for a tuning to go on."""

    game: str
    game_version: str
    settings: Settings
    by: str
    parameters: tuple[Parameter, ...]
    digests: tuple[str, ...]
    """The bot's, and then the opponent's if there is one."""
    specs: tuple[str, ...]
    """What was typed for them. For people to read: the files may have moved since."""


class Step(Struct, frozen=True, tag="step"):
    """Two settings, and their games against each other or against the opponent."""

    values: tuple[dict[str, str], dict[str, str]]
    games: tuple[Summary, ...]
    centre: Point
    """Where the search stood afterwards."""


class Check(Struct, frozen=True, tag="check"):
    """A pair of games between the start and the result of the steps above it."""

    games: tuple[Summary, Summary]


class Journal:
    """With no folder, it starts empty and keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.path = folder / FILE if folder else None
        self.terms: Terms | None = None
        self.entries: list[Step | Check] = []
        """Those that were there when it was opened."""
        self._file: BinaryIO | None = None
        self._length = self._read(self.path) if self.path and self.path.exists() else 0

    @contextmanager
    def writing(self, terms: Terms) -> Iterator[None]:
        """Take the file for this run alone, and start it with the terms if it is new."""
        with ExitStack() as stack:
            if path := self.path:
                with self._errors():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(filelock.FileLock(path.with_name(".lock"), blocking=False))
                    self._file = stack.enter_context(path.open("a+b"))
                    self._file.seek(self._length)
                    if b"\n" in self._file.read():  # Another run has written since it was read.
                        raise filelock.Timeout(str(path))
                    self._file.truncate(self._length)
            if not self.terms:
                self.add(terms)
            yield

    def add(self, entry: Terms | Step | Check) -> None:
        if self._file:
            with self._errors():
                self._file.write(msgspec.json.encode(entry) + b"\n")
                self._file.flush()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except filelock.Timeout:
            raise InputError(msg("Another arena tune is using {file}.", file=self.path)) from None
        except OSError as error:
            raise RefereeError(cant_write(self.path, error)) from error

    def _read(self, path: Path) -> int:
        """Returns the length of its whole lines."""
        data = textfiles.read_bytes(path, MAX_BYTES)
        *lines, unfinished = data.split(b"\n")
        for number, line in enumerate(lines, start=1):
            try:
                if self.terms:
                    self.entries.append(_entry(line, self.terms))
                elif msgspec.json.decode(line, type=Format).version > VERSION:
                    raise from_newer_arena(path)
                else:
                    self.terms = msgspec.json.decode(line, type=Terms)
            except (msgspec.DecodeError, ValueError) as error:
                raise InputError(
                    msg(
                        "{file} is damaged at line {number}: {reason}. Delete the lines from"
                        " there on, or choose another folder for --save.",
                        file=path,
                        number=number,
                        reason=error,
                    )
                ) from error
        return len(data) - len(unfinished)


_ENTRIES = msgspec.json.Decoder(Step | Check)


def _entry(line: bytes, terms: Terms) -> Step | Check:
    entry: Step | Check = _ENTRIES.decode(line)
    if isinstance(entry, Step):
        sizes = len(entry.centre), len(entry.games)
        if sizes != (len(terms.parameters), 2 * len(terms.digests)):
            raise ValueError(msg("this step belongs to another tuning"))
    return entry

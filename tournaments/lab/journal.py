"""A saved tuning: a file of JSON lines, with its terms first and then an entry for each step.

Lines are only ever added, so an interruption can spoil no more than the last, which is dropped.
Fields may be added, with defaults. Any other change needs a new VERSION and a migration.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

import filelock
import msgspec
from msgspec import Struct

from arena import textfiles
from arena.errors import InputError, RefereeError, cant_write, from_newer_arena
from arena.messages import joined, msg, translatable
from arena.referees.games.loading import game_version
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.tournaments.lab.conditions import Conditions, usual_seats
from arena.tournaments.lab.parameters import Parameter, refuse_unfilled
from arena.tournaments.lab.spsa import Point
from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import Size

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
    """`wins`, `margin`, or `table` for what the game's table goes by."""
    parameters: tuple[Parameter, ...]
    digests: tuple[str, ...]
    """The bot's, and then those of any opponents that were named."""
    specs: tuple[str, ...]
    """What was typed for them. For people to read: the files may have moved since."""
    check_opening: int | None = None
    """The opening of the final comparison, if it differs from the search's."""
    seats: int | None = None
    """None stands for the game's usual number."""
    sizes: tuple[Size, ...] = ()
    """Empty for the one board in `settings`."""
    checks_in_field: bool = False
    """Whether the final comparison has the search's opponents. Otherwise it is head to head."""

    @property
    def boards(self) -> tuple[Size, ...]:
        return self.sizes or (self.settings.size,)

    def games_a_pair(self, *, check: bool) -> int:
        seats = self.seats or 2
        in_field = self.checks_in_field if check else len(self.digests) > 1 or seats > 2
        return 2 * seats if in_field else 2


class Step(Struct, frozen=True, tag="step"):
    """Two settings, and their games against each other or against opponents."""

    values: tuple[dict[str, str], dict[str, str]]
    games: tuple[Summary, ...]
    centre: Point
    """Where the search stood afterwards."""


class CheckPair(Struct, frozen=True, tag="check"):
    """A pair of games between the start and the result of the steps above it."""

    games: tuple[Summary, ...]


class Journal:
    """With no folder, it starts empty and keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.path = folder / FILE if folder else None
        self.terms: Terms | None = None
        self.entries: list[Step | CheckPair] = []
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

    def add(self, entry: Terms | Step | CheckPair) -> None:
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


_ENTRIES = msgspec.json.Decoder(Step | CheckPair)


def _entry(line: bytes, terms: Terms) -> Step | CheckPair:
    entry: Step | CheckPair = _ENTRIES.decode(line)
    fits = len(entry.games) == terms.games_a_pair(check=isinstance(entry, CheckPair))
    if not fits or (isinstance(entry, Step) and len(entry.centre) != len(terms.parameters)):
        raise ValueError(msg("this step belongs to another tuning"))
    return entry


def choose_terms(
    conditions: Conditions,
    programs: Sequence[Program],
    parameters: tuple[Parameter, ...],
    by: str | None,
    journal: Journal,
) -> Terms:
    """`programs` are the bot and any opponents. A saved tuning supplies the options not given."""
    refuse_unfilled(programs[0], parameters)
    for opponent in programs[1:]:
        refuse_unfilled(opponent, ())
    seats, sizes, settings = conditions.chosen()
    terms = Terms(
        game=conditions.game.name,
        game_version=game_version(conditions.game),
        settings=settings,
        by=by or "table",
        parameters=parameters,
        digests=tuple(program.digest for program in programs),
        specs=tuple(program.spec for program in programs),
        seats=seats,
        sizes=sizes,
        checks_in_field=len(programs) > 1 or seats > 2,
    )
    if not (saved := journal.terms):
        return terms
    option = None
    if (saved.game, saved.game_version) != (terms.game, terms.game_version):
        problem = translatable("{file} was tuned in another game, or under other rules.")
    elif saved.digests[0] != terms.digests[0]:
        problem = translatable("{file} is for another bot, or the bot has changed since.")
    elif saved.digests != terms.digests:
        problem = translatable(
            "{file} was tuned against another opponent, or it has changed since."
        )
    elif set(saved.parameters) != set(parameters):
        problem = translatable("{file} has other parameters, ranges or starting values.")
    elif (
        option := "--by"
        if by not in (None, saved.by)
        else conditions.changed_option(
            saved.seats or usual_seats(conditions.game), saved.boards, saved.settings
        )
    ):
        problem = translatable("{file} was tuned with another {option}. Leave it out to go on.")
    else:
        return saved
    advice = msg("To start afresh, choose another folder for --save.")
    raise InputError(joined(msg(problem, file=journal.path, option=option), advice))

"""Compiling a source in one dialect after another, until one builds."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from arena.messages import Message
from arena.referees.programs.building.report import CompilerRun
from arena.referees.programs.dialects.remarks import foreign_dialect, hints
from arena.referees.programs.dialects.sources import Sources
from arena.referees.programs.dialects.table import Dialect, dialects_to_try, repairs
from arena.referees.programs.languages.language import Language

MAX_REPAIRS = 8
"""Rounds of repair in each dialect. A compiler stops at its third error, so several are needed."""

_ERROR = r"(?m)^(?P<file>[^\n:(]+)[:(](?P<line>\d+)[\d:,)]* (?:fatal error|error|Error|Fatal)\b"

Compile = Callable[[Dialect, Sources], CompilerRun]


class Attempt(Struct, frozen=True):
    dialect: Dialect
    name: str
    """The dialect's name, or else the one that a repair gave."""
    run: CompilerRun


def best_attempt(
    language: Language, sources: Sources, compile: Compile
) -> tuple[Attempt, list[Message]]:
    """The attempt that built, with its hints, or else the likeliest, with advice."""
    failures = []
    for dialect in dialects_to_try(language, sources):
        attempts = list(_attempts(language, dialect, sources, compile))
        if built := next((attempt for attempt in attempts if attempt.run.built), None):
            return built, hints(language, dialect.name, sources, built.run.output)
        failures += attempts
    # The likeliest dialect is the one in which the compiler read furthest.
    likeliest = max(failures, key=lambda attempt: _first_error_line(attempt, sources))
    return likeliest, foreign_dialect(language, sources)


def _attempts(
    language: Language, dialect: Dialect, sources: Sources, compile: Compile
) -> Iterator[Attempt]:
    sources, name = dialect.rewrite(sources), dialect.name
    for _ in range(MAX_REPAIRS):
        run = compile(dialect, sources)
        yield Attempt(dialect, name, run)
        before = sources
        for repair in repairs(language):
            if repair.after_success != run.built:
                continue
            if (changed := repair.change(sources, run.output)) != sources:
                sources, name = changed, name or repair.dialect
        if sources == before:
            return
        if run.built:
            # If the repaired source fails, the build before it stands.
            compile(dialect, sources)
            return


def _first_error_line(attempt: Attempt, sources: Sources) -> int:
    if error := re.search(_ERROR, attempt.run.output):
        own = error["file"].rpartition("/")[2] in [n.rpartition("/")[2] for n in sources.texts]
        return int(error["line"]) if own else 0
    # With no error in any line, the compiler finished and the linker failed.
    return 2**31 if "undefined reference" in attempt.run.output else 0

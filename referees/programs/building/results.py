"""What a build gives: a program that is ready to start, or an error in the compiler's words."""

import re

from msgspec import Struct

from arena.errors import InputError
from arena.messages import AnyText, Message, joined
from arena.referees.process.launch import Launch
from arena.referees.programs.program import Program

_SHOWN_LINES = 40
_SHOWN_WIDTH = 300
_WARNING = r": warning: |\) (?:Warning|Note): |VM warning: "
_HEADING = r": In [\w ]+|: At (?:global scope|top level)|^In file included|^ +from "


class BuildError(InputError):
    """The program can't be made ready, and its author must fix it."""


class ForeignDialect(BuildError):
    """The source is in a dialect that its language's compiler doesn't take."""


class MissingToolchain(InputError):
    """This machine lacks a compiler or a runtime. That is no fault of the program's."""


class Built(Struct, frozen=True, kw_only=True):
    """Plain data, so that it can be sent to a worker. Later edits to the source don't touch it."""

    name: str
    spec: str
    """What to type as BOT, from any folder, to get this program again."""
    digest: str
    """A hash of its files and of how it is run, but not of where it lies or what it is called."""
    program: Program
    launch: Launch
    """Without its parameters, which a `Bot` adds."""
    parameters: tuple[tuple[str, str], ...] = ()
    binary: str = ""
    """The executable that its source was compiled to, which is not among the launch's files."""
    language: str = ""
    """The name of its language, if that is known."""
    flush_line: str = ""
    """The line that flushes stdout in its language, if that is known."""
    hides_crash_line: bool = False
    """Whether it takes a build with run-time checks to tell where it crashes."""
    log_line: str = ""
    """A line that writes to stderr in its language, if that is known."""
    warnings: tuple[AnyText, ...] = ()
    reads_legal_moves: bool = False
    """Whether it is the `random` that plays any game. It is sent the legal moves, not positions."""
    dialect: str = ""
    """The dialect that it was built as, such as Delphi, unless that is its language's usual one."""
    hints: tuple[AnyText, ...] = ()
    """Sentences on flaws in the source, to show with a crash or a wrong answer."""


class BuildReport(Struct, frozen=True, kw_only=True):
    """How a build went, as the cache keeps it."""

    failure: AnyText = ""
    """The compiler's words, if it didn't build."""
    remarks: tuple[Message, ...] = ()
    """Advice on a failure, or else hints on what may go wrong when it runs."""
    dialect: str = ""
    target: str = ""
    """The dialect's own way to be started, if it has one."""
    reads: tuple[str, ...] = ()


class CompilerRun(Struct, frozen=True):
    built: bool
    output: str
    ending: AnyText
    """How its process ended, such as with which exit code."""

    @property
    def complaint(self) -> AnyText:
        return joined(self.ending, _shortened(self.output), by=".\n")


def _shortened(output: str) -> str:
    """A failed build's output, cut down to what its author needs."""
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

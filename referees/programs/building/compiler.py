"""Running a compiler, or a bot.toml's build, once for each content, tool and set of options."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from arena.errors import ArenaError
from arena.messages import AnyText, joined, msg
from arena.referees.process.launch import COMMAND_NOT_FOUND, Exit
from arena.referees.programs.building import cache
from arena.referees.programs.building.command_line import launch_with, named_tools
from arena.referees.programs.building.prepared import prepared
from arena.referees.programs.building.results import (
    BuildError,
    BuildReport,
    CompilerRun,
    ForeignDialect,
    MissingToolchain,
)
from arena.referees.programs.building.toolchains import SYSTEM_PATH, Tool, need_tool
from arena.referees.programs.languages.host_languages import languages_file
from arena.referees.programs.languages.language import BINARY, Language
from arena.referees.programs.languages.table import TOOLS
from arena.referees.programs.program import Files, Program, is_binary, write_files
from arena.referees.records.faults import Status
from arena.textfiles import as_bytes, retry_while_in_use
from arena.version import __version__

if TYPE_CHECKING:
    from arena.referees.process.backend import Backend

SECONDS = 60
MEMORY_MB = 2048
SCRATCH_MB = 1100
"""An initialised array is in both the object file and the binary. This fits one of 512 MB."""

_REPORT = "report.json"
_DIALECT_FOLDERS = (Path(__file__).with_name("shims"), Path(__file__).parents[1] / "dialects")
# This keeps messages in English and UTF-8, and the scratch folder's name out of debugging symbols.
_ENV = (("LC_ALL", "C.UTF-8"), ("PWD", "/proc/self/cwd"))
# The same build may succeed next time, so such a failure is not cached.
_TEMPORARY_FAILURE = (
    r"No space left on device|Killed signal|Cannot allocate memory|temporarily unavailable"
    r"|Could not resolve host|Too many open files"
)


class CachedBuild(Struct, frozen=True):
    files: Path
    """The folder that is copied for each run."""
    report: BuildReport
    reads: tuple[str, ...] = ()
    """The compiler's own folders, where the libraries of what it built may be."""


class Builder(Struct, frozen=True, kw_only=True):
    program: Program
    backend: "Backend"
    sandbox: bool

    def compile(
        self, language: Language, tools: list[Tool], options: str, shims: list[str]
    ) -> CachedBuild:
        def fill(draft: Path) -> BuildReport:
            from arena.referees.programs.building.source_build import SourceBuild

            header = self._header(language, tools, options)
            shown = [replace(tool, reads=(*tool.reads, *header)) for tool in tools]

            def run(arguments: Sequence[str], files: Files) -> CompilerRun:
                return self._run(shown, arguments, files, draft)

            return SourceBuild(self.program, language, options, shims, header, run).make(draft)

        return self._cached(tools, [language.compile, language.run, options, *shims], fill)

    def run_build(self) -> CachedBuild:
        script = self.program.recipe.build
        tools = [need_tool("sh", self.program.name), *named_tools(script)]

        def fill(draft: Path) -> BuildReport:
            every = named_tools(" ".join(TOOLS))  # a Makefile may call any of them
            files = prepared(self.program.files())
            run = self._run([*tools, *every], ["-c", script], files, draft)
            reads = [read for tool in every for read in tool.reads]
            return (
                BuildReport(reads=tuple(reads)) if run.built else BuildReport(failure=run.complaint)
            )

        return self._cached(tools, [], fill)

    def copy_prepared(self) -> CachedBuild:
        """The files with their scripts as a shell wants them."""

        def fill(draft: Path) -> BuildReport:
            write_files(prepared(self.program.files(), scripts_only=True), draft / "files")
            return BuildReport()

        return self._cached([], [], fill)

    def _header(self, language: Language, tools: list[Tool], options: str) -> list[str]:
        """The folder with a precompiled header, if the program can use one."""
        from arena.referees.programs.building import header

        def fill(draft: Path) -> None:
            write_files({}, draft / "files")
            if self._run(tools, arguments, header.FILES, draft).built:
                (draft / "files" / BINARY).rename(draft / "files" / f"{header.HEADER}.gch")

        if not header.begins_with_header(self.program, language):
            return []
        # The header never looks at this macro, so games and the judge can share one.
        arguments = header.header_arguments(options.replace(language.online_judge, ""))
        try:
            return [str(cache.entry(_entry_name(cache.SHARED, tools, arguments), fill) / "files")]
        except ArenaError:  # Then the program is only slower to build.
            return []

    def _cached(
        self, tools: list[Tool], words: list[str], fill: Callable[[Path], BuildReport]
    ) -> CachedBuild:
        def fill_and_report(draft: Path) -> None:
            (draft / _REPORT).write_bytes(msgspec.json.encode(fill(draft)))

        # An unsandboxed build may have read any file, so a sandboxed game never reuses it.
        name = _entry_name("build-", tools, [self.program.files_digest, self.sandbox, words])
        folder = cache.entry(name, fill_and_report)
        try:
            report = msgspec.json.decode((folder / _REPORT).read_bytes(), type=BuildReport)
        except (OSError, msgspec.DecodeError) as error:
            raise cache.damaged(folder) from error
        if report.failure:
            kind = ForeignDialect if report.remarks else BuildError
            raise kind(self._complaint(report.failure, *report.remarks))
        reads = [*report.reads, *(read for tool in tools for read in tool.reads)]
        return CachedBuild(folder / "files", report, tuple(dict.fromkeys(reads)))

    def _run(
        self, tools: list[Tool], arguments: Sequence[str], files: Files, draft: Path
    ) -> CompilerRun:
        """Success leaves its files in `draft/files`."""
        from arena.referees.process.runs import run_once

        sources, made = draft / "sources", draft / "made"
        write_files(files, sources)
        for name, data in files.items():
            if is_binary(data) or name.endswith((".class", ".jar")):
                os.utime(sources / name, (1e9, 1e9))  # so that make builds it again
        launch = launch_with(tools, arguments, sources, sandbox=self.sandbox)
        outcome = run_once(
            replace(launch, env=launch.env + _ENV, encoding="latin-1"),  # which keeps every byte
            self.backend,
            seconds=SECONDS,
            memory_mb=MEMORY_MB,
            sandbox=self.sandbox,
            keep=made,
            scratch_mb=SCRATCH_MB,
        )
        retry_while_in_use(lambda: shutil.rmtree(sources))
        output = _compiler_text(
            outcome.stdout + b"\n" + outcome.stderr.encode("latin-1", "replace")
        )
        run = CompilerRun(outcome.status is Status.OK, output, outcome.ending)
        if run.built:
            shutil.rmtree(draft / "files", ignore_errors=True)
            retry_while_in_use(lambda: made.rename(draft / "files"))
            return run
        if outcome.status is Status.TIMEOUT:
            limit = msg("it took over {seconds} seconds, the limit for a build.", seconds=SECONDS)
            raise BuildError(self._complaint(limit))
        if outcome.status is Status.MEMORY:
            limit = msg("it took over {size:,} MB, the limit for a build.", size=MEMORY_MB)
            raise BuildError(self._complaint(limit))
        if outcome.exit == Exit(COMMAND_NOT_FOUND):
            raise MissingToolchain(self._complaint(run.complaint))
        if outcome.problem or re.search(_TEMPORARY_FAILURE, output):
            raise BuildError(self._complaint(run.complaint))
        return run

    def _complaint(self, *reasons: AnyText) -> AnyText:
        """Advice goes first, since a table shows only the first line."""
        failure, *advice = reasons
        reason = joined(*advice, failure, *self.program.warnings, by="\n")
        return msg("{name} doesn't build: {reason}", name=self.program.name, reason=reason)


def _entry_name(prefix: str, tools: list[Tool], key: object) -> str:
    identities = [(tool.identity, tool.reads) for tool in tools]
    machine = [__version__, _change_times(), languages_file(), identities]
    return prefix + hashlib.sha256(ascii([machine, key]).encode()).hexdigest()[:24]


def _compiler_text(output: bytes) -> str:
    """A compiler writes UTF-8, but quotes a Windows-1251 source's lines byte for byte."""
    text = output.decode(errors="surrogateescape").strip()
    text = re.sub(
        "[\udc80-\udcff]+", lambda run: as_bytes(run[0]).decode("cp1251", "replace"), text
    )
    return re.sub("[‘’]", "'", text)  # Which quotes gcc prints depends on how it was built.


def _change_times() -> list[int]:
    """When a package was last installed or a dialect edited, either of which may mend a build."""
    rules = [
        entry.path for folder in _DIALECT_FOLDERS for entry in os.scandir(folder) if entry.is_file()
    ]
    paths = [*SYSTEM_PATH, "/usr/include", *sorted(rules)]
    return [os.stat(path).st_mtime_ns for path in paths if os.path.exists(path)]

"""Running a compiler, or a bot.toml's build, once for each content, tool and set of options."""

import hashlib
import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from arena.referees.process.exit import COMMAND_NOT_FOUND, Exit
from arena.referees.programs.building import cache
from arena.referees.programs.building.command_line import (
    BuildError,
    MissingToolchain,
    launch_with,
    named_tools,
    need_tool,
)
from arena.referees.programs.building.toolchains import Tool
from arena.referees.programs.finding.gather import is_program
from arena.referees.programs.imports import c_includes
from arena.referees.programs.languages import BINARY, TOOLS, C, Language, language_of
from arena.referees.programs.program import Files, Program, is_binary, write_files
from arena.referees.records.faults import Status
from arena.textfiles import decode
from arena.version import __version__

if TYPE_CHECKING:
    from arena.referees.process.backend import Backend
    from arena.referees.process.run_once import Outcome

SECONDS = 60
MEMORY_MB = 2048
SCRATCH_MB = 512
_SHIMS = Path(__file__).with_name("shims")
_SHOWN_LINES = 40
_SHOWN_WIDTH = 300

# Messages in one language and encoding; and no scratch folder's name in debugging symbols.
_ENV = (("LC_ALL", "C.UTF-8"), ("PWD", "/proc/self/cwd"))


class Product(Struct, frozen=True):
    files: Path
    """What a scratch folder starts with."""
    binary: Path | None = None


class Compiler(Struct, frozen=True, kw_only=True):
    program: Program
    backend: "Backend"
    sandbox: bool

    def compile(
        self, language: Language, tools: list[Tool], options: str, shims: list[str]
    ) -> Product:
        extra = {f".{name}": (_SHIMS / name).read_bytes() for name in shims}
        main = self.program.recipe.main
        words = shlex.split(language.compile.replace("{options}", options))[1:]
        binary = f"{PurePosixPath(main).stem[:50]}.bin"

        def fill(draft: Path) -> None:
            files = _prepared(self.program.files())
            sources = [main, *_compiled_along(main, files)] if "{sources}" in words else []
            sources += extra
            fields = {"{main}": [as_argument(main)], "{sources}": list(map(as_argument, sources))}
            arguments = [part for word in words for part in fields.get(word, [word])]
            self._run(tools, arguments, files | extra, draft)
            if not language.run:
                # The binary runs from the cache: a game copies only the bot's own files.
                if not (made := next((draft / "files").rglob(BINARY), None)):
                    raise BuildError(f"{main} is a module, not a program that can be started.")
                made.rename(draft / binary)
                shutil.rmtree(draft / "files")
                write_files(files, draft / "files")

        folder = self._cached(tools, [*words, ascii(extra)], fill)
        return Product(folder / "files", None if language.run else folder / binary)

    def run_build(self) -> Product:
        script = self.program.recipe.build
        tools = [need_tool("sh", self.program), *named_tools(script)]

        def fill(draft: Path) -> None:
            every = named_tools(" ".join(TOOLS))  # a Makefile may call any of them
            self._run([*tools, *every], ["-c", script], _prepared(self.program.files()), draft)

        return Product(self._cached(tools, [], fill) / "files")

    def _cached(self, tools: list[Tool], words: list[str], fill: Callable[[Path], None]) -> Path:
        # An unsandboxed build may have read any file, so a sandboxed game never reuses it.
        identities = [tool.identity for tool in tools]
        key = ascii([__version__, self.program.digest, self.sandbox, identities, words])
        return cache.entry(f"build-{hashlib.sha256(key.encode()).hexdigest()[:24]}", fill)

    def _run(self, tools: list[Tool], arguments: Sequence[str], files: Files, draft: Path) -> None:
        from arena.referees.process.run_once import run_once

        write_files(files, draft / "sources")
        for name, data in files.items():
            if is_binary(data) or name.endswith((".class", ".jar")):
                os.utime(draft / "sources" / name, (1e9, 1e9))  # so that make builds it again
        launch = launch_with(tools, arguments, draft / "sources", sandbox=self.sandbox)
        outcome = run_once(
            replace(launch, env=launch.env + _ENV),
            self.backend,
            seconds=SECONDS,
            memory_mb=MEMORY_MB,
            sandbox=self.sandbox,
            keep=draft / "files",
            scratch_mb=SCRATCH_MB,
        )
        if outcome.status is not Status.OK:
            kind = MissingToolchain if outcome.exit == Exit(COMMAND_NOT_FOUND) else BuildError
            complaint = f"{self.program.name} doesn't build: {_complaint(outcome)}"
            raise kind("\n".join([complaint, *self.program.warnings]))
        shutil.rmtree(draft / "sources")


def as_argument(file: str) -> str:
    """A file's name, spelt so that no tool takes it for an option."""
    return f"./{file}" if file.startswith(("-", "@", "+")) else file


def _prepared(files: Files) -> Files:
    """The sources as their compilers want them, however an editor saved them."""
    prepared = dict(files)
    for name, data in files.items():
        if language := C if name.endswith((".h", ".hpp")) else language_of(name):
            prepared[name] = language.prepare(data, PurePosixPath(name).stem)
    return prepared


def _compiled_along(main: str, files: Files) -> list[str]:
    """The other sources in the language, except whole programs and those that are included."""
    language = language_of(main)
    texts = {name: decode(data) for name, data in files.items() if language_of(name) is language}
    included = {PurePosixPath(name).name for text in texts.values() for name in c_includes(text)}
    return [
        name
        for name, text in texts.items()
        if language and name != main and not is_program(language, text)
        if PurePosixPath(name).name not in included
    ]


def _complaint(outcome: "Outcome") -> str:
    if outcome.status is Status.TIMEOUT:
        return f"it took over {SECONDS} seconds, the limit for a build."
    if outcome.status is Status.MEMORY:
        return f"it took over {MEMORY_MB:,} MB, the limit for a build."
    lines = f"{outcome.stdout.decode(errors='replace')}\n{outcome.stderr}".strip().splitlines()
    shown = [line[:_SHOWN_WIDTH] for line in lines[:_SHOWN_LINES]]
    if len(lines) > _SHOWN_LINES:
        shown += ["…", *(line[:_SHOWN_WIDTH] for line in lines[_SHOWN_LINES:][-10:])]
    return "\n".join([f"{outcome.ending}.", *shown])

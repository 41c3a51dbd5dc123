"""One build of a source: compiling it in one dialect after another, until one builds."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct

from arena.messages import msg
from arena.referees.process.system import shell
from arena.referees.programs.building.command_line import as_argument, binary_name, with_main
from arena.referees.programs.building.prepared import HEADERS, prepared
from arena.referees.programs.building.results import BuildReport, CompilerRun
from arena.referees.programs.dialects.remarks import foreign_dialect, hints
from arena.referees.programs.dialects.sources import Sources
from arena.referees.programs.dialects.table import Dialect, dialects_to_try, repairs
from arena.referees.programs.finding.file_kinds import litter_parts
from arena.referees.programs.finding.gather import is_program
from arena.referees.programs.languages.language import BINARY, Language
from arena.referees.programs.languages.source_text import c_includes
from arena.referees.programs.languages.table import CPP, CSHARP, GO, C, language_of
from arena.referees.programs.program import Files, Program, write_files
from arena.textfiles import as_bytes, as_text, retry_while_in_use

_SHIMS = Path(__file__).with_name("shims")
_SHIM_FOLDER = ".arena"
_EARLIER_STANDARD = {
    "-std=gnu17": "-std=gnu11",
    "-std=gnu++2a": "-std=gnu++1z",
    "-std=gnu++1z": "-std=gnu++1y",
}
"""What to try next with a gcc that is too old for a standard, such as that of Dev-C++."""

MAX_REPAIRS = 8
"""Rounds of repair in each dialect. A compiler stops at its third error, so several are needed."""

_ERROR = r"(?m)^(?P<file>[^\n:(]+)[:(](?P<line>\d+)[\d:,)]* (?:fatal error|error|Error|Fatal)\b"


class _Attempt(Struct, frozen=True):
    dialect: Dialect
    name: str
    """The dialect's name, or else the one that a repair gave."""
    run: CompilerRun


class SourceBuild:
    def __init__(
        self,
        program: Program,
        language: Language,
        options: str,
        shims: list[str],
        headers: list[str],
        run: Callable[[Sequence[str], Files], CompilerRun],
    ) -> None:
        self._language, self._options, self._shims, self._run = language, options, shims, run
        self._headers = headers
        """Folders of precompiled headers, which suit only the usual options."""
        self._main = program.recipe.main
        self._files = prepared(program.files())

    def make(self, draft: Path) -> BuildReport:
        """Leave in `draft` the folder `files` that a run starts with, and the binary, if any."""
        language, main = self._language, self._main
        if not language.compile:
            write_files(self._files, draft / "files")
            return BuildReport()
        texts = {
            name: data.decode(errors="surrogateescape")
            for name, data in self._files.items()
            if self._is_source(name)
        }
        sources = Sources(texts, main, language.comments_and_strings)
        attempt = self._best_attempt(sources)
        if not attempt.run.built:
            return BuildReport(
                failure=attempt.run.complaint, remarks=foreign_dialect(language, sources)
            )
        if not language.run:
            # The binary runs from the cache: a game copies only the bot's own files.
            if not (made := next((draft / "files").rglob(BINARY), None)):
                module = msg(
                    "{file} is a module, not a program that can be started.",
                    file=as_text(main),
                )
                return BuildReport(failure=module)
            _move_binary(made, draft / binary_name(main))
            retry_while_in_use(lambda: shutil.rmtree(draft / "files"))
            write_files(self._files, draft / "files")
        remarks = hints(language, attempt.dialect.name, sources, attempt.run.output)
        return BuildReport(remarks=remarks, dialect=attempt.name, target=attempt.dialect.target)

    def _best_attempt(self, sources: Sources) -> _Attempt:
        """The attempt that built, or else the one in which the compiler read furthest."""
        failures = []
        for dialect in dialects_to_try(self._language, sources):
            attempts = list(self._attempts(dialect, sources))
            if attempts[-1].run.built:
                return attempts[-1]
            failures += attempts
        return max(failures, key=lambda attempt: _first_error_line(attempt, sources))

    def _attempts(self, dialect: Dialect, sources: Sources) -> Iterator[_Attempt]:
        """Compile and repair in turn, until the sources build or no repair changes them."""
        sources, name = dialect.rewrite(sources), dialect.name
        for _ in range(MAX_REPAIRS):
            run = self._compile(dialect, sources)
            yield _Attempt(dialect, name, run)
            before = sources
            for repair in repairs(self._language):
                if repair.after_success != run.built:
                    continue
                if (changed := repair.change(sources, run.output)) != sources:
                    sources, name = changed, name or repair.dialect
            if sources == before:
                return
            if run.built:
                # If the repaired source fails, the build before it stands.
                self._compile(dialect, sources)
                return

    def _is_source(self, name: str) -> bool:
        if self._language.name in (C.name, CPP.name):
            return language_of(name) in (C, CPP) or name.lower().endswith(HEADERS)
        return name.lower().endswith(self._language.suffixes)

    def _compile(self, dialect: Dialect, sources: Sources) -> CompilerRun:
        language = self._language
        shims = [*self._shims, *dialect.shims]
        files = self._files | {name: as_bytes(text) for name, text in sources.texts.items()}
        for name in [*shims, *language.support, *dialect.support]:
            files[f"{_SHIM_FOLDER}/{name}"] = (_SHIMS / name).read_bytes()
        compiled = [self._main, *self._compiled_along(sources)]
        if language.name == GO.name:
            compiled = [_as_go_file(name, files) for name in compiled]
        compiled += [f"{_SHIM_FOLDER}/{name}" for name in shims]
        unusual = [*shell.split(dialect.options), *sources.options]
        lists = {
            "{options}": shell.split(self._options)
            + (unusual or [f"-I{f}" for f in self._headers]),
            "{sources}": list(map(as_argument, compiled)),
        }
        words = shell.split(language.compile)[1:]
        arguments = [part for w in words for part in lists.get(w, [with_main(w, self._main)])]
        while True:
            run = self._run(arguments, files)
            unknown = re.search(r"unrecognized command.line option .(-std=[\w+]+)", run.output)
            if run.built or not unknown or unknown[1] not in _EARLIER_STANDARD:
                return run
            arguments = [_EARLIER_STANDARD[w] if w == unknown[1] else w for w in arguments]

    def _compiled_along(self, sources: Sources) -> list[str]:
        """The other sources in the language, except whole programs and those that are included."""
        language, main = self._language, PurePosixPath(self._main)
        if "{sources}" not in language.compile:
            return []
        texts = {n: t for n, t in sources.texts.items() if n.lower().endswith(language.suffixes)}
        included = {PurePosixPath(n).name for text in texts.values() for n in c_includes(text)}
        names = [
            name
            for name, text in texts.items()
            if name != self._main and not is_program(language, text)
            if PurePosixPath(name).name not in included
        ]
        if language.name == CSHARP.name:  # Visual Studio writes sources of its own into `obj`.
            return [name for name in names if not litter_parts(name)]
        if language.name == GO.name:  # A package is one folder, without its tests.
            names = [name for name in names if PurePosixPath(name).parent == main.parent]
            return [name for name in names if not name.endswith("_test.go")]
        return names


def _move_binary(made: Path, target: Path) -> None:
    """macOS keeps a binary's line numbers in a folder beside it, which goes by the same name."""
    retry_while_in_use(lambda: made.rename(target))
    if (symbols := Path(f"{made}.dSYM")).is_dir():
        for inner in symbols.glob(f"Contents/Resources/DWARF/{made.name}"):
            inner.rename(inner.with_name(target.name))
        symbols.rename(f"{target}.dSYM")


def _as_go_file(name: str, files: Files) -> str:
    """Go skips `_bot.go` and `BOT.GO`, so such a file is compiled under another name."""
    path = PurePosixPath(name)
    if path.name[0].isalnum() and path.suffix == ".go" and not name.endswith("_test.go"):
        return name
    other = str(path.with_name(f"bot{path.name}.go"))
    files[other] = files.pop(name)
    return other


def _first_error_line(attempt: _Attempt, sources: Sources) -> int:
    if error := re.search(_ERROR, attempt.run.output):
        own = error["file"].rpartition("/")[2] in [n.rpartition("/")[2] for n in sources.texts]
        return int(error["line"]) if own else 0
    # With no error in any line, the compiler finished and the linker failed.
    return 2**31 if "undefined reference" in attempt.run.output else 0

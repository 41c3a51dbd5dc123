"""A plain folder: tests, and perhaps a checker, an interactor, a model solution and a generator."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from arena import textfiles
from arena.errors import InputError, from_newer_arena
from arena.messages import AnyText, msg, translatable
from arena.referees.games.time_control import MAX_SECONDS
from arena.referees.judge.comparers import WordComparer
from arena.referees.judge.problems.files import entries, inside, list_tests, ordinary, unsupported
from arena.referees.judge.problems.problem import (
    EITHER,
    JURY_SECONDS,
    Generation,
    IoFiles,
    JurySolution,
    Problem,
    Rule,
    Test,
)
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.verdicts import ACCEPTED, PASSED
from arena.referees.programs.finding.file_kinds import starts_as_executable
from arena.referees.programs.languages.table import language_of
from arena.referees.records.settings import MAX_MEMORY
from arena.tomlfiles import Hint, TomlFile

SETTINGS = "problem.toml"
VERSION = 1
MAX_SETTINGS_BYTES = 1 << 20

_STEMS = {
    "checker": ("checker", "check"),
    "interactor": ("interactor", "interact"),
    "solution": ("solution", "model", "sol"),
    "generator": ("generator", "gen"),
}
_NOT_PROGRAMS = (".h", ".hpp", ".o", ".txt", ".md", ".pdf", ".tex", ".html", ".in", ".out", ".ans")

_Seconds = Annotated[float, Meta(gt=0, le=MAX_SECONDS)]
_FileName = Annotated[str, Meta(pattern=r"^(\w[\w.-]{0,99})?\Z")]


class _Settings(Struct, forbid_unknown_fields=True):
    time: Annotated[_Seconds, Hint(translatable("a number of seconds"), "2")] = 1.0
    memory: Annotated[
        int, Meta(ge=1, le=MAX_MEMORY), Hint(translatable("a whole number of MB"), "256")
    ] = 256
    input: Annotated[_FileName, Hint(translatable("a file's name in quotes"), '"sum.in"')] = ""
    output: Annotated[_FileName, Hint(translatable("a file's name in quotes"), '"sum.out"')] = ""
    tolerance: Annotated[
        float, Meta(ge=0, le=1e9), Hint(translatable("a small number"), "1e-6")
    ] = 0.0
    ignore_case: Annotated[bool, Hint(translatable("true or false"), "true")] = False
    checker: Annotated[str, Hint(translatable("a path in quotes"), '"check.cpp"')] = ""
    interactor: Annotated[str, Hint(translatable("a path in quotes"), '"interactor.cpp"')] = ""
    solution: Annotated[str, Hint(translatable("a path in quotes"), '"solutions/right.py"')] = ""
    generator: Annotated[str, Hint(translatable("a path in quotes"), '"gen.py"')] = ""
    checker_time: Annotated[_Seconds, Hint(translatable("a number of seconds"), "30")] = (
        JURY_SECONDS
    )
    version: Annotated[int, Meta(ge=1), Hint(translatable("the format's number"), "1")] = VERSION


def read_plain(root: Path, name: str) -> Problem:
    found = entries(root, root)
    settings = _read_settings(root, found)
    checker, interactor, model, generator = (
        _find_program(root, found, role, getattr(settings, role)) for role in _STEMS
    )
    tolerance = settings.tolerance or None
    if (checker or interactor) and (tolerance or settings.ignore_case):
        raise InputError(
            msg(
                "{path}: tolerance and ignore_case have no effect with a checker or an interactor.",
                path=root / SETTINGS,
            )
        )
    if interactor and (settings.input or settings.output):
        raise unsupported(root / SETTINGS, "interactor + input, output")
    comparer = WordComparer(
        as_text=True, ignore_case=settings.ignore_case, absolute=tolerance, relative=tolerance
    )
    usual, notes = Test("", root, comparer=comparer), list[AnyText]()
    named = IoFiles(settings.input, settings.output)
    rules = [Rule(permitted=PASSED)]
    return Problem(
        name=name,
        tests=folder_tests(root, usual, root, notes),
        notes=notes,
        seconds=settings.time,
        memory=settings.memory,
        files=named if interactor or any(named) else EITHER,
        checker=checker,
        interactor=interactor,
        jury_seconds=settings.checker_time,
        model=model,
        generators=[Generation(generator)] if generator else [],
        jury_solutions=[JurySolution(source=model, expected=ACCEPTED, rules=rules)]
        if model
        else [],
        usual_test=usual,
    )


def folder_tests(root: Path | None, usual: Test, folder: Path, notes: list[AnyText]) -> list[Test]:
    listed = list_tests(root, folder, notes)
    shared = "tests/" if all(test.name.startswith("tests/") for test in listed) else ""
    return [
        replace(
            usual, name=name.removeprefix(shared), input=input, answer=next(iter(answers), None)
        )
        for name, input, answers in listed
    ]


def _read_settings(root: Path, found: list[Path]) -> _Settings:
    for path in found:
        # Notepad adds .txt, and Explorer hides it.
        if path.name.lower().removesuffix(".txt") == SETTINGS:
            file = TomlFile(
                textfiles.read_text(ordinary(inside(root, path)), MAX_SETTINGS_BYTES), path
            )
            if file.is_newer("version", VERSION):
                raise from_newer_arena(path)
            return file.convert(_Settings)
    return _Settings()


def _find_program(root: Path, found: list[Path], role: str, given: str) -> Source | None:
    if given:
        paths = [inside(root, root / given.replace("\\", "/"))]
        paths = paths if paths[0].is_dir() else [ordinary(paths[0])]
    else:
        named = [path for path in found if path.stem.lower() in _STEMS[role]]
        named = [inside(root, path) for path in named if path.suffix.lower() not in _NOT_PROGRAMS]
        # A source comes before the binary built from it. A lone check.exe is kept, so that it is
        # refused later with a reason, and not ignored.
        paths = (
            [path for path in named if language_of(path.name)]
            or [path for path in named if path.is_dir() or starts_as_executable(path)]
            or named
        )
    # Either of two model solutions will do.
    if len(paths) > 1 and role != "solution":
        raise InputError(
            msg(
                '{folder} has both {one} and {other}. Choose in problem.toml: {role} = "{one}"',
                folder=root,
                one=paths[0].name,
                other=paths[1].name,
                role=role,
            )
        )
    if not paths:
        return None
    headers = [path for path in found if path.suffix in (".h", ".hpp")]
    return Source(root, paths[0], paths[0].name, library=headers)

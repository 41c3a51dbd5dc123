"""The programs in a problem's folder. Each is read only when it is needed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from arena import textfiles
from arena.errors import InputError
from arena.messages import msg
from arena.referees.judge.problems.files import inside, ordinary, walk
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.finding.gather import FileCollector, is_program, unwrapped
from arena.referees.programs.finding.manifest import folder_recipe
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Files, Program, Recipe, freeze, is_executable

_SUFFIXES = {".py3": ".py", ".C": ".cpp"}
_PYTHON_2 = re.compile(rb"#![^\n]*(python|pypy)2")
_CONSTANT = re.compile(rb"\{\{([\w.]+)\}\}")


@dataclass(frozen=True, eq=False)
class Source:
    """A file, or a folder of them."""

    root: Path
    path: Path
    name: str
    alone: bool = False
    """Whether a file gets none of the modules and headers beside it."""
    library: Sequence[Path] = ()
    """Headers elsewhere in the package, which it gets if it names them."""
    scripts: bool = False
    """Whether a folder may have the scripts `build` and `run`."""
    main: str = ""
    foreign: str = ""
    """Its language, if the package says that it is one that arena lacks."""
    constants: Mapping[str, str] = field(default_factory=dict)

    def program(self) -> Program:
        """Raises MissingToolchain if it is in a language that arena lacks."""
        if self.foreign:
            raise self._lacking(self.foreign)
        files = {_usual_name(name): data for name, data in self._files().items()}
        files = {name: with_constants(data, self.constants) for name, data in files.items()}
        if self.scripts and {"build", "run"} & set(files):
            if "run" in files and not is_executable(files["run"]):
                files["run"] = b"#!/bin/sh\n" + files["run"]
            build = "chmod +x build && ./build && chmod +x run" if "build" in files else ""
            recipe = Recipe(build=build, words=("./run",))
        else:
            recipe = self._recipe(files)
        return freeze(self.name, str(self.path), recipe, files)

    def is_usable(self) -> bool:
        """A guess from its name and first line, which is cheaper than reading it."""
        if self.foreign or not language_of(_usual_name(self.path.name)) or self.path.is_dir():
            return self.path.is_dir() and not self.foreign
        with ordinary(inside(self.root, self.path)).open("rb") as file:
            return not _PYTHON_2.match(file.read(100))

    def _files(self) -> Files:
        if inside(self.root, self.path).is_dir():
            return unwrapped(read_folder(self.root, self.path))
        collector = FileCollector(self.path.parent)
        text = collector.add(ordinary(self.path))
        if not self.alone:
            collector.add_source(self.path)
        for path in self.library:
            if path.stem.encode() in text and path.name not in collector.files:
                collector.files[path.name] = FileCollector(path.parent).add(inside(self.root, path))
        return collector.files

    def _recipe(self, files: Files) -> Recipe:
        main = _usual_name(self.main if self.path.is_dir() else self.path.name)
        if main not in files:
            if not any(map(language_of, files)) and files:
                raise self._lacking(PurePosixPath(max(files)).suffix)
            # An entry point may be the name of a class.
            named = [name for name in files if PurePosixPath(name).stem == main]
            main = named[0] if named else folder_recipe(self.path, files).main
            if not main:
                return folder_recipe(self.path, files)
        if main.endswith(".py2") or _PYTHON_2.match(files[main]):
            raise self._lacking("Python 2")
        if not language_of(main) and (PurePosixPath(main).suffix not in ("", ".sh")):
            raise self._lacking(PurePosixPath(main).suffix)
        if not language_of(main) and not is_executable(files[main]):
            raise self._lacking(main)
        return Recipe(main=main)

    def _lacking(self, language: str) -> InputError:
        return MissingToolchain(
            msg(
                "{name} is in a language that arena lacks: {language}.",
                name=self.name,
                language=language,
            )
        )


def read_folder(root: Path, folder: Path) -> Files:
    collector = FileCollector(folder)
    for path in walk(root, folder):
        if not path.is_dir():
            collector.add(inside(root, path))
    return collector.files


def with_constants(data: bytes, constants: Mapping[str, str]) -> bytes:
    def value(found: re.Match[bytes]) -> bytes:
        name = found[1].decode()
        return constants[name].encode() if name in constants else found[0]

    return _CONSTANT.sub(value, data) if constants else data


def with_included(program: Program, included: Files) -> Program:
    """A solution with a problem's files added. If one of them is a driver, it is what starts."""
    if not included:
        return program
    recipe = program.recipe
    if language := language_of(recipe.main):
        for name, data in included.items():
            starts = PurePosixPath(name).stem.lower() in ("main", "__main__", "grader")
            if language_of(name) is language and (
                starts or (not language.run and is_program(language, textfiles.decode(data)))
            ):
                recipe = replace(recipe, main=name)
    frozen = freeze(program.name, program.spec, recipe, program.files() | included)
    return replace(frozen, warnings=program.warnings)


def _usual_name(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return name.removesuffix(suffix) + _SUFFIXES.get(suffix, suffix)

"""Finding the tests in a folder, at any depth: NAME.in with .ans or .out, or 01 with 01.a."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge.problems.files import ordinary, walk

_INPUT = ".in"
_ANSWERS = (".ans", ".a", ".out")  # Where there are several, .out is often some solution's output.


class Listed(NamedTuple):
    name: str
    input: Path
    answers: list[Path]
    """The one that counts comes first."""


def list_tests(root: Path | None, folder: Path, notes: list[AnyText]) -> list[Listed]:
    """Links must stay inside `root`, if there is one."""
    tests = []
    for name, files in _by_test(root, folder).items():
        answers = [files[suffix] for suffix in _ANSWERS if suffix in files]
        if _INPUT in files:
            tests.append(Listed(name, files[_INPUT], answers))
        elif answers[0].name != "a.out":  # That is what a compiler leaves.
            notes.append(lone_answer(answers[0], name))
    return tests


def lone_answer(file: Path, name: str) -> AnyText:
    return msg("Note: {answer} is passed over, as there is no {name}.in.", answer=file, name=name)


def no_tests(folder: Path) -> InputError:
    return InputError(
        msg(
            "{folder} has no tests. A test is NAME.in with NAME.out or NAME.ans, or 01 with 01.a.",
            folder=folder,
        )
    )


def _by_test(root: Path | None, folder: Path) -> dict[str, dict[str, Path]]:
    found: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in walk(root, folder):
        # Notepad adds .txt.
        plain = re.sub(r"(?i)\.txt$", "", path.relative_to(folder).as_posix())
        name, suffix = os.path.splitext(plain)
        suffix = suffix.lower()
        if suffix not in (_INPUT, *_ANSWERS):
            if path.is_dir() or not (path.name.isdigit() or os.path.exists(f"{folder / plain}.a")):
                continue
            name, suffix = plain, _INPUT
        if not path.is_file():
            raise InputError(msg("{path} is named like a test, but is not a file.", path=path))
        if (twin := found[name].setdefault(suffix, ordinary(path))) != path:
            raise InputError(
                msg(
                    "{twin} and {path} are for the same test. Remove or rename one.",
                    twin=twin,
                    path=path,
                )
            )
    return found

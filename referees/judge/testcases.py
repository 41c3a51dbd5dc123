"""A puzzle's tests: the built-in ones, and folders of NAME.in with NAME.out or NAME.ans."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena import textfiles
from arena.errors import InputError
from arena.referees.puzzles.base import Case, Puzzle
from arena.referees.puzzles.input_lines import MAX_BYTES, NUMBER, plain, quoted

_INPUT = ".in"
_ANSWERS = (".ans", ".out")  # Where there are both, .out is often some solution's output.


@dataclass(frozen=True)
class Test:
    name: str
    input: str
    """Clean text, whatever the file looked like."""
    answer: str
    doubt: str = ""
    """A sentence that says so, if the answer from a file differs from the solver's."""


def solved(puzzle: Puzzle[Case], name: str, case: Case) -> Test:
    return Test(name, puzzle.write(case), str(puzzle.solve(case)))


def built_in_tests(puzzle: Puzzle[Any]) -> list[Test]:
    numbered = enumerate(puzzle.tests(), start=1)
    return [solved(puzzle, f"{number:02}-{name}", case) for number, (name, case) in numbered]


def read_tests(puzzle: Puzzle[Any], folder: Path) -> tuple[list[Test], list[str]]:
    """The folder's tests, with 2 before 10, and what the user should know about them."""
    tests, notes = [], list[str]()
    for name, files in _listing(folder).items():
        answers = [files[suffix] for suffix in _ANSWERS if suffix in files]
        if _INPUT in files:
            tests.append(_read_test(puzzle, name, files[_INPUT], answers, notes))
        else:
            notes.append(f"Note: {answers[0]} is passed over, as there is no {name}{_INPUT}.")
    if not tests:
        raise InputError(f"{folder} has no tests. A test is NAME.in, with NAME.out or NAME.ans.")
    return tests, notes


def _listing(folder: Path) -> dict[str, dict[str, Path]]:
    try:
        paths = sorted(folder.iterdir(), key=_natural)
    except OSError as error:
        raise InputError(f"Can't read the folder {folder}: {error.strerror}.") from None
    found: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in paths:
        # Notepad adds .txt, and macOS leaves ._NAME beside each file that it copies.
        plain = Path(re.sub(r"(?i)\.txt$", "", path.name))
        suffix = plain.suffix.lower()
        if suffix not in (_INPUT, *_ANSWERS) or path.name.startswith("."):
            continue
        if not path.is_file():
            raise InputError(f"{path} is named like a test, but is not a file.")
        if (twin := found[plain.stem].setdefault(suffix, path)) != path:
            raise InputError(f"{twin} and {path} are for the same test. Remove or rename one.")
    return found


def _natural(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def _read_test(
    puzzle: Puzzle[Any], name: str, path: Path, answers: list[Path], notes: list[str]
) -> Test:
    case, note = puzzle.read(textfiles.read_text(path, MAX_BYTES), str(path))
    notes += [note] if note else []
    test = solved(puzzle, name, case)
    given = []
    for file in answers:
        answer = _read_answer(file)
        if answer is None:
            notes.append(f"Note: {file} is empty, and is passed over.")
            continue
        doubt = f"{file} says {answer}, but the solver gets {test.answer}."
        given.append(Test(test.name, test.input, answer, doubt if answer != test.answer else ""))
    notes += [f"Warning: an answer disagrees with the solver: {t.doubt}" for t in given if t.doubt]
    return given[0] if given else test


def _read_answer(path: Path) -> str | None:
    text = plain(textfiles.read_text(path, MAX_BYTES)).strip()
    if text and not re.fullmatch(NUMBER, text):
        raise InputError(f"{path} should hold one whole number, not {quoted(text)}.")
    return str(int(text)) if text else None


def export_tests(tests: Sequence[Test], folder: Path) -> None:
    files = {folder / f"{test.name}{_INPUT}": test.input for test in tests}
    files |= {folder / f"{test.name}.out": f"{test.answer}\n" for test in tests}
    write_new(files)


def _holds(path: Path, data: bytes) -> bool:
    same_size = path.is_file() and path.stat().st_size == len(data)
    return same_size and textfiles.read_bytes(path, len(data)) == data


def write_new(files: dict[Path, str]) -> None:
    """Write all the files, or none if that would replace something else."""
    try:
        for path, text in files.items():
            if path.exists() and not _holds(path, text.encode()):
                raise InputError(f"{path} exists, and holds something else. Nothing was written.")
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            textfiles.write_bytes(path, text.encode())
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}.") from None

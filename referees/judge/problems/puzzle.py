"""A built-in puzzle as a problem. Its tests are checked, and written out as clean text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from arena import textfiles
from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge.comparers import NumberComparer
from arena.referees.judge.problems.files import ListedTest, list_tests
from arena.referees.judge.problems.problem import Problem, Test, written_test
from arena.referees.puzzles.base import Case, Puzzle
from arena.referees.puzzles.input_lines import MAX_BYTES, NUMBER, plain, quoted
from arena.referees.records.settings import derive_seed

_SIDES = (3, 4, 5, 5, 6, 6, 7, 8, 10, 12, 16, 24)
_CASES_PER_SIDE = 5
_SECRET_SIDES = (6, 8, 12, 16, 24, 40) * 5
_USUAL = Test("", Path(), comparer=NumberComparer())


def puzzle_problem(puzzle: Puzzle[Case], workspace: Path) -> Problem:
    def parsed(text: str) -> Case:
        return puzzle.read(text, puzzle.name)[0]

    def simpler(text: str) -> Iterator[tuple[str, str]]:
        return (_texts(puzzle, c) for c in puzzle.simpler(parsed(text)) if puzzle.is_fair(c))

    return Problem(
        name=puzzle.name,
        tests=_BuiltInTests(puzzle, workspace),
        usual_test=_USUAL,
        read_tests=partial(_read_tests, puzzle, workspace),
        exact_tests=True,
        seconds=puzzle.seconds,
        memory=puzzle.memory,
        output_mb=1,
        generator=lambda seed: (_texts(puzzle, case) for case in inputs(puzzle, seed)),
        shrinker=simpler,
        explainer=lambda text: puzzle.explain(parsed(text)),
    )


def contest_tests(puzzle: Puzzle[Case], workspace: Path, secret: str) -> list[Test]:
    """The statement's example, the built-in tests, and others that nobody can export."""

    def written(name: str, case: Case) -> Test:
        return written_test(_USUAL, name, workspace / name, *_texts(puzzle, case))

    random = Random(secret)
    return [
        written("example", puzzle.example()),
        *_BuiltInTests(puzzle, workspace),
        *(
            written(f"secret-{number}", puzzle.draw(random, side))
            for number, side in enumerate(_SECRET_SIDES)
        ),
    ]


def inputs(puzzle: Puzzle[Case], seed: int) -> Iterator[Case]:
    """Fair cases without end, no two alike, in waves from tiny to modest."""
    random, seen = Random(derive_seed(seed, "stress")), set()
    for number in count():
        case = puzzle.draw(random, _SIDES[number // _CASES_PER_SIDE % len(_SIDES)])
        if case not in seen:
            seen.add(case)
            yield case


class _BuiltInTests(Sequence[Test]):
    """They are made when first used, since `stress` and `--tests` don't need them."""

    def __init__(self, puzzle: Puzzle[Any], workspace: Path) -> None:
        self._puzzle, self._workspace = puzzle, workspace

    def __len__(self) -> int:
        return len(self._tests)

    def __getitem__(self, index: Any) -> Any:
        return self._tests[index]

    @cached_property
    def _tests(self) -> list[Test]:
        tests = []
        for number, (name, case) in enumerate(self._puzzle.tests(), start=1):
            stem, texts = self._workspace / f"built-in-{number}", _texts(self._puzzle, case)
            tests.append(written_test(_USUAL, f"{number:02}-{name}", stem, *texts))
        return tests


def _texts(puzzle: Puzzle[Case], case: Case) -> tuple[str, str]:
    return puzzle.write(case), f"{puzzle.solve(case)}\n"


def _read_tests(
    puzzle: Puzzle[Any], workspace: Path, folder: Path, notes: list[AnyText]
) -> list[Test]:
    return [
        _read_test(puzzle, listed, workspace / f"given-{number}", notes)
        for number, listed in enumerate(list_tests(None, folder, notes))
    ]


def _read_test(puzzle: Puzzle[Any], listed: ListedTest, stem: Path, notes: list[AnyText]) -> Test:
    case, note = puzzle.read(textfiles.read_text(listed.input, MAX_BYTES), str(listed.input))
    notes += [note] if note else []
    right = str(puzzle.solve(case))
    given = []
    for file in listed.answers:
        answer = _read_answer(file)
        if answer is None:
            notes.append(msg("Note: {file} is empty, and is passed over.", file=file))
            continue
        doubt: AnyText = ""
        if answer != right:
            doubt = msg(
                "{file} says {answer}, but the solver gets {right}.",
                file=file,
                answer=answer,
                right=right,
            )
            notes.append(msg("Warning: an answer disagrees with the solver: {doubt}", doubt=doubt))
        given.append((answer, doubt))
    answer, doubt = given[0] if given else (right, "")
    usual = replace(_USUAL, doubt=doubt)
    return written_test(usual, listed.name, stem, puzzle.write(case), f"{answer}\n")


def _read_answer(path: Path) -> str | None:
    text = plain(textfiles.read_text(path, MAX_BYTES)).strip()
    if text and not re.fullmatch(NUMBER, text):
        raise InputError(
            msg("{path} should hold one whole number, not {text}.", path=path, text=quoted(text))
        )
    return str(int(text)) if text else None

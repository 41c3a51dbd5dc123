"""A built-in puzzle as a problem. Its tests are checked, and written out as clean text."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena import textfiles
from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge.problems.listing import Listed, list_tests, no_tests
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.puzzles.base import Case, Puzzle
from arena.referees.puzzles.input_lines import MAX_BYTES, NUMBER, plain, quoted


def puzzle_problem(puzzle: Puzzle[Any]) -> Problem:
    """It has no tests yet."""
    return Problem(
        name=puzzle.name,
        tests=(),
        puzzle=puzzle,
        seconds=puzzle.seconds,
        memory=puzzle.memory,
        output_mb=1,
    )


def solved(puzzle: Puzzle[Case], name: str, case: Case, stem: Path) -> Test:
    """Writes `stem` with .in and with .ans."""
    test = Test(name, stem.with_suffix(".in"), answer := stem.with_suffix(".ans"))
    test.input.write_bytes(puzzle.write(case).encode())
    answer.write_bytes(b"%d\n" % puzzle.solve(case))
    return test


def built_in_tests(puzzle: Puzzle[Any], workspace: Path) -> list[Test]:
    return [
        solved(puzzle, f"{number:02}-{name}", case, workspace / f"built-in-{number}")
        for number, (name, case) in enumerate(puzzle.tests(), start=1)
    ]


def read_tests(
    puzzle: Puzzle[Any], folder: Path, workspace: Path, notes: list[AnyText]
) -> list[Test]:
    tests = [
        _read_test(puzzle, listed, workspace / f"given-{number}", notes)
        for number, listed in enumerate(list_tests(None, folder, notes))
    ]
    if not tests:
        raise no_tests(folder)
    return tests


def _read_test(puzzle: Puzzle[Any], listed: Listed, stem: Path, notes: list[AnyText]) -> Test:
    case, note = puzzle.read(textfiles.read_text(listed.input, MAX_BYTES), str(listed.input))
    notes += [note] if note else []
    test, written = solved(puzzle, listed.name, case, stem), stem.with_suffix(".ans")
    right = written.read_text().strip()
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
    if not given:
        return test
    written.write_bytes(f"{given[0][0]}\n".encode())
    return replace(test, doubt=given[0][1])


def _read_answer(path: Path) -> str | None:
    text = plain(textfiles.read_text(path, MAX_BYTES)).strip()
    if text and not re.fullmatch(NUMBER, text):
        raise InputError(
            msg("{path} should hold one whole number, not {text}.", path=path, text=quoted(text))
        )
    return str(int(text)) if text else None

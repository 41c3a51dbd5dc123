"""From PROBLEM, as the user typed it, to a problem."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.archives import ArchiveLimits, archive_stem, is_archive, unpack_archive
from arena.errors import InputError, RefereeError, os_reason
from arena.messages import joined, msg, replaced
from arena.referees.judge.problems.files import entries, no_tests, unreadable
from arena.referees.judge.problems.plain import folder_tests, read_plain
from arena.referees.judge.problems.problem import Problem
from arena.referees.judge.problems.puzzle import puzzle_problem
from arena.referees.puzzles.catalog import PUZZLES, find_puzzle

ARCHIVE_LIMITS = ArchiveLimits(files=50_000, megabytes=4096)

_RULES = re.compile(
    r"(?i)problem\.(?:toml|yaml|xml)(?:\.txt)?|(?:check(?:er)?|interact(?:or)?)\.\w+"
)


@contextmanager
def open_workspace() -> Iterator[Path]:
    """A folder for unpacked packages, generated tests and outputs."""
    try:
        with TemporaryDirectory(prefix="arena-judge-", ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = joined(os_reason(error), str(error.filename or ""), by=": ")
        raise RefereeError(
            msg(
                "The judge can't use its files: {reason}. No solution is at fault.",
                reason=reason if error.strerror else error,
            )
        ) from error


def open_problem(spec: str, workspace: Path, tests: Path | None = None) -> Problem:
    """`tests` is a folder to use in place of the problem's tests."""
    problem = _find(spec, workspace, tests)
    if not tests:
        return problem
    # Notes on the problem's own tests no longer matter.
    notes = list(problem.notes) if problem.notes and not problem.tests else []
    read = problem.read_tests or partial(folder_tests, None, problem.usual_test)
    if not (given := read(tests, notes)):
        raise no_tests(tests)
    # The package's own tests still decide a time limit that it leaves open.
    return replace(problem, tests=given, notes=notes, groups=None, scored=False, own=problem.tests)


def _find(spec: str, workspace: Path, tests: Path | None) -> Problem:
    try:
        return puzzle_problem(find_puzzle(spec), workspace)
    except InputError:
        path = Path(spec)
    if spec and os.path.isdir(path):
        return _read_folder(path, os.path.basename(os.path.abspath(path)))
    if os.path.isfile(path) and (is_archive(spec) or path.suffix.lower() == ".kpp"):
        folder = workspace / path.name
        unpack_archive(path, ARCHIVE_LIMITS, folder)
        try:
            return _read_folder(folder, archive_stem(path.name).removesuffix(".kpp"))
        except InputError as error:
            raise InputError(
                replaced(error.text, lambda text: text.replace(str(folder), spec))
            ) from None
    if os.path.lexists(spec):
        raise InputError(msg("{path} is no problem. Give a folder or a zip first.", path=spec))
    if tests and spec.replace("-", "_").isidentifier():
        if meant := _meant_problem(spec, tests):
            message = msg(
                "There is no puzzle or folder called {name!r}. Did you mean {meant}? To compare"
                " words, give a folder of tests alone as the problem.",
                name=spec,
                meant=meant,
            )
            raise InputError(message)
        note = msg("Note: {name} is no puzzle or folder, so words are compared.", name=spec)
        return Problem(name=spec, tests=(), notes=[note])
    raise InputError(
        msg(
            "There is no puzzle called {name!r}, and no such folder or zip. The puzzles: {names}.",
            name=spec,
            names=", ".join(PUZZLES),
        )
    )


def _meant_problem(name: str, tests: Path) -> str | None:
    """The problem that the user probably meant, if comparing words could misjudge it."""
    beside = [path for path in Path().glob("*") if is_archive(path.name) or _has_rules(path)]
    known = {path.stem.lower(): path.name for path in beside} | {each: each for each in PUZZLES}
    if alike := get_close_matches(name.lower(), known, 1, 0.75):
        return known[alike[0]]
    # A Kattis package keeps its tests two levels down.
    kattis = [tests.parent.parent] if tests.parent.name == "data" else []
    return next((str(path) for path in (tests, tests.parent, *kattis) if _has_rules(path)), None)


def _has_rules(folder: Path) -> bool:
    try:
        return any(_RULES.fullmatch(name) for name in os.listdir(folder))
    except OSError:
        return False


def _read_folder(root: Path, name: str) -> Problem:
    try:
        return _read_package(root, name)
    except OSError as error:  # A package may give a name that is too long for any file.
        raise unreadable(Path(error.filename or root), os_reason(error)) from None


def _read_package(root: Path, name: str) -> Problem:
    # Unpacking an archive often leaves the problem's folder alone inside another.
    while len(found := entries(root, root)) == 1 and found[0].is_dir():
        if found[0].is_symlink():
            break
        root = found[0]
    if os.path.lexists(root / "problem.xml"):
        from arena.referees.judge.problems.polygon import read_polygon

        return replace(read_polygon(root, name), folder=root)
    if os.path.lexists(root / "problem.yaml") or (root / "data" / "secret").is_dir():
        from arena.referees.judge.problems.kattis import read_kattis

        return replace(read_kattis(root, name), folder=root)
    for pattern in ("*/problem.*", "problems/*/problem.xml"):
        for path in sorted(root.glob(pattern)):
            if path.suffix in (".xml", ".yaml", ".toml"):
                raise InputError(
                    msg(
                        "{folder} holds other problems. Give one of them, such as {inner}.",
                        folder=root,
                        inner=path.parent,
                    )
                )
    return replace(read_plain(root, name), folder=root)

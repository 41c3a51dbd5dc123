"""Writing tests into a user's folder, where nothing is ever replaced."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from arena.errors import InputError, cant_write
from arena.messages import msg
from arena.referees.judge.problems.problem import Test


def export_tests(tests: Sequence[Test], folder: Path) -> None:
    files = {folder / f"{test.name}.in": test.input for test in tests}
    _copy_new(files | {folder / f"{test.name}.out": test.answer for test in tests if test.answer})


def save_input(problem: str, test: Test) -> str:
    """Into the current folder, under a name made from its content."""
    with test.input.open("rb") as file:
        name = f"{problem}-{hashlib.file_digest(file, 'sha256').hexdigest()[:8]}.in"
    _copy_new({Path(name): test.input})
    return name


def _copy_new(sources: dict[Path, Path]) -> None:
    """Write all the files, or none if that would replace something else."""
    try:
        for path, source in sources.items():
            if path.exists() and not filecmp.cmp(path, source, shallow=False):
                raise InputError(
                    msg("{path} exists, and holds something else. Nothing was written.", path=path)
                )
        for path, source in sources.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".arena-{os.urandom(6).hex()}.tmp")
            try:
                Path(shutil.copyfile(source, draft)).replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(cant_write(path, error)) from None

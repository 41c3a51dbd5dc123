"""What many tests share: the installed command, and the tools that a test may need."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests import forked

ROOT = Path(__file__).parents[1]
ARENA = str(Path(sys.executable).with_name("arena"))
# Under Wine arena is not installed, so it has no script.
COMMAND = [sys.executable, "-P", "-m", "arena"] if sys.platform == "win32" else [ARENA]


def arena(*arguments, code=0, timeout=300, env=None, **options):
    """Run the command, and check its exit code.

    With `env`, even an empty one, or any option of `subprocess.run`, the installed command starts
    afresh. Otherwise it is forked where that is safe, which is far quicker.
    """
    command = [*COMMAND, *map(str, arguments)]
    if env is None and not options and sys.platform == "linux":
        done = forked.run(command, timeout)
    else:
        done = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            env={**os.environ, **(env or {})},
            **({"stdin": subprocess.DEVNULL} if "input" not in options else {}),
            **options,
        )
    assert done.returncode == code, done.stdout + done.stderr
    return done


def arena_json(*arguments, **options):
    return json.loads(arena(*arguments, "--json", **options).stdout)


def unavailable(reason):
    """Skip the test, except in CI, where everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need(program):
    return shutil.which(program) or unavailable(f"{program} is not installed")


def need_sandbox():
    from arena.referees.process.linux.sandbox import sandbox_problem

    if problem := sandbox_problem():
        unavailable(problem)


def cases(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def wait_for(condition, seconds=180):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value

import pytest

from arena.referees.process.posix.keeper_pool import Keepers
from arena.referees.process.run_once import run_once
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program


@pytest.fixture(scope="module")
def keepers():
    with Keepers() as keepers:
        yield keepers


@pytest.fixture
def run(keepers):
    """Find, build and run a program that must succeed, and return what it printed."""

    def run(program, *, sandbox=False):
        if isinstance(program, str):
            program = find_program(program, None)
        launch = build(program, keepers, sandbox=sandbox).launch
        outcome = run_once(launch, keepers, seconds=60, memory_mb=256, sandbox=sandbox)
        assert outcome.status == "ok", outcome
        return outcome.stdout.decode().strip()

    return run

import pytest

from arena.referees.process.backend import open_backend
from arena.referees.process.runs import run_once
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program


@pytest.fixture(scope="module")
def backend():
    with open_backend() as backend:
        yield backend


@pytest.fixture
def run(backend):
    """Find, build and run a program that must succeed, and return what it printed."""

    def run(program, *, sandbox=False):
        if isinstance(program, str):
            program = find_program(program, None)
        launch = build(program, backend, sandbox=sandbox).launch
        outcome = run_once(launch, backend, seconds=60, memory_mb=256, sandbox=sandbox)
        assert outcome.status == "ok", outcome
        return outcome.stdout.decode().strip()

    return run

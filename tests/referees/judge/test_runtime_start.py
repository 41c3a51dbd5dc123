from threading import Event

import pytest

from arena.referees.judge.jury import RunContext
from arena.referees.judge.runtime_start import runtime_start
from arena.referees.process.backend import open_backend
from arena.referees.programs.languages.table import LANGUAGES
from tests.support import need


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_each_runtime_has_a_start_and_a_native_program_none(language, tmp_path):
    need(language.compiler)
    with open_backend() as backend:
        seconds = runtime_start(language.name, RunContext(backend, False, tmp_path, Event()))
    assert (seconds > 0) == bool(language.run)

"""A dialogue's text, with real programs."""

import sys

from arena.referees.process.backend import open_backend
from arena.referees.process.dialogue import talk
from arena.referees.process.launch import Launch, Limits
from arena.referees.process.runs import TimeLimit


def test_each_side_is_read_in_its_own_encoding():
    def side(backend, line, encoding):
        data = line.encode(encoding)
        code = f"import os; os.write(1, {data!r}); os.write(2, {data!r}); os.read(0, 99)"
        launch = Launch(argv=(sys.executable, "-c", code), encoding=encoding)
        return backend.runner(launch, Limits(sandbox=False, memory_mb=None))

    with (
        open_backend() as backend,
        side(backend, "меньше\n", "cp1251") as solution,
        side(backend, "угадай\n", "utf-8") as interactor,
    ):
        dialogue = talk((solution, TimeLimit(30)), (interactor, TimeLimit(30)), lambda exit: True)
    assert sorted(dialogue.transcript.splitlines()) == ["< угадай", "> меньше"]
    assert (dialogue.solution.stderr, dialogue.interactor.stderr) == ("меньше\n", "угадай\n")

"""Judging with no terminal."""

import os
from pathlib import Path

import pytest

from arena.referees.judge.judging import JudgeOptions, Observer, judge_solutions
from arena.referees.judge.problems.opening import open_problem, open_workspace
from tests.cli.problems.packages import write

MAZE = "2 1 1\n..\n1 1 R\n"


class Verdicts(Observer):
    def __init__(self):
        self.seen = []

    def judged(self, result):
        self.seen.append((result.test.name, result.verdict))


def test_one_call_judges_and_prints_nothing(capfd):
    write(".", {"t/1.in": "1 1 1\n.\n1 1 U\n", "t/2.in": MAZE, "one.py": "print(1)"})
    observer, options = Verdicts(), JudgeOptions(time="30")
    with open_workspace() as workspace:
        report = judge_solutions(
            "fatalism", ["one.py"], workspace, options, observer, tests=Path("t")
        )
    assert observer.seen == [("1", "accepted"), ("2", "wrong-answer")]
    assert str(report.judgements[0].failure.detail) == "It printed the wrong number."
    assert capfd.readouterr() == ("", "")


def test_a_puzzle_shrinks_and_explains_an_input_without_making_its_tests():
    with open_workspace() as workspace:
        problem = open_problem("fatalism", workspace)
        assert ("1 1 1\n.\n1 1 R\n", "1\n") in problem.shrinker(MAZE)
        (sentence,) = problem.explainer(MAZE)
        assert str(sentence) == "Robot 1 (1 1 R), second 2: leaves the maze."
        assert not list(workspace.iterdir())


@pytest.mark.parametrize(("linesep", "verdict"), [("\r\n", "accepted"), ("\n", "wrong-answer")])
def test_a_strict_validator_takes_crlf_where_the_system_prints_it(linesep, verdict, monkeypatch):
    tests = {"data/secret/1.in": "", "data/secret/1.ans": "a\nb\n"}
    write("p", tests | {"problem.yaml": "validator_flags: space_change_sensitive"})
    write(".", {"a.py": r"open(1, 'wb').write(b'a\r\nb\r\n')"})
    monkeypatch.setattr(os, "linesep", linesep)
    with open_workspace() as workspace:
        report = judge_solutions("p", ["a.py"], workspace, JudgeOptions(time="30"), Observer())
    assert report.judgements[0].verdict == verdict

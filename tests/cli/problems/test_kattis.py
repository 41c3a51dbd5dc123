"""Kattis packages, in each version of the format."""

import pytest

from tests.cli.problems.packages import ADD, UNHURRIED, column, judged, write, zipped
from tests.support import arena, arena_json

CURRENT = "problem_format_version: 2025-09\n"
SMALL_ONLY = "a, b = map(int, input().split()); print(a + b if a < 9 else 0)"
DATA = {
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/a/1.in": "2 2\n",
    "data/secret/a/1.ans": "4\n",
    "data/secret/b/1.in": "3 3\n",
    "data/secret/b/1.ans": "6\n",
    "data/secret/b/2.in": "10 10\n",
    "data/secret/b/2.ans": "20\n",
}
ONE = {"data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n"}
VALIDATOR = """
    import sys
    def tell(name, text): print(text, file=open(sys.argv[3] + name, "a"))
"""


def verified(package, *options, code=0):
    document = arena_json("judge", package, "--verify", *options, code=code)
    return {solution["name"]: solution for solution in document["solutions"]}, document


def test_verify_derives_the_time_limit_and_skips_other_languages():
    submissions = {
        "submissions/accepted/a.py": f"import time; time.sleep(0.25); {ADD}",
        "submissions/accepted/a.hs": "main = print 3",
        "submissions/accepted/old.py": "#!/usr/bin/python2\nprint 3",
        "submissions/wrong_answer/w.py": "print(0)",
        "submissions/run_time_error/two/main.py": "import other",
        "submissions/run_time_error/two/other.py": "1 / 0",
    }
    write("p", ONE | submissions | {"problem.yaml": "limits:\n  time_multiplier: 8\n"})
    found, document = verified(zipped("p"))
    assert column(found, "expected") == {
        "accepted/a.py": "accepted",
        "run_time_error/two": "crash",
        "wrong_answer/w.py": "wrong-answer",
    }
    assert all(column(found, "as_expected").values()) and document["limits"]["seconds"] >= 2
    assert [each["name"] for each in document["skipped"]] == ["accepted/a.hs", "accepted/old.py"]

    write("p", {"submissions/time_limit_exceeded/quick.py": ADD})
    found, _ = verified("p", *UNHURRIED, code=1)
    assert [name for name, each in found.items() if not each["as_expected"]] == [
        "time_limit_exceeded/quick.py"
    ]


@pytest.mark.parametrize(
    ("flags", "accepted"),
    [
        ("", {"same", "upper", "spaced"}),
        ("case_sensitive", {"same", "spaced"}),
        ("space_change_sensitive float_absolute_tolerance 0.1", {"same", "upper", "near"}),
    ],
)
def test_the_default_validators_flags(flags, accepted):
    tests = {"data/secret/1.in": "", "data/secret/1.ans": "yes 1.0\n"}
    write("p", tests | {"problem.yaml": f"validator_flags: {flags}"})
    outputs = {"same": "yes 1.0", "upper": "YES 1.0", "spaced": "yes  1.0", "near": "yes 1.05"}
    found = judged("p", {f"{n}.py": f"print({text!r})" for n, text in outputs.items()}, *UNHURRIED)
    assert {name for name, each in found.items() if each["verdict"] == "accepted"} == accepted


def test_the_jurys_message_is_kept_from_students():
    body = """
    tell("judgemessage.txt", "private " + sys.argv[4]); tell("teammessage.txt", "try again")
    print("private", file=sys.stderr); exit(43)
    """
    settings = "validation: custom\nvalidator_flags: flag"
    write("p", ONE | {"problem.yaml": settings, "output_validators/v.py": VALIDATOR + body})
    write(".", {"a.py": ADD})
    for options in ([], ["--json"], ["a.py", "--csv"]):
        done = arena("judge", "p", "a.py", *UNHURRIED, *options, code=1)
        assert "try again" in done.stdout + done.stderr
        assert "private" not in done.stdout + done.stderr
    assert "private flag" in arena("judge", "p", "a.py", *UNHURRIED, "--jury", code=1).stdout


def test_a_validator_that_exits_with_0_has_failed():
    scripts = {"output_validator/build": "echo '#!/bin/sh' > run"}
    write("p", ONE | scripts | {"problem.yaml": CURRENT})
    write(".", {"a.py": ADD})
    assert "not with 42 or 43" in arena("judge", "p", "a.py", *UNHURRIED, code=3).stderr


def test_legacy_groups():
    groups = {
        "problem.yaml": "type: scoring",
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100",
        "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
        "data/secret/b/testdata.yaml": "accept_score: 70\ngrader_flags: min",
        "submissions/accepted/all.py": ADD,
        "submissions/partially_accepted/small.py": SMALL_ONLY,
    }
    found, _ = verified(write("p", DATA | groups), *UNHURRIED)
    assert list(column(found, "points").values()) == [100, 30]


def test_current_groups_and_what_submissions_yaml_demands():
    demands = """
    mixed/small.py:
      score: 65
      secret/a: {permitted: [AC]}
      secret/b/{2,3}: {required: [WA]}
    mixed/large.py: {score: [0, 0]}
    """
    groups = {
        "problem.yaml": CURRENT + "type: scoring",
        "data/secret/a/test_group.yaml": "max_score: 30",
        "data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum\n"
        "require_pass: secret/a",
        "submissions/submissions.yaml": demands,
        "submissions/mixed/small.py": SMALL_ONLY,
        "submissions/mixed/large.py": "print(20)",
    }
    found, _ = verified(write("p", DATA | groups), *UNHURRIED)
    assert column(found, "points") == {"mixed/large.py": 0, "mixed/small.py": 65}
    report = arena("judge", "p", "p/submissions/mixed/small.py", *UNHURRIED, code=1).stdout
    assert "secret/b  35" in report and "Points: 65 of 100." in report
    write("p", {"submissions/submissions.yaml": demands.replace("65", "66")})
    assert "It scored 65" in arena("judge", "p", "--verify", *UNHURRIED, code=1).stdout


def test_a_validators_share_of_the_points():
    body = '    tell("score_multiplier.txt", input()); exit(42)'
    files = {"problem.yaml": CURRENT + "type: scoring", "output_validator/v.py": VALIDATOR + body}
    found = judged(write("p", ONE | files), {"a.py": "print(0.25)"}, *UNHURRIED, code=0)
    assert found["a"]["points"] == 25
    write(".", {"a.py": "print(2)"})
    assert "out of range" in arena("judge", "p", "a.py", *UNHURRIED, code=3).stderr


@pytest.mark.parametrize("kind", ["multi-pass", "[multi-pass, interactive]"])
def test_passes_share_the_feedback_folder_and_nothing_of_the_solutions(kind):
    body = """
    import os
    print(open(sys.argv[1]).read(), end="", flush=True)
    said = input()
    if not os.path.exists(sys.argv[3] + "state"):
        tell("state", ""); tell("nextpass.in", said + " 10"); exit(42)
    exit(42 if said == "13" else 43)
    """
    settings = f"problem_format_version: 2023-07-draft\ntype: {kind}"
    write("p", ONE | {"problem.yaml": settings, "output_validator/v.py": VALIDATOR + body})
    programs = {"a.py": f"open('note', 'x'); {ADD}", "three.py": "print(3)"}
    found = judged("p", programs, *UNHURRIED)
    assert column(found, "verdict") == {"a": "accepted", "three": "wrong-answer"}
    assert found["three"]["detail"].startswith("In pass 2")


def test_included_files_constants_arguments_and_languages():
    files = {
        "problem.yaml": CURRENT + "constants: {k: 1}\nlanguages: [python3]",
        "include/python3/given.py": "k = {{k}}",
        "data/secret/1.yaml": "args: [1]",
        "data/secret/1.files/one": "1",
    }
    add = "import given, sys; print(given.k + int(sys.argv[1]) + int(open('one').read()))"
    found = judged(write("p", ONE | files), {"a.py": add, "b.c": "int main() {}"}, *UNHURRIED)
    assert column(found, "verdict") == {"a": "accepted", "b": "build-error"}


ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": "problem_format_version: 2099-01"}, "problem_format_version: 2099-01"),
        ({"problem.yaml": CURRENT + "type: submit-answer"}, "support type: submit-answer"),
        ({"problem.yaml": "libraries: gmp"}, "support `libraries`"),
        ({"problem.yaml": "validator_flags: nearly"}, "flag nearly"),
        ({"problem.yaml": "validation: custom"}, "needs an output validator"),
        ({"static_validator/v.py": ""}, "support static_validator/"),
        ({"data/testdata.yaml": "grading: custom"}, "support grading: custom"),
        ({"data/secret/2.in": ""}, "2.ans is missing"),
        ({"problem.yaml": "limits: {memory: lots}"}, "limits.memory"),
        ({"problem.yaml": "name: !!python/name:os.getcwd"}, "Can't read"),
        ({"problem.yaml": ALIASES}, "the limits"),
        ({"problem.yaml": "[" * 50 + "]" * 50}, "the limits"),
        ({}, "Give one with --time"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(files, message):
    write("p", ONE | {"problem.yaml": ""} | files)
    write(".", {"a.py": ADD})
    assert message in arena("judge", "p", "a.py", code=2).stderr

"""Kattis packages, in each version of the format."""

import os
import tarfile
from pathlib import Path

import pytest

from tests.cli.problems.packages import ADD, UNHURRIED, column, judged, write, zipped
from tests.support import arena, arena_json, need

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


def test_a_derived_limit_ignores_one_slow_run_and_stays_until_the_package_changes():
    slow, always = (os.path.abspath(name) for name in ("slow", "always"))
    solution = f"""
    import os, time
    if os.path.exists({slow!r}): os.remove({slow!r}); time.sleep(1.1)
    if os.path.exists({always!r}): time.sleep(1.1)
    {ADD}
    """
    settings = CURRENT + "limits: {time_resolution: 2}"
    write("p", ONE | {"problem.yaml": settings, "submissions/accepted/a.py": solution})

    def limit(files):
        write(".", files)
        return verified("p", "--no-sandbox")[1]["limits"]["seconds"]

    assert limit({"slow": ""}) == limit({"always": ""}) == 2
    assert limit({"p/data/secret/1.in": "2 1\n"}) == 4


def tarred(folder):
    with tarfile.open(f"{folder}.tar.gz", "w:gz") as archive:
        archive.add(folder)
    return f"{folder}.tar.gz"


@pytest.mark.parametrize("pack", [str, tarred])
def test_links_within_the_package_are_followed_and_unread_ones_may_lead_anywhere(pack):
    write("p", DATA | {"problem.yaml": ""})
    write(".", {"outside": "1 2\n", "a.py": ADD})
    for name in ("problem.pdf", "attachments", "data/secret/a/1.png"):
        Path("p", name).symlink_to(os.path.abspath("outside"))
    Path("p/data/secret/c").symlink_to("a")
    for name in ("1.in", "1.ans"):
        Path("p/data/secret", name).symlink_to(f"../sample/{name}")
    tests = judged(pack("p"), {"a.py": ADD}, *UNHURRIED, code=0)["a"]["tests"]
    assert {"secret/1", "secret/c/1"} < {test["name"] for test in tests}


@pytest.mark.parametrize("pack", [str, tarred])
@pytest.mark.parametrize(
    ("link", "target"),
    [
        *((f"data/secret/{name}", "file") for name in ("2.in", "1.hint", "1.files/x.png")),
        *((name, "file") for name in ("data/testdata.yaml", ".timelimit", "include/python3/x.py")),
        *((name, "folder") for name in ("data/secret/more", "data/sample", "data/secret/1.files")),
    ],
)
def test_a_link_out_that_would_be_read_is_refused(pack, link, target):
    write("p", ONE | {"problem.yaml": "", "data/secret/2.ans": ""})
    write(".", {"file": "1", "folder/1.in": "", "folder/1.ans": "", "a.py": ADD})
    Path("p", link).parent.mkdir(parents=True, exist_ok=True)
    Path("p", link).symlink_to(os.path.abspath(target))
    done = arena("judge", pack("p"), "a.py", *UNHURRIED, code=1 if "include" in link else 2)
    assert "leads out of the problem's folder" in done.stdout + done.stderr


def test_a_validator_works_among_the_submitted_files_and_trusts_none():
    need("gcc")
    body = """
    import os, random, own
    names = sorted(name for name in os.listdir() if not name.startswith("."))
    tell("teammessage.txt", " ".join(names)); exit(43)
    """
    files = {"output_validator/__main__.py": VALIDATOR + body, "output_validator/own.py": ""}
    write("p", ONE | files | {"problem.yaml": CURRENT, "include/default/given.txt": ""})
    fakes = dict.fromkeys(["random.py", "own.py", "teammessage.txt"], "exit(42)")
    write("ann", fakes | {"main.py": ADD})
    write(".", {"bob.c": "int main() {}"})
    document = arena_json("judge", "p", "ann", "bob.c", *UNHURRIED, code=1)
    assert [each["detail"] for each in document["solutions"]] == [
        "The checker says: given.txt main.py own.py random.py teammessage.txt",
        "The checker says: bob.bin bob.c given.txt",
    ]


@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
def test_stderr_counts_as_output(kind):
    settings = CURRENT + f"type: {kind}\nlimits: {{output: 1}}"
    write("p", ONE | {"problem.yaml": settings, "output_validator/v.py": "input(); exit(42)"})
    logs = "import sys; sys.stderr.write('x' * {}); print(3)"
    found = judged(
        "p", {"loud.py": logs.format(2**20 + 1), "quiet.py": logs.format(10**6)}, *UNHURRIED
    )
    assert column(found, "detail") == {
        "loud": "It printed more than 1 MB, counting stderr.",
        "quiet": "",
    }


def test_a_validators_flags_may_be_a_map():
    flags = "output_validator_flags: {name: default, flags: float_tolerance 0.1}"
    write("p", ONE | {"problem.yaml": "", "data/testdata.yaml": flags})
    found = judged("p", {"near.py": "print(3.1)", "far.py": "print(4)"}, *UNHURRIED)
    assert column(found, "verdict") == {"near": "accepted", "far": "wrong-answer"}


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

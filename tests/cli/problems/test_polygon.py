"""Polygon packages."""

import pytest

from tests.cli.problems.packages import ADD, column, judged, write, zipped
from tests.support import arena, arena_json, need

XML = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>30000</time-limit><memory-limit>268435456</memory-limit>
      <test-count>3</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="1" points="20.0"/>
        <test method="generated" cmd="gen 5" group="2" points="40.0"/>
        <test method="generated" cmd="gen 50" from-file="3" group="2" points="40.0"/>
      </tests>
      <groups>
        <group name="1" points-policy="each-test"/>
        <group name="2" points-policy="complete-group">
          <dependencies><dependency group="1"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources/>
    <executables>
      <executable><source path="files/gen.py" type="python.3"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/small.py" type="python.3"/></solution>
      <solution tag="accepted"><source path="solutions/main.py" type="python.2"/></solution>
    </solutions>
  </assets>
</problem>
"""
FILES = {
    "tests/01": "1 2\r\n",
    "files/gen.py": "import sys; n = sys.argv[1]; print(n, sys.argv[-1])\n"
    "print(n, 1, file=open('3', 'w'))",
    "files/check.py": "import sys\n"
    "got, right = (open(name).read().split() for name in sys.argv[2:])\n"
    "sys.exit(0 if got == right else f'wrong answer expected {right}')",
    "solutions/main.py": ADD,
    "solutions/small.py": "a, b = map(int, input().split()); print(a + b if max(a, b) < 9 else 0)",
}


def package(*changes, files=None):
    xml = XML
    for old, new in changes:
        assert old in xml
        xml = xml.replace(old, new)
    return write("p", FILES | {"problem.xml": xml} | (files or {}))


def test_generated_tests_groups_and_tags():
    document = arena_json("judge", zipped(package()), "--verify")
    found = [(s["expected"], s["as_expected"], s["points"]) for s in document["solutions"]]
    assert found == [("accepted", True, 100), ("wrong-answer", True, 20)]
    assert "Python 2" in document["skipped"][0]["reason"]
    late = "a, b = map(int, input().split()); print(a + b if a > 1 else 0)"
    assert judged("p", {"late.py": late})["late"]["points"] == 0
    arena("judge", package(("wrong-answer", "time-limit-exceeded")), "--verify", code=1)


def test_stress_gives_the_packages_generator_new_seeds():
    found = arena_json("stress", package(), "p/solutions/small.py", "--seed", 1, code=1)
    a, b = map(int, found["input"].split())
    assert a == 5 and (found["expected"], found["got"]) == (str(a + b), "0")


def test_named_files():
    in_files = f"import sys; sys.stdin = open('a.in'); sys.stdout = open('a.out', 'w'); {ADD}"
    named = ('input-file="" output-file=""', 'input-file="a.in" output-file="a.out"')
    package(named, files={"solutions/main.py": in_files})
    found = judged("p", {"files.py": in_files, "streams.py": ADD})
    assert column(found, "verdict") == {"files": "accepted", "streams": "crash"}


def test_the_checker_reads_what_the_interactor_wrote():
    relay = "import sys; print(open(sys.argv[1]).read(), flush=True)\n"
    relay += "print(input(), file=open(sys.argv[2], 'w'))"
    added = '<assets><interactor><source path="files/relay.py" type="python.3"/></interactor>'
    package(("<assets>", added), files={"files/relay.py": relay})
    found = judged("p", {"right.py": ADD, "three.py": "print(3)"})
    assert column(found, "points") == {"right": 100, "three": 20}
    assert "> 3" in found["three"]["dialogue"].splitlines()  # Either of the two may speak first.


def test_a_checkers_points_and_a_grader():
    need("g++")
    resource = """<resources><file path="files/grader.cpp" for-types="cpp.*">
    <assets><asset name="solution"/></assets></file></resources>"""
    files = {
        "files/grader.cpp": '#include <cstdio>\nint f();\nint main() { printf("%d", f()); }',
        "files/check.py": "import sys; print('points', open(sys.argv[2]).read(), file=sys.stderr)\n"
        "exit(7)",
    }
    package(("<resources/>", resource), ("complete-group", "each-test"), files=files)
    found = judged("p", {"f.cpp": "int f() { return 20; }"})["f"]
    assert (found["verdict"], found["points"]) == ("partial", 60)


@pytest.mark.parametrize("in_percent", [False, True])
def test_no_points_on_the_samples_unlock_nothing(in_percent):
    checker = "import sys; same = open(sys.argv[2]).read() == open(sys.argv[3]).read()\n"
    checker += "print('points', 100 * same, file=sys.stderr); exit(7)"
    percent = '<judging treat-points-from-checker-as-percent="true" ' if in_percent else "<judging "
    package(
        ('points="20.0"', 'points="0"'), ("<judging ", percent), files={"files/check.py": checker}
    )
    late = "a, b = map(int, input().split()); print(a + b if a > 1 else 0)"
    found = judged("p", {"late.py": late, "right.py": ADD})
    assert column(found, "verdict") == {"late": "wrong-answer", "right": "accepted"}
    assert [found[name]["groups"][1]["points"] for name in found] == [0, 80]


def test_a_checker_that_knows_of_groups_is_told_the_tests():
    checker = """
    import sys
    options = dict(zip(sys.argv[4::2], sys.argv[5::2]))
    assert options["--testset"] == "tests"
    exit(options["--group"] == "2" and open(sys.argv[2]).read() != open(sys.argv[3]).read())
    """
    package(files={"files/check.py": checker})
    assert judged("p", {"zero.py": "print(0)"})["zero"]["points"] == 20
    arena("stress", "p", "zero.py", "--runs", 1, code=1)


@pytest.mark.parametrize(("header", "words"), [("checker.setGroup", 8), ("validator --group", 4)])
def test_only_a_testlib_with_groups_for_checkers_is_given_them(header, words):
    need("gcc")
    files = {
        "files/testlib.h": f"/* {header} */",
        "files/check.c": f'#include "testlib.h"\nint main(int n) {{ return n != {words}; }}',
    }
    judged(package(("check.py", "check.c"), files=files), {"a.py": ADD}, code=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("<problem>", '<!DOCTYPE p [<!ENTITY e SYSTEM "a.py">]><problem>'), "<!DOCTYPE>"),
        (("tests/%02d<", "../%02d<"), "leads out of the problem's folder"),
        (("files/check.py", "../a.py"), "leads out of the problem's folder"),
        (("<judging ", '<judging run-count="2" '), "support run-count"),
        (("<assets>", "<assets><scorer/>"), "support <scorer>"),
        (("each-test", "best-test"), 'support points-policy="best-test"'),
        (('name="tests"', 'name=".."'), "<testset name> is missing or wrong"),
        (("30000", "soon"), "time-limit is missing or wrong"),
        (("gen 5", "other 5"), 'cmd="other 5"'),
        (("</problem>", ""), "Can't read"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(change, message):
    write(".", {"a.py": ADD})
    assert message in arena("judge", package(change), "a.py", code=2).stderr

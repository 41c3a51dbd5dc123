"""A generated package reads back as generated, and a damaged one is read or clearly refused."""

import math
import re
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import InputError
from arena.referees.judge.problems.opening import open_problem, open_workspace
from tests.cli.problems import test_polygon
from tests.cli.problems.packages import write

TESTS = st.lists(st.tuples(st.binary(max_size=9), st.binary(max_size=9)), min_size=1, max_size=11)
SECONDS, MEMORY = st.integers(1, 240).map(lambda n: n / 4), st.integers(16, 2048)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])


@contextmanager
def opened(files):
    shutil.rmtree("p", ignore_errors=True)
    write("p", files)
    with open_workspace() as workspace:
        yield open_problem("p", workspace)


def stored(tests, input, answer):
    """The tests' files, named by two patterns."""
    return {
        pattern.format(number): data
        for number, pair in enumerate(tests, 1)
        for pattern, data in zip((input, answer), pair, strict=True)
    }


def contents(problem):
    return [(test.input.read_bytes(), test.answer.read_bytes()) for test in problem.tests]


@settings(max_examples=15)
@given(
    TESTS,
    st.sampled_from([("{}.in", "{}.out"), ("t/{}.IN", "t/{}.ans.txt"), ("{:02}", "{:02}.a")]),
    SECONDS,
    MEMORY,
    ENCODINGS,
)
def test_a_plain_folder_reads_back(tests, patterns, seconds, memory, encoding):
    limits = f"time = {seconds}\r\nmemory = {memory}".encode(encoding)
    with opened(stored(tests, *patterns) | {"problem.toml": limits}) as problem:
        assert (contents(problem), problem.seconds, problem.memory) == (tests, seconds, memory)


@settings(max_examples=15)
@given(TESTS, SECONDS, MEMORY, st.integers(1, 500), ENCODINGS)
def test_a_kattis_package_reads_back(tests, seconds, memory, points, encoding):
    limits = {"time_limit": seconds, "memory": memory}
    metadata = {"problem_format_version": "2025-09", "type": "scoring", "limits": limits}
    files = stored(tests, "data/secret/{:02}.in", "data/secret/{:02}.ans") | {
        "problem.yaml": yaml.safe_dump(metadata).encode(encoding),
        "data/secret/test_group.yaml": f"max_score: {points}",
    }
    with opened(files) as problem:
        assert (contents(problem), problem.seconds, problem.memory) == (tests, seconds, memory)
        assert problem.groups.most == points == pytest.approx(sum(t.worth for t in problem.tests))


@settings(max_examples=15)
@given(TESTS, SECONDS, MEMORY, st.text("aя<&'1", min_size=1, max_size=4), ENCODINGS)
def test_a_polygon_package_reads_back(tests, seconds, memory, group, encoding):
    listed = [f'<test points="{n + 1}" group={quoteattr(group)}/>' for n in range(len(tests))]
    xml = f"""<problem><judging><testset name="tests">
        <time-limit>{seconds * 1000:.0f}</time-limit><memory-limit>{memory << 20}</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>{"".join(listed)}</tests></testset></judging></problem>"""
    files = stored(tests, "tests/{:02}", "tests/{:02}.a") | {"problem.xml": xml.encode(encoding)}
    with opened(files) as problem:
        assert (contents(problem), problem.seconds, problem.memory) == (tests, seconds, memory)
        assert [test.worth for test in problem.tests] == list(range(1, len(tests) + 1))
        assert [inner.name for inner in problem.groups.members] == [group]


PACKAGES = {
    "plain": {
        "problem.toml": 'time = 2\nmemory = 64\ninput = "a.in"\nchecker = "check.py"\nversion = 1',
        "check.py": "pass",
        "tests/1.in": "1",
        "tests/1.out": "1",
    },
    "kattis": {
        "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nlimits: {memory: 64}\n"
        "constants: {most: 9}\nlanguages: all",
        "data/secret/g/test_group.yaml": "max_score: {{most}}\nrequire_pass: secret\n"
        "output_validator_args: [float_tolerance, 0.1]",
        "data/secret/g/1.in": "1",
        "data/secret/g/1.ans": "1",
        "submissions/submissions.yaml": "accepted/*: {permitted: [AC], secret: {score: 9}}",
        "submissions/accepted/a.py": "pass",
    },
    "kattis-legacy": {
        "problem.yaml": "type: scoring\nvalidation: custom score\nlimits: {time_multiplier: 3}",
        "data/testdata.yaml": "range: 0 100\naccept_score: 5\ngrader_flags: min ignore_sample",
        "data/secret/1.in": "1",
        "data/secret/1.ans": "1",
        "output_validators/check.py": "pass",
        ".timelimit": "2",
    },
    "polygon": test_polygon.FILES | {"problem.xml": test_polygon.XML},
}
WORDS = st.sampled_from(
    [
        *("", "0", "-1", "1e999", ".nan", ".inf", "9" * 5000, "x" * 300, "..", "/", "\0", "я"),
        *("%", "%s", "[", "{", "[[]]", "{a: b}", "null", "true", "*a", "&a [*a]", '"', "<", "\n"),
        *("!!bool x", "!!timestamp x", "!!int ''", "2025-13-45", "\\u0000", "&#0;"),
    ]
)


def check_read_or_refused(files):
    with suppress(InputError), opened(files) as problem:
        assert all(test.input.is_file() or test.generation for test in problem.tests)
        assert all(math.isfinite(test.worth or 0) for test in problem.tests)


@pytest.mark.parametrize("files", PACKAGES.values(), ids=PACKAGES)
def test_the_packages_are_whole_before_they_are_damaged(files):
    with opened(files) as problem:
        assert problem.tests


@pytest.mark.parametrize("files", PACKAGES.values(), ids=PACKAGES)
@settings(max_examples=100)
@given(data=st.data())
def test_a_package_with_a_word_replaced_is_read_or_refused(files, data):
    name = data.draw(st.sampled_from([n for n in files if n.endswith(("toml", "yaml", "xml"))]))
    start, end = data.draw(st.sampled_from([m.span() for m in re.finditer(r"[\w.]+", files[name])]))
    check_read_or_refused(
        files | {name: files[name][:start] + data.draw(WORDS) + files[name][end:]}
    )


@pytest.mark.parametrize("files", PACKAGES.values(), ids=PACKAGES)
@settings(max_examples=30)
@given(data=st.data())
def test_a_package_with_a_file_lost_or_garbled_is_read_or_refused(files, data):
    name = data.draw(st.sampled_from(sorted(files)))
    rest = {other: text for other, text in files.items() if other != name}
    folder = str(Path(name).parent)
    outside = {other: text for other, text in rest.items() if not other.startswith(folder)}
    damaged = [
        rest,
        rest | {f"{name}/inside": ""},
        rest | {name: data.draw(st.binary(max_size=20))},
        rest | {name: files[name][: data.draw(st.integers(0, len(files[name])))]},
        *[outside | {folder: "a file in place of a folder"}] * (folder != "."),
    ]
    check_read_or_refused(data.draw(st.sampled_from(damaged)) | {"readme": ""})


@pytest.mark.parametrize(
    ("package", "name", "text"),
    [
        ("plain", "problem.toml", f'checker = "{"x" * 300}"'),
        ("kattis", "problem.yaml", "type: !!bool x"),
        ("kattis", "problem.yaml", "type: !!timestamp x"),
        ("kattis", "problem.yaml", "type: !!int ''"),
        ("kattis", "data/secret/g/test_group.yaml", "max_score: .inf"),
        ("kattis-legacy", "data/testdata.yaml", "accept_score: .nan"),
    ],
    ids=range(6),
)
def test_an_impossible_value_is_the_packages_fault(package, name, text):
    with pytest.raises(InputError), opened(PACKAGES[package] | {name: text}):
        pass

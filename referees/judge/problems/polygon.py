"""A Polygon package, as its problem.xml describes it."""

import fnmatch
import math
import re
import shlex
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge import verdicts
from arena.referees.judge.problems.files import inside, ordinary, read_xml, unsupported
from arena.referees.judge.problems.problem import (
    Generation,
    IoFiles,
    JurySolution,
    Problem,
    Rule,
    Test,
)
from arena.referees.judge.problems.sources import Source, with_included
from arena.referees.judge.verdicts import FAILED, PASSED, TOO_SLOW, WRONG, Group
from arena.referees.programs.finding.gather import FileCollector
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program

_SCORED = PASSED | {verdicts.PARTIAL}
_MEMORY = frozenset({verdicts.MEMORY})
# For each tag: our word for it, and the verdicts of which some test must get one.
_TAGS = {
    "main": (verdicts.ACCEPTED, _SCORED),
    "accepted": (verdicts.ACCEPTED, _SCORED),
    "rejected": ("rejected", FAILED),
    "failed": ("rejected", FAILED),
    "wrong-answer": (verdicts.WRONG_ANSWER, WRONG | {verdicts.PARTIAL}),
    "presentation-error": (verdicts.WRONG_ANSWER, WRONG),
    "runtime-error": (verdicts.CRASH, frozenset({verdicts.CRASH})),
    "memory-limit-exceeded": (verdicts.MEMORY, _MEMORY),
    "time-limit-exceeded": (verdicts.TIMEOUT, TOO_SLOW),
    "time-limit-exceeded-or-accepted": ("timeout-or-accepted", TOO_SLOW | _SCORED),
    "time-limit-exceeded-or-memory-limit-exceeded": ("timeout-or-memory", TOO_SLOW | _MEMORY),
}
# A type of source in each language, to match with a resource's `for-types`.
_TYPES = {
    "C": "c.gcc",
    "C++": "cpp.g++17",
    "Python": "python.3",
    "Java": "java11",
    "Pascal": "pas.fpc",
}
_POLICIES = ("each-test", "complete-group")


def read_polygon(root: Path, name: str) -> Problem:
    return _Package(root).problem(name)


class _Package:
    def __init__(self, root: Path) -> None:
        self._root, self._file = root, root / "problem.xml"
        self._xml = read_xml(root, self._file)
        self._resources = self._xml.findall("files/resources/file")
        paths = [self._unchecked_path(file.get("path", "")) for file in self._resources]
        self._headers = [path for path in paths if path.suffix in (".h", ".hpp") and path.is_file()]
        sources = map(self._source, self._xml.findall("files/executables/executable"))
        self._executables = {source.path.stem: source for source in sources}

    def problem(self, name: str) -> Problem:
        judging = self._part(self._xml, "judging")
        checker, interactor = self._xml.find("assets/checker"), self._xml.find("assets/interactor")
        self._refuse_unsupported(judging, checker)
        testsets = [s for s in judging.findall("testset") if s.findtext("test-count") != "0"]
        testsets = testsets or [self._part(judging, "testset")]
        # Pretests repeat some of the tests.
        testsets = [s for s in testsets if s.get("name") != "pretests"] or testsets
        limits = {
            (self._number(s.findtext("time-limit"), "time-limit", 1), s.findtext("memory-limit"))
            for s in testsets
        }
        if len(limits) > 1:
            raise unsupported(self._file, msg("testsets with different limits"))
        milliseconds, memory = limits.pop()
        tests, groups = list[Test](), list[Group]()
        for testset in testsets:
            # `--export` makes a folder of this name.
            if not re.fullmatch(r"\w[\w .+-]*", testset.get("name", "tests")):
                raise self._invalid("<testset name>")
            prefix = f"{testset.get('name')}/" if len(testsets) > 1 else ""
            groups += self._read_testset(testset, prefix, tests)
        scored = any(test.worth for test in tests)
        most = sum(group.most or 0 for group in groups)
        jury_solutions, unverified = self._jury_solutions()
        main = self._xml.find("assets/solutions/solution[@tag='main']")
        files = self._files(judging)
        return Problem(
            name=name,
            tests=tests if scored else [replace(test, worth=None) for test in tests],
            seconds=milliseconds / 1000,
            memory=math.ceil(self._number(memory, "memory-limit", 1) / 2**20),
            files=files,
            admit=self._admit,
            checker=None if checker is None else self._source(checker),
            interactor=None if interactor is None else self._source(interactor),
            model=None if main is None else self._source(main),
            generators=_stress_commands(tests),
            groups=Group(name="", members=groups, most=most) if scored else None,
            scored=scored,
            percent_points=any(
                element.get("treat-points-from-checker-as-percent") == "true"
                or element.findtext("treat-points-from-checker-as-percent") == "true"
                for element in (judging, *testsets)
            ),
            jury_solutions=jury_solutions,
            unverified=unverified,
        )

    def _refuse_unsupported(self, judging: Element, checker: Element | None) -> None:
        assets = {asset.tag for asset in self._xml.findall("assets/*")}
        interactive = "interactor" in assets
        assets -= {"checker", "interactor", "validator", "validators", "solutions", "programs"}
        features = {
            "run-count": judging.get("run-count", "1") != "1",
            "<runs>": len(self._xml.findall("assets/interactor/runs/run")) > 1,
            "<programs>": bool(self._xml.findall("assets/programs/*")),
            "<interactor> + input-file, output-file": interactive and any(self._files(judging)),
            **{f"<{asset}>": True for asset in assets},
        }
        if checker is not None and (kind := checker.get("type", "testlib")) != "testlib":
            features[f'<checker type="{kind}">'] = True
        for feature, used in features.items():
            if used:
                raise unsupported(self._file, feature)

    def _read_testset(self, testset: Element, prefix: str, tests: list[Test]) -> list[Group]:
        """Adds to `tests`, and returns their groups."""
        listed = testset.findall("tests/test")
        count = self._number(testset.findtext("test-count", str(len(listed))), "test-count", 1)
        if listed and count != len(listed):
            raise self._invalid("test-count")
        members: dict[str, list[Test]] = defaultdict(list)
        for number in range(1, int(count) + 1):
            element = listed[number - 1] if listed else Element("test")
            tests.append(self._test(testset, element, prefix, number))
            members[element.get("group", "")].append(tests[-1])
        described = {group.get("name", ""): group for group in testset.findall("groups/group")}
        groups, worths = [], dict[str, float]()
        for name, inner in members.items():
            element = described.get(name, Element("group"))
            if (policy := element.get("points-policy", "each-test")) not in _POLICIES:
                raise unsupported(self._file, f'points-policy="{policy}"')
            whole = policy == "complete-group"
            most = sum(test.worth or 0 for test in inner)
            most = most or self._number(element.get("points", "0"), "points")
            if most and not any(test.worth for test in inner):
                worths |= {test.name: most / len(inner) for test in inner}
            needs = [each.get("group", "") for each in element.findall("dependencies/dependency")]
            if not set(needs) <= {*members, *described}:
                raise self._invalid("dependency")
            groups.append(
                Group(
                    name=prefix + (name or "-"),
                    members=[test.name for test in inner],
                    total="pass-fail" if whole else "sum",
                    most=most,
                    needs=[prefix + need for need in needs if need in members],
                )
            )
        tests[:] = [replace(test, worth=worths.get(test.name, test.worth)) for test in tests]
        return groups

    def _test(self, testset: Element, element: Element, prefix: str, number: int) -> Test:
        input = self._numbered(testset, "input-path-pattern", number)
        answer = self._numbered(testset, "answer-path-pattern", number)
        generation = None
        if command := element.get("cmd"):
            try:
                name, *arguments = shlex.split(command.replace("\\", "\\\\"))
            except ValueError:
                raise self._invalid(f'cmd="{command}"') from None
            if source := self._executables.get(name.removesuffix(".exe")):
                generation = Generation(source, tuple(arguments), element.get("from-file", ""))
            elif not input.exists():
                raise self._invalid(f'cmd="{command}"')
        options = {"--testset": testset.get("name"), "--group": element.get("group")}
        return Test(
            f"{prefix}{number:02}",
            input if generation and not input.exists() else ordinary(input),
            ordinary(answer) if answer.exists() else None,
            generation=generation,
            marked_as_sample=element.get("sample") == "true",
            checker_arguments=tuple(
                word for option, value in options.items() if value for word in (option, value)
            ),
            worth=self._number(element.get("points", "0"), "points"),
        )

    def _jury_solutions(self) -> tuple[list[JurySolution], dict[str, AnyText]]:
        jury_solutions, unverified = [], dict[str, AnyText]()
        for element in self._xml.findall("assets/solutions/solution"):
            source, tag = self._source(element), element.get("tag", "")
            if tag not in _TAGS:
                unverified[source.name] = msg(
                    "{name} has the tag {tag}.", name=source.name, tag=tag
                )
            elif element.findall("extra-tags/*"):
                unverified[source.name] = unsupported(Path(source.name), "<extra-tags>").text
            else:
                expected, required = _TAGS[tag]
                rule = Rule(permitted=_SCORED | required, required=required)
                jury_solutions.append(JurySolution(source=source, expected=expected, rules=[rule]))
        return jury_solutions, unverified

    def _admit(self, program: Program) -> Program:
        """Add the resources that are compiled with solutions, such as a grader."""
        language = language_of(program.recipe.main)
        kind = _TYPES.get(language.name, "") if language else ""
        included = {}
        for file in self._resources:
            patterns = file.get("for-types", "").split(";")
            wanted = file.find("assets/asset[@name='solution']") is not None
            if wanted and kind and any(fnmatch.fnmatch(kind, each) for each in patterns):
                path = self._path(file.get("path", ""))
                included[path.name] = FileCollector(path.parent).add(path)
        return with_included(program, included)

    def _source(self, parent: Element) -> Source:
        element = self._part(parent, "source")
        path, kind = self._unchecked_path(element.get("path", "")), element.get("type", "")
        foreign = "Python 2" if re.match(r"python\.(pypy)?2", kind) else ""
        return Source(self._root, path, path.name, library=self._headers, foreign=foreign)

    def _numbered(self, testset: Element, key: str, number: int) -> Path:
        pattern = (testset.findtext(key) or "").strip()
        if not re.fullmatch(r"[^%]*%0?\d?d[^%]*", pattern):
            raise self._invalid(key)
        return self._path(pattern % number)

    def _path(self, text: str) -> Path:
        return inside(self._root, self._unchecked_path(text))

    def _unchecked_path(self, text: str) -> Path:
        """For a `Source`, which checks its paths if it is ever read."""
        return self._root / text.replace("\\", "/")

    def _files(self, judging: Element) -> IoFiles:
        given = judging.get("input-file"), judging.get("output-file")
        return IoFiles(self._file_name(given[0]), self._file_name(given[1]))

    def _file_name(self, text: str | None) -> str:
        if text and not re.fullmatch(r"\w[\w.-]{0,99}", text):
            raise self._invalid(text)
        return "" if text in (None, "stdin", "stdout") else str(text)

    def _part(self, parent: Element, tag: str) -> Element:
        if (found := parent.find(tag)) is None:
            raise self._invalid(f"<{tag}>")
        return found

    def _number(self, text: str | None, key: str, least: float = 0) -> float:
        if not re.fullmatch(r"\s*\d{1,15}(\.\d+)?\s*", text or "") or float(text or 0) < least:
            raise self._invalid(key)
        return float(text or 0)

    def _invalid(self, part: str) -> InputError:
        return InputError(msg("{path}: {part} is missing or wrong.", path=self._file, part=part))


def _stress_commands(tests: list[Test]) -> list[Generation]:
    """The commands of the earlier half of the generated tests, which are usually the smaller."""
    commands = [test.generation for test in tests if test.generation and not test.generation.file]
    return commands[: (len(commands) + 1) // 2]

"""A package's data/ folder: its tests, and how their groups are scored."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from arena import textfiles
from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge.comparers import WordComparer
from arena.referees.judge.problems import files
from arena.referees.judge.problems.files import inside, lone_answer, ordinary, unsupported
from arena.referees.judge.problems.kattis import settings
from arena.referees.judge.problems.kattis.settings import Data, words
from arena.referees.judge.problems.problem import Test
from arena.referees.judge.problems.sources import with_constants
from arena.referees.judge.verdicts import PASS_FAIL, TOTALS, VERDICT_MODES, Group

_TESTS = ("sample", "secret")
_READ_SUFFIXES = (".in", ".ans", ".yaml", ".hint", ".files")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_CHECKS_OF_VALIDATORS = (
    *("invalid_input", "invalid_output", "valid_output", "invalid_answer"),
    *("invalid_inputs", "invalid_outputs", "valid_outputs", "invalid_answers", "bad"),
)
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


@dataclass
class _Folder:
    name: str
    file: Path | None
    """Its own settings, if it has any."""
    settings: Data
    members: list["_Folder | Test"]


@dataclass
class DataReader:
    root: Path
    legacy: bool
    marks_groups: bool
    """Whether a folder is a group only if it has a settings file."""
    scored: bool
    flags: tuple[str, ...]
    """For the validator, before those of any test."""
    compares: bool
    """Whether the default validator is used."""
    constants: Mapping[str, str]

    tests: list[Test] = field(default_factory=list)
    notes: list[AnyText] = field(default_factory=list)
    has_grader: bool = False
    """Whether groups are scored by the legacy rules, as they also are in some drafts."""

    def read(self) -> Group:
        data = inside(self.root, self.root / "data")
        if not data.is_dir():
            raise self._no_tests()
        for name in _TESTS:
            if inside(self.root, data / name).is_dir():
                self._check_links(data / name)
        self.has_grader = self.legacy
        top = self._folder(data, "", {})
        group = self._graded(top) if self.has_grader else self._aggregated_top(top)
        if not self.tests:
            raise self._no_tests()
        return group

    def _check_links(self, folder: Path) -> None:
        """Of the files that are read. The walk also checks the limits."""
        for path in files.walk(self.root, folder):
            is_given = any(part.endswith(".files") for part in path.relative_to(folder).parts)
            if path.is_symlink() and (is_given or path.suffix in _READ_SUFFIXES):
                inside(self.root, path)

    def _no_tests(self) -> InputError:
        return InputError(msg("{folder} has no tests in data/secret.", folder=self.root))

    def _settings(self, path: Path, inherited: dict[Any, Any]) -> tuple[dict[Any, Any], Data]:
        own = files.read_yaml(
            self.root, path, lambda text: with_constants(text.encode(), self.constants).decode()
        )
        own = settings.given(own, settings.UNUSED_KEYS)
        self.has_grader |= any(key in own for key in settings.GRADER_KEYS)
        values = settings.given(inherited, settings.SCORING_KEYS) | own
        data = files.convert(values, Data, path)
        if data.grading != "default":
            raise unsupported(path, f"grading: {data.grading}")
        return values, data

    def _folder(self, path: Path, name: str, inherited: dict[Any, Any]) -> _Folder:
        file = next((path / each for each in _GROUP_FILES if os.path.lexists(path / each)), None)
        values, data = self._settings(file or path / _GROUP_FILES[0], inherited)
        self.marks_groups |= bool(file and file.name == _GROUP_FILES[0])
        folder = _Folder(name, file, data, [])
        for inner in sorted(files.entries(self.root, path), key=_base_name):
            inner_name = f"{name}/{_base_name(inner)}".lstrip("/")
            if not name and inner.name not in _TESTS:
                if inner.suffix == ".in" or (
                    inner.is_dir() and inner.name not in _CHECKS_OF_VALIDATORS
                ):
                    raise unsupported(self.root, f"data/{inner.name}")
            elif inner.is_dir() and inner.suffix != ".files":
                folder.members.append(self._folder(inner, inner_name, values))
            elif inner.suffix == ".in":
                folder.members.append(self._test(inner, inner_name, values))
            elif inner.suffix == ".ans" and not inner.with_suffix(".in").exists():
                self.notes.append(lone_answer(inner, inner_name))
        return folder

    def _test(self, path: Path, name: str, inherited: dict[Any, Any]) -> Test:
        _, data = self._settings(path.with_suffix(".yaml"), inherited)
        own = data.output_validator_args or data.output_validator_flags
        flags = self.flags + words(own.flags if isinstance(own, settings.NamedFlags) else own)
        hint, added = path.with_suffix(".hint"), path.with_suffix(".files")
        return Test(
            name,
            ordinary(path),
            ordinary(path.with_suffix(".ans")),
            hint=textfiles.read_text(hint, files.MAX_YAML_BYTES) if hint.is_file() else data.hint,
            arguments=words(data.args),
            files=added if added.is_dir() else None,
            comparer=_comparer(flags if self.compares else (), path),
            checker_arguments=flags,
        )

    def _graded(self, folder: _Folder) -> Group:
        """By the legacy rules, in which every folder is a group."""
        data, members = folder.settings, list[Group | str]()
        for member in folder.members:
            if isinstance(member, Test):
                self.tests.append(
                    replace(member, worth=data.accept_score, failing_points=data.reject_score)
                )
                members.append(member.name)
            elif (inner := self._graded(member)).members:
                members.append(inner)
        path = folder.file or self.root
        least, most = files.convert(words(data.range), tuple[str, str], path)
        group = Group(
            name=folder.name,
            members=members,
            most=highest if math.isfinite(highest := _number(most, path)) else None,
            least=lowest if math.isfinite(lowest := _number(least, path)) else None,
            stops=data.on_reject == "break",
            verdict="worst_error",
        )
        for flag in words(data.grader_flags):
            if flag in TOTALS:
                group = replace(group, total=flag)
            elif flag in VERDICT_MODES:
                group = replace(group, verdict=flag)
            elif flag == "accept_if_any_accepted":
                group = replace(group, any_accepts=True)
            elif flag == "ignore_sample":
                group = replace(group, only_last=not folder.name)
            elif flag != "no_errors":
                raise unsupported(path, f"grader_flags: {flag}")
        return group

    def _aggregated_top(self, top: _Folder) -> Group:
        groups = [
            self._aggregated(each, 100.0) for each in top.members if isinstance(each, _Folder)
        ]
        most = groups[-1].most if groups else None
        whole = Group(name="", members=groups, most=most)
        names = {group.name for group in whole.groups()}
        for group in whole.groups():
            for need in set(group.needs) - names:
                raise InputError(
                    msg("{group} requires {need}, which is no group.", group=group.name, need=need)
                )
        return whole

    def _aggregated(self, folder: _Folder, share: float | None) -> Group:
        """By the rules of 2025-09. `share` is the most that it scores, unless it says otherwise."""
        data, secret = folder.settings, folder.name == "secret"
        draft = data.scoring or settings.DraftScoring()
        total = data.score_aggregation or draft.aggregation or ("sum" if secret else PASS_FAIL)
        stated = _stated_score(folder)
        most = share if stated is None else None if isinstance(stated, str) else stated
        if folder.name == "sample" or not self.scored:
            total, most = PASS_FAIL, 0.0
        if total == PASS_FAIL and most is None:
            raise InputError(msg("{group} is pass-fail, and needs a max_score.", group=folder.name))
        inner, each = self._flattened(folder), most
        if most is not None and total == "sum":
            taken = [score for m in inner if isinstance(score := _stated_score(m), float)]
            each = max(0.0, most - sum(taken)) / max(1, len(inner) - len(taken))
        members: list[Group | str] = []
        for member in inner:
            if isinstance(member, Test):
                self.tests.append(replace(member, worth=each, earns=total != PASS_FAIL))
                members.append(member.name)
            else:
                members.append(self._aggregated(member, each))
        needs = words(data.require_pass or draft.require_pass)
        return Group(name=folder.name, members=members, total=total, most=most, needs=needs)

    def _flattened(self, folder: _Folder) -> list[_Folder | Test]:
        """Since test_group.yaml was introduced, only a folder that has one is a group."""
        members: list[_Folder | Test] = []
        for member in folder.members:
            if isinstance(member, Test) or member.file or not self.marks_groups:
                members.append(member)
            else:
                members += self._flattened(member)
        return members


def _stated_score(member: _Folder | Test) -> float | str | None:
    if isinstance(member, Test):
        return None
    data = member.settings
    return data.scoring.score if data.scoring and data.max_score is None else data.max_score


def _base_name(path: Path) -> str:
    return path.stem if path.suffix in (".in", ".ans") else path.name


def _comparer(flags: tuple[str, ...], path: Path) -> WordComparer:
    """The default validator, with these arguments."""
    options: dict[str, Any] = {"ignore_case": True}
    remaining = iter(flags)
    for flag in remaining:
        if flag == "case_sensitive":
            options["ignore_case"] = False
        elif flag == "space_change_sensitive":
            options["exact_spaces"] = True
        elif flag in _TOLERANCES:
            options |= dict.fromkeys(_TOLERANCES[flag], _number(next(remaining, flag), path))
        else:
            raise unsupported(path, msg("the default validator's flag {flag}", flag=flag))
    return WordComparer(**options)


def _number(text: str, path: Path) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(
            msg("The settings of {path} lack a number at {text!r}.", path=path, text=text)
        ) from None

"""Kattis and ICPC problem packages: `legacy`, `2023-07-draft` and `2025-09`."""

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from arena import textfiles
from arena.errors import InputError
from arena.messages import msg
from arena.referees.judge.problems import files
from arena.referees.judge.problems.files import entries, inside, unsupported
from arena.referees.judge.problems.kattis import settings
from arena.referees.judge.problems.kattis.data import DataReader
from arena.referees.judge.problems.kattis.settings import Metadata, words
from arena.referees.judge.problems.kattis.submissions import admit, read_submissions
from arena.referees.judge.problems.problem import Generation, IoFiles, Problem, Timing
from arena.referees.judge.problems.sources import Source
from arena.referees.programs.building import compiler
from arena.referees.programs.languages.table import language_of

_TYPES = {"pass-fail", "scoring", "interactive", "multi-pass"}
_VALIDATIONS = {"default", "custom", "score", "interactive", "multi-pass"}


def read_kattis(root: Path, name: str) -> Problem:
    path = root / "problem.yaml"
    values = files.read_yaml(root, path)
    version = values.get("problem_format_version") or "legacy"
    if version not in (*settings.LEGACY, *settings.DRAFT, *settings.CURRENT):
        raise unsupported(path, f"problem_format_version: {str(version)[:40]}")
    legacy = version in settings.LEGACY
    metadata = files.convert(settings.given(values, settings.DESCRIPTIVE_KEYS), Metadata, path)
    limits, kinds = metadata.limits, {*words(metadata.type), *words(metadata.validation)}
    _refuse_unsupported(root, metadata)

    constants = _constants(metadata)
    validator = _validator(root, constants) if "custom" in kinds or not legacy else None
    if not validator and kinds & {"custom", "interactive", "multi-pass"}:
        raise InputError(msg("{folder} needs an output validator, and has none.", folder=root))
    data = DataReader(
        root,
        legacy=legacy,
        marks_groups=version in settings.CURRENT,
        scored="scoring" in kinds,
        flags=words(metadata.validator_flags),
        compares=not validator,
        constants=constants,
    )
    groups = data.read()
    jury_solutions, unverified, model = read_submissions(root, version, constants)
    multiplier = limits.time_multiplier if legacy else limits.time_multipliers.ac_to_time_limit
    secret = [test for test in data.tests if test.name.startswith("secret/")] or data.tests
    grading = metadata.grading or metadata.scoring
    return Problem(
        name=name,
        tests=data.tests,
        usual_test=replace(secret[0], files=None, hint="", worth=1.0),
        notes=data.notes,
        # The format wants LF, but on Windows programs print CRLF, and git may check it out.
        exact_tests=os.linesep == "\n",
        seconds=limits.time_limit
        or _stated_time(root)
        or Timing(multiplier, limits.time_resolution),
        memory=limits.memory,
        output_mb=limits.output,
        files=IoFiles(),
        admit=partial(admit, root, metadata, constants),
        checker=None if "interactive" in kinds else validator,
        interactor=validator if "interactive" in kinds else None,
        kattis=True,
        validator_sees_solution=not legacy,
        passes=limits.validation_passes if "multi-pass" in kinds else 1,
        jury_seconds=limits.validation_time,
        jury_memory=limits.validation_memory,
        model=model,
        generators=_generators(root),
        groups=groups,
        scored="scoring" in kinds,
        minimise=bool(grading and grading.objective == "min"),
        strict_points="scoring" in kinds and not data.has_grader,
        jury_solutions=jury_solutions,
        unverified=unverified,
    )


def _refuse_unsupported(root: Path, metadata: Metadata) -> None:
    limits = metadata.limits
    features = [f"type: {kind}" for kind in words(metadata.type) if kind not in _TYPES]
    features += [f"validation: {w}" for w in words(metadata.validation) if w not in _VALIDATIONS]
    if (limits.compilation_time or 0) > compiler.SECONDS:
        features.append(f"compilation_time > {compiler.SECONDS}")
    if (limits.compilation_memory or 0) > compiler.MEMORY_MB:
        features.append(f"compilation_memory > {compiler.MEMORY_MB}")
    if features:
        raise unsupported(root / "problem.yaml", features[0])
    for folder in ("static_validator", "static_validators"):
        if (root / folder).exists():
            raise unsupported(root, f"{folder}/")


def _constants(metadata: Metadata) -> dict[str, str]:
    constants = {}
    for name, given in metadata.constants.items():
        for variant, value in (given if isinstance(given, dict) else {"value": given}).items():
            constants[f"{name}.{variant}"] = str(value)
            if variant == "value":
                constants[name] = str(value)
    return constants


def _validator(root: Path, constants: dict[str, str]) -> Source | None:
    """Drafts used either folder, so both are read in every version."""
    one, several = root / "output_validator", root / "output_validators"
    paths = [one] if inside(root, one).is_dir() and entries(root, one) else []
    paths += entries(root, several) if inside(root, several).is_dir() else []
    # A header or a note may lie beside the program.
    paths = [path for path in paths if path.suffix not in (".h", ".hpp", ".md", ".txt")]
    if len(paths) > 1:
        raise unsupported(root, msg("more than one output validator"))
    if not paths:
        return None
    name = paths[0].relative_to(root).as_posix()
    return Source(root, paths[0], name, scripts=True, constants=constants)


def _stated_time(root: Path) -> float | None:
    """Packages for DOMjudge keep the limit in a file of its own."""
    for name, key in ((".timelimit", ""), ("domjudge-problem.ini", r"timelimit\s*=\s*['\"]?")):
        if (path := inside(root, root / name)).is_file():
            text = textfiles.read_text(path, files.MAX_YAML_BYTES)
            if found := re.search(rf"(?m)^\s*{key}(\d{{1,6}}(\.\d+)?)", text):
                return float(found[1])
    return None


def _generators(root: Path) -> list[Generation]:
    """The format doesn't say how generators are called, so only a lone one is tried."""
    folder = inside(root, root / "generators")
    found = entries(root, folder) if folder.is_dir() else []
    paths = [path for path in found if language_of(path.name)]
    return [Generation(Source(root, paths[0], paths[0].name))] if len(paths) == 1 else []

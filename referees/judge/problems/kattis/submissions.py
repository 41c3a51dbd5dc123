"""A package's submissions/ folder, and what the package asks of any solution."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge import verdicts
from arena.referees.judge.problems import files
from arena.referees.judge.problems.files import entries, inside
from arena.referees.judge.problems.kattis import settings
from arena.referees.judge.problems.kattis.settings import Demands, Metadata, words
from arena.referees.judge.problems.problem import JurySolution, Rule
from arena.referees.judge.problems.sources import Source, read_folder, with_constants, with_included
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program

_CODES = {
    "AC": verdicts.PASSED,
    "WA": verdicts.WRONG,
    "TLE": verdicts.TOO_SLOW,
    "RTE": frozenset({verdicts.CRASH, verdicts.MEMORY}),
}
# For each folder: our word for it, the verdicts that it permits, and those that it requires.
_FOLDERS = {
    "accepted": (verdicts.ACCEPTED, "AC", "AC"),
    "wrong_answer": (verdicts.WRONG_ANSWER, "AC WA", "WA"),
    "time_limit_exceeded": (verdicts.TIMEOUT, "AC TLE", "TLE"),
    "run_time_error": (verdicts.CRASH, "AC RTE", "RTE"),
    "rejected": ("rejected", "AC WA TLE RTE", "WA TLE RTE"),
    "brute_force": ("timeout-or-crash", "AC TLE RTE", "TLE RTE"),
    "partially_accepted": (verdicts.PARTIAL, "AC WA TLE RTE", "AC WA TLE RTE"),
}
_LEGACY_PERMITTED = {"time_limit_exceeded": "AC WA TLE", "run_time_error": "AC WA TLE RTE"}
_LANGUAGE_CODES = {"C++": "cpp", "C#": "csharp", "Python": "python3"}
_LACKING = ("python2", "python3numpy", "cgmp", "cppgmp", "javaalgs4")
"""Languages that arena lacks, though their files have the suffix of one that it has."""


def read_submissions(
    root: Path, version: str, constants: Mapping[str, str]
) -> tuple[list[JurySolution], dict[str, AnyText], Source | None]:
    """The solutions to verify, the reasons for leaving out the others, and the model solution."""
    top = inside(root, root / "submissions")
    path = top / "submissions.yaml"
    patterns = {
        str(pattern): files.convert(values or {}, dict[Any, Any], path)
        for pattern, values in files.read_yaml(root, path).items()
    }
    jury_solutions, unverified, models = [], dict[str, AnyText](), list[Source]()
    found = entries(root, top) if top.is_dir() else []
    folders = [each for each in found if (each if each.suffix else inside(root, each)).is_dir()]
    for solution in (each for folder in folders for each in entries(root, folder)):
        folder = solution.parent.name
        name = f"{folder}/{solution.name}"
        # In submissions.yaml, the folder's name overrides its defaults. Other patterns add rules.
        own = _defaults(folder, version) | settings.given(patterns.get(folder, {}))
        others = [v for key, v in patterns.items() if key != folder and _glob(key).match(name)]
        demands = [each for values in (own, *others) for each in _demands(values, path)]
        if folder not in _FOLDERS and not own and not others:
            unverified[name] = msg("The package expects no verdict for {name}.", name=name)
            continue
        language = next((d.language for _, d in demands if d.language), "")
        source = Source(
            root,
            solution,
            name,
            alone=True,
            main=next((d.entrypoint for _, d in demands if d.entrypoint), ""),
            foreign=language if language in _LACKING else "",
            constants=constants,
        )
        expected, _, required = _FOLDERS.get(folder, (folder, "", ""))
        # Before 2025-09, the format's own tools go by the verdict for the whole problem.
        lenient = version not in settings.CURRENT and not patterns and expected != verdicts.PARTIAL
        legacy = version in settings.LEGACY
        jury_solutions.append(
            JurySolution(
                source=source,
                expected=expected,
                rules=[_rule(*each, not legacy or folder == "accepted") for each in demands],
                overall=_verdicts(required.split()) if lenient else frozenset(),
                partial=expected == verdicts.PARTIAL,
            )
        )
        if any(d.model_solution for _, d in demands):
            models.insert(0, source)
        elif folder == "accepted" and source.is_usable():
            models.append(source)
    return jury_solutions, unverified, next(iter(models), None)


def _defaults(folder: str, version: str) -> dict[Any, Any]:
    if folder not in _FOLDERS:
        return {}
    _, permitted, required = _FOLDERS[folder]
    if version in settings.LEGACY:
        permitted = _LEGACY_PERMITTED.get(folder, permitted)
    defaults = {"permitted": permitted.split(), "required": required.split()}
    return {"permitted": ["AC"]} if folder == "accepted" else defaults


def _demands(values: dict[Any, Any], path: Path) -> list[tuple[str, Demands]]:
    """Each with the pattern of the tests that it is about, or none for all."""
    parts = {
        str(key): value
        for key, value in values.items()
        if key not in Demands.__struct_fields__ and isinstance(value, dict)
    }
    parts[""] = settings.given(values, tuple(parts))
    return [(tests, files.convert(part, Demands, path)) for tests, part in parts.items()]


def _rule(tests: str, demands: Demands, may_set_time: bool) -> Rule:
    permitted, required = (_verdicts(codes) for codes in (demands.permitted, demands.required))
    use, score = demands.use_for_time_limit, demands.score
    if use == "lower":
        permitted -= verdicts.TOO_SLOW
    elif use == "upper":
        required = verdicts.TOO_SLOW
    return Rule(
        permitted=permitted,
        required=required,
        tests=_glob(tests) if tests else None,
        points=(score, score) if isinstance(score, float) else score,
        message=demands.message,
        sets_time=may_set_time and use is not False and verdicts.TIMEOUT not in permitted,
    )


def _verdicts(codes: Any) -> frozenset[str]:
    if codes is None:
        return verdicts.ANY
    return frozenset(verdict for code in codes for verdict in _CODES[code])


def _glob(pattern: str) -> re.Pattern[str]:
    """Matches a path that fits the pattern, or that lies in a folder which does."""
    if "**" in pattern or "[" in pattern or pattern.count("*") > 6:
        raise files.unsupported(Path("submissions.yaml"), pattern)
    signs = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|"}
    try:
        return re.compile(f"(?:{''.join(signs.get(c) or re.escape(c) for c in pattern)})(?:/|$)")
    except re.error:
        raise InputError(
            msg("In submissions.yaml, the braces of {pattern} don't match.", pattern=pattern)
        ) from None


def admit(
    root: Path, metadata: Metadata, constants: Mapping[str, str], program: Program
) -> Program:
    """Check a solution's language and size, and add the files of include/."""
    language = language_of(program.recipe.main)
    code = _LANGUAGE_CODES.get(language.name, language.name.lower()) if language else ""
    allowed = words(metadata.languages)
    if "all" not in allowed and code not in allowed:
        raise BuildError(
            msg(
                "{name} is refused: the problem allows only {languages}.",
                name=program.name,
                languages=", ".join(allowed),
            )
        )
    if (most := metadata.limits.code) and sum(map(len, program.files().values())) > most << 10:
        raise BuildError(
            msg("{name} is over {most} KB, the problem's limit.", name=program.name, most=most)
        )
    for name in filter(None, (code, "default")):
        if (folder := inside(root, root / "include" / name)).is_dir():
            found = read_folder(root, folder).items()
            return with_included(program, {n: with_constants(d, constants) for n, d in found})
    return program

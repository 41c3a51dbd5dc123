"""The keys of problem.yaml, of the test data's files and of submissions.yaml, in all versions."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from arena.referees.judge.problems.problem import JURY_MB, JURY_SECONDS, OUTPUT_MB

LEGACY = ("legacy", "legacy-icpc")
DRAFT = ("2023-07-draft", "2023-07")
CURRENT = ("2025-09", "2025-09-draft")

_Positive = Annotated[float, Meta(gt=0, le=1e6)]
_Whole = Annotated[int, Meta(gt=0, le=10**6)]
_Score = Annotated[float, Meta(ge=-1e100, le=1e100)]
_MaxScore = Annotated[float, Meta(ge=0, le=1e100)] | Literal["unbounded"] | None
Words = str | list[str | int | float] | None
"""Arguments, as a list or as one text with spaces between them."""
_Code = Literal["AC", "WA", "TLE", "RTE"]


def words(value: Words) -> tuple[str, ...]:
    return tuple(value.split() if isinstance(value, str) else map(str, value or ()))


class _Strict(Struct, forbid_unknown_fields=True):
    pass


class Multipliers(_Strict):
    ac_to_time_limit: _Positive = 2.0
    time_limit_to_tle: _Positive = 1.5


class PackageLimits(_Strict):
    time_limit: _Positive | None = None
    time_resolution: _Positive = 1.0
    time_multipliers: Multipliers = field(default_factory=Multipliers)
    time_multiplier: _Positive = 5.0
    time_safety_margin: _Positive = 2.0
    memory: _Whole = 2048
    output: _Whole = OUTPUT_MB
    code: _Whole | None = None
    compilation_time: _Positive | None = None
    compilation_memory: _Whole | None = None
    validation_time: _Positive = JURY_SECONDS
    validation_memory: _Whole = JURY_MB
    validation_output: _Whole = 8
    validation_passes: _Whole = 2


class Grading(_Strict):
    objective: Literal["min", "max"] = "max"
    show_test_data_groups: bool = False


DESCRIPTIVE_KEYS = (
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords", "problem_format_version"),
)


class Metadata(_Strict):
    """problem.yaml, without the keys that only describe the problem."""

    type: Words = None
    limits: PackageLimits = field(default_factory=PackageLimits)
    validation: str = "default"
    validator_flags: Words = None
    grading: Grading | None = None
    scoring: Grading | None = None
    languages: Words = "all"
    allow_file_writing: bool = False
    constants: dict[str, int | float | str | dict[str, int | float | str]] = {}


class DraftScoring(_Strict):
    score: _MaxScore = None
    aggregation: Literal["pass-fail", "sum", "min"] | None = None
    require_pass: Words = None


UNUSED_KEYS = (
    *("input_validator_flags", "input_validator_args", "input_visualizer_args"),
    *("output_visualizer_args", "full_feedback", "description"),
)
"""These serve the author's tools and the statement, and change no verdict."""
GRADER_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range")
SCORING_KEYS = ("max_score", "score_aggregation", "require_pass", "scoring")


class NamedFlags(_Strict):
    name: str = ""
    """The validator's. A package that arena reads has only one."""
    flags: Words = None


class Data(_Strict):
    """testdata.yaml, test_group.yaml, or a test's own file."""

    args: Words = None
    output_validator_args: Words = None
    output_validator_flags: Words | NamedFlags = None
    hint: str = ""

    on_reject: Literal["break", "continue"] = "break"
    grading: str = "default"
    grader_flags: Words = None
    accept_score: _Score = 1.0
    reject_score: _Score = 0.0
    range: Words = "-inf +inf"

    max_score: _MaxScore = None
    score_aggregation: Literal["pass-fail", "sum", "min"] | None = None
    require_pass: Words = None
    scoring: DraftScoring | None = None


class Demands(_Strict):
    """What submissions.yaml says of some solutions, on all the tests or on some."""

    permitted: list[_Code] | None = None
    required: list[_Code] | None = None
    score: float | tuple[float, float] | None = None
    message: str = ""
    use_for_time_limit: bool | Literal["lower", "upper"] | None = None
    language: str = ""
    entrypoint: str = ""
    model_solution: bool = False
    authors: Any = None


def given(values: dict[Any, Any], without: tuple[str, ...] = ()) -> dict[Any, Any]:
    """A key with no value counts as left out."""
    return {key: value for key, value in values.items() if value is not None and key not in without}

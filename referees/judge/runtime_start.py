"""How long a language's runtime takes to start on this machine. No solution pays for that."""

from arena.errors import InputError
from arena.referees.judge.jury import RunContext
from arena.referees.process.runs import run_once
from arena.referees.programs.building.build import build
from arena.referees.programs.languages.table import hosts_languages
from arena.referees.programs.program import Recipe, freeze
from arena.referees.records.faults import Status

_RUNS, _MOST_SECONDS = 3, 30


def runtime_start(name: str, context: RunContext) -> float:
    """The seconds that an empty program takes in the language of this name. 0 if it is native."""
    language = next((each for each in hosts_languages() if each.name == name), None)
    if not language or not language.run:
        return 0.0
    file = f"Empty{language.suffixes[0]}"
    program = freeze(file, file, Recipe(main=file), {file: language.empty_program.encode()})
    backend, sandbox = context.backend, context.sandbox
    try:
        launch = build(program, backend, sandbox=sandbox, may_be_empty=True).launch
    except InputError:  # In a host's own language, an empty file may be no program.
        return 0.0
    outcomes = [
        run_once(launch, backend, seconds=_MOST_SECONDS, memory_mb=None, sandbox=sandbox)
        for _ in range(_RUNS)
    ]
    # A cold or busy machine only ever adds time.
    return min((each.seconds for each in outcomes if each.status is Status.OK), default=0.0)

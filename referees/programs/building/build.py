"""From a program to something that can be started."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg
from arena.referees.process.launch import Launch
from arena.referees.process.system import shell
from arena.referees.programs.building.command_line import (
    binary_name,
    launch_command,
    launch_with,
    with_main,
)
from arena.referees.programs.building.compiler import Builder, CachedBuild
from arena.referees.programs.building.prepared import is_script_from_windows, output_encoding
from arena.referees.programs.building.results import (
    BuildError,
    BuildReport,
    Built,
    ForeignDialect,
    MissingToolchain,
)
from arena.referees.programs.building.toolchains import (
    Tool,
    bots_python,
    find_tool,
    need_tool,
    own_python,
    runtime_name,
)
from arena.referees.programs.house_bots import is_random_mover
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.source_text import java_class
from arena.referees.programs.languages.table import (
    JAVA,
    PYTHON,
    TOOLS,
    language_of,
    languages_to_try,
)
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.textfiles import as_text, decode

if TYPE_CHECKING:
    from arena.referees.process.backend import Backend

# Python puts a script's folder first on its path, so a random.py would import itself.
_STANDARD_LIBRARY_FIRST = (
    "import sys; sys.path.append(sys.path.pop(0)); del sys.argv[0]; __file__ = sys.argv[0];"
    " exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
_BLANK = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"
"""White space, in UTF-16 too, and the bytes of byte order marks."""


class _Switches(NamedTuple):
    debug: bool
    forgive_flush: bool
    online_judge: bool


def build(
    program: Program,
    backend: "Backend",
    *,
    debug: bool = False,
    forgive_flush: bool = False,
    sandbox: bool = False,
    online_judge: bool = False,
    may_be_empty: bool = False,
) -> Built:
    """Raises BuildError with the compiler's words, or MissingToolchain.

    `online_judge` defines ONLINE_JUDGE, as contest judges do.
    """
    recipe = program.recipe
    builder = Builder(program=program, backend=backend, sandbox=sandbox)
    language: Language | None
    if language_of(recipe.main):
        if not (may_be_empty or Path(program.snapshot, recipe.main).read_bytes().strip(_BLANK)):
            file = as_text(recipe.main)
            raise BuildError(msg("{file} is empty. Was it saved after it was typed?", file=file))
        switches = _Switches(debug, forgive_flush, online_judge)
        language, launch, report = _build_source(builder, switches)
        binary = "" if language.run else launch.argv[0]
        hides_crash_line = language.hides_crash_line and not debug
    else:
        launch, report, binary = _launch_files(builder), BuildReport(), ""
        language, hides_crash_line = _likely_language(program, launch), False
    return Built(
        name=program.name,
        spec=program.spec,
        digest=program.digest,
        program=program,
        launch=replace(launch, encoding=output_encoding(program, launch.argv)),
        parameters=program.parameters,
        binary=binary,
        language=language.name if language else "",
        flush_line=language.flush_line if language else "",
        log_line=language.log_line if language else "",
        hides_crash_line=hides_crash_line,
        warnings=program.warnings,
        reads_legal_moves=is_random_mover(program),
        dialect=report.dialect,
        hints=report.remarks,
    )


def build_for(settings: Settings, program: Program, backend: "Backend") -> Built:
    """Build a bot for games under these settings."""
    return build(
        program,
        backend,
        debug=settings.debug,
        forgive_flush=settings.forgive_flush,
        sandbox=settings.sandbox,
    )


def _launch_files(builder: Builder) -> Launch:
    """Start an executable or a command."""
    program, recipe = builder.program, builder.program.recipe
    words = (f"./{recipe.main}", *recipe.words) if recipe.main else recipe.words
    if recipe.build:
        made = builder.run_build()
    elif _has_script_from_windows(program, words[0]):
        made = builder.copy_prepared()
    else:
        made = CachedBuild(Path(program.snapshot), BuildReport())
    launch = launch_command(words, made.files, program, sandbox=builder.sandbox)
    return replace(launch, reads=(*launch.reads, *made.reads))


def _has_script_from_windows(program: Program, started: str) -> bool:
    for name in program.file_names:
        if name.endswith(".sh") or name == started.removeprefix("./"):
            with open(os.path.join(program.snapshot, name), "rb") as file:
                if is_script_from_windows(name, file.read(4096)):
                    return True
    return False


def _build_source(builder: Builder, switches: _Switches) -> tuple[Language, Launch, BuildReport]:
    """If arena's language fails, a host's own with the same suffix gets its turn."""
    recipe = builder.program.recipe
    usual, *others = [PYTHON] if recipe.bundled else languages_to_try(recipe.main)
    errors: list[InputError] = []
    for language in (usual, *others):
        try:
            launch, report = _launch_source(builder, language, switches)
        except (BuildError, MissingToolchain) as error:
            errors.append(error)
        else:
            dialect = report.dialect if language is usual else language.name
            return language, launch, replace(report, dialect=dialect)
    # The host's language has the better error if arena's own was no fit for the source.
    raise errors[-1] if isinstance(errors[0], ForeignDialect | MissingToolchain) else errors[0]


def _launch_source(
    builder: Builder, language: Language, switches: _Switches
) -> tuple[Launch, BuildReport]:
    program = builder.program
    names = [name for name in (language.compiler, *language.needs) if name]
    tools = [_tool(name, language, program) for name in names]
    tools = [replace(tool, env=tool.env + language.compile_env) for tool in tools]
    options = language.debugging if switches.debug else language.optimised
    options += f" {language.online_judge}" * switches.online_judge
    shims = [language.debug_shim * switches.debug, language.flush_shim * switches.forgive_flush]
    made = builder.compile(language, tools, options, list(filter(None, shims)))
    if language.run:
        runtime = _runtime(language, tools, program)
        arguments = [*language.run_options.split(), *_target(language, program, made)]
        launch = launch_with([runtime], arguments, made.files, sandbox=builder.sandbox)
    else:
        binary = str(made.files.with_name(binary_name(program.recipe.main)))
        launch = Launch(
            argv=(binary,), files=str(made.files), env=language.env, reads=(binary, *made.reads)
        )
    env = launch.env + (language.debug_env if switches.debug else ())
    argv, has_checks = launch.argv + program.recipe.words, switches.debug and language.sanitizes
    return replace(launch, argv=argv, env=env, has_checks=has_checks), made.report


def _tool(name: str, language: Language, program: Program) -> Tool:
    if name == PYTHON.run:
        tool = own_python() if program.recipe.bundled else bots_python()
    else:
        tool = need_tool(name, program.name)
    reads = (*tool.reads, *filter(os.path.exists, language.reads))
    return replace(tool, reads=reads, env=tool.env + language.env)


def _runtime(language: Language, compilers: list[Tool], program: Program) -> Tool:
    if language.run == JAVA.run and language.compiler == JAVA.compiler:
        # With several JDKs installed, only the compiler's own is sure to run its output.
        twin = str(Path(compilers[0].path).resolve().with_name(language.run))
        if find_tool(twin):
            return _tool(twin, language, program)
    return _tool(language.run, language, program)


def _target(language: Language, program: Program, made: CachedBuild) -> list[str]:
    main = program.recipe.main
    is_python = language.name == PYTHON.name and language.target == PYTHON.target
    if is_python and main.removesuffix(".py") in sys.stdlib_module_names:
        return ["-c", _STANDARD_LIBRARY_FIRST, main]
    words = shell.split(made.report.target or language.target)
    return [_java_class(main, made) if w == "{class}" else with_main(w, main) for w in words]


def _java_class(main: str, made: CachedBuild) -> str:
    if name := java_class(decode((made.files / main).read_bytes())):
        return name
    raise BuildError(
        msg("{main} has no class with `public static void main(String[] args)`.", main=main)
    )


def _likely_language(program: Program, launch: Launch) -> Language | None:
    """The language to give advice in: the runtime's, or the one that all the sources are in."""
    if runtime := runtime_name(launch.argv[0]):
        return TOOLS[runtime]
    languages = set(map(language_of, program.file_names)) - {None}
    return languages.pop() if len(languages) == 1 else None

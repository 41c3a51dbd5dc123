"""From a program to something that can be started."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from arena.referees.process.launch import Launch
from arena.referees.programs.building.built import Built
from arena.referees.programs.building.command_line import (
    BuildError,
    MissingToolchain,
    launch_command,
    launch_with,
    need_tool,
)
from arena.referees.programs.building.compiler import Compiler, as_argument
from arena.referees.programs.building.toolchains import (
    Tool,
    bots_python,
    find_tool,
    own_python,
    runtime_name,
)
from arena.referees.programs.house_bots import RANDOM_MOVER
from arena.referees.programs.languages import JAVA, PYTHON, TOOLS, Language, language_of
from arena.referees.programs.program import Program
from arena.referees.programs.source_text import java_class
from arena.referees.records.settings import Settings
from arena.textfiles import decode

if TYPE_CHECKING:
    from arena.referees.process.backend import Backend

__all__ = ["BuildError", "MissingToolchain", "build", "build_for"]

# Python puts a script's folder first on its path, so a random.py would import itself.
_STANDARD_LIBRARY_FIRST = (
    "import sys; sys.path.append(sys.path.pop(0)); del sys.argv[0]; __file__ = sys.argv[0];"
    " exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)


def build(
    program: Program,
    backend: "Backend",
    *,
    debug: bool = False,
    forgive_flush: bool = False,
    sandbox: bool = False,
    online_judge: bool = False,
) -> Built:
    """Raises BuildError with the compiler's words, or MissingToolchain.

    `online_judge` defines ONLINE_JUDGE, as contest judges do.
    """
    recipe = program.recipe
    compiler = Compiler(program=program, backend=backend, sandbox=sandbox)
    if language := language_of(recipe.main):
        launch = _launch_source(compiler, language, debug, forgive_flush, online_judge)
    else:
        folder = compiler.run_build().files if recipe.build else Path(program.snapshot)
        words = (f"./{recipe.main}", *recipe.words) if recipe.main else recipe.words
        launch = launch_command(words, folder, program, sandbox=sandbox)
        language = _likely_language(program, launch)
    return Built(
        name=program.name,
        spec=program.spec,
        digest=program.digest,
        launch=launch,
        flush_line=language.flush_line if language else "",
        log_line=language.log_line if language else "",
        warnings=program.warnings,
        reads_legal_moves=recipe.bundled and recipe.main == RANDOM_MOVER.name,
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


def _launch_source(
    compiler: Compiler, language: Language, debug: bool, forgive_flush: bool, online_judge: bool
) -> Launch:
    program = compiler.program
    if language is PYTHON:
        tools = [own_python() if program.recipe.bundled else bots_python()]
    else:
        tools = [need_tool(name, program) for name in (language.compiler, *language.needs)]
    options = language.debugging if debug else language.optimised
    options += f" {language.online_judge}" * online_judge
    shims = [language.debug_shim * debug, language.flush_shim * forgive_flush]
    made = compiler.compile(language, tools, options, list(filter(None, shims)))
    if made.binary:
        binary = str(made.binary)
        launch = Launch(argv=(binary,), files=str(made.files), reads=(binary,))
    else:
        runtime = _runtime(language, tools[0], program)
        arguments = [*language.run_options.split(), *_target(language, program, made.files)]
        launch = launch_with([runtime], arguments, made.files, sandbox=compiler.sandbox)
    env = launch.env + (language.debug_env if debug else ())
    return replace(launch, argv=launch.argv + program.recipe.words, env=env)


def _runtime(language: Language, compiler: Tool, program: Program) -> Tool:
    if language.run == language.compiler:
        return compiler
    # With several JDKs installed, only the compiler's own is sure to run its output.
    twin = Path(compiler.path).resolve().with_name(language.run)
    return find_tool(str(twin)) or need_tool(language.run, program)


def _target(language: Language, program: Program, folder: Path) -> list[str]:
    main = program.recipe.main
    if language is JAVA:
        if name := java_class(decode((folder / main).read_bytes())):
            return ["-cp", ".", name]
        raise BuildError(f"{main} has no class with `public static void main(String[] args)`.")
    if language is PYTHON and main.removesuffix(".py") in sys.stdlib_module_names:
        return ["-c", _STANDARD_LIBRARY_FIRST, main]
    return [as_argument(main)]


def _likely_language(program: Program, launch: Launch) -> Language | None:
    """The language to give advice in: the runtime's, or the one that all the sources are in."""
    if runtime := runtime_name(launch.argv[0]):
        return TOOLS[runtime]
    languages = set(map(language_of, program.file_names)) - {None}
    return languages.pop() if len(languages) == 1 else None

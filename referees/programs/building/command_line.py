"""Starting a command or an executable, with the tools that it needs on this machine."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from arena.messages import msg
from arena.referees.process import system
from arena.referees.process.launch import Launch
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.building.toolchains import (
    SYSTEM_PATH,
    Tool,
    find_tool,
    is_system,
    need_tool,
    runtime_name,
)
from arena.referees.programs.languages.table import TOOLS
from arena.referees.programs.program import Program
from arena.textfiles import decode


def as_argument(file: str) -> str:
    """A file's name, spelt so that no tool takes it for an option."""
    return f"./{file}" if file.startswith(("-", "@", "+")) else file


def with_main(word: str, main: str) -> str:
    """A word of a language's command, for this main source."""
    fields = {"{main}": as_argument(main), "{stem}": os.path.splitext(as_argument(main))[0]}
    return re.sub(r"\{(main|stem)\}", lambda found: fields[found[0]], word)


def binary_name(main: str) -> str:
    return f"{PurePosixPath(main).stem[:50]}{system.tools.SUFFIX or '.bin'}"


def named_tools(script: str) -> list[Tool]:
    """The compilers and runtimes that a shell command mentions, of those that are installed."""
    words = sorted(set(re.findall(r"[\w.+-]+", script)))
    names = [word for word in words if word in TOOLS or word == "cargo" or runtime_name(word)]
    return [tool for name in names if (tool := find_tool(name))]


def launch_with(
    tools: Sequence[Tool], arguments: Sequence[str], folder: Path, *, sandbox: bool
) -> Launch:
    """Run the first tool, with the others available, in a copy of `folder`."""
    env = dict(pair for tool in tools for pair in tool.env)
    homes = [os.path.dirname(tool.path) for tool in tools if not is_system(tool.path)]
    if homes:
        usual = SYSTEM_PATH if sandbox else os.get_exec_path()
        env["PATH"] = os.pathsep.join(dict.fromkeys([*homes, *usual]))
    return Launch(
        argv=(tools[0].path, *arguments),
        files=str(folder),
        env=tuple(env.items()),
        reads=tuple(dict.fromkeys(read for tool in tools for read in tool.reads)),
    )


def launch_command(
    words: Sequence[str], folder: Path, program: Program, *, sandbox: bool
) -> Launch:
    """The first word is an installed tool, or an executable in `folder`."""
    name, *arguments = words
    script = arguments[-1] if arguments[-2:-1] == ["-c"] else ""
    if not os.path.isabs(name) and (os.path.dirname(name) or os.path.isfile(folder / name)):
        path = _own_executable(folder, name, program)
        interpreter, script = _read_script(path)
        if not interpreter:
            alone = program.file_names == (program.recipe.main,)
            files = "" if alone else str(folder)
            return Launch(argv=(str(path), *arguments), files=files, reads=(str(folder),))
        # arena reads the #! line itself, to ignore a CR and to mount the interpreter.
        name, arguments = interpreter[0], [*interpreter[1:], name, *arguments]
        tool = _untrusted_tool(name, program)
    else:
        tool = (
            need_tool(name, program.name)
            if program.recipe.typed
            else _untrusted_tool(name, program)
        )
    if runtime := runtime_name(name):
        arguments = [*TOOLS[runtime].run_options.split(), *arguments]
    helpers = [] if runtime else named_tools(script)
    return launch_with([tool, *helpers], arguments, folder, sandbox=sandbox)


def _untrusted_tool(name: str, program: Program) -> Tool:
    """A path that a contestant chose is never run outside the sandbox, or mounted in it."""
    if os.path.isabs(name) and is_system(os.path.normpath(name)) and os.path.isfile(name):
        return Tool(name)
    return need_tool(os.path.basename(name), program.name)


def _own_executable(folder: Path, name: str, program: Program) -> Path:
    path = folder / name
    path = path if os.path.isfile(path) else folder / f"{name}{system.tools.SUFFIX}"
    if not os.path.isfile(path) or folder.resolve() not in path.resolve().parents:
        raise BuildError(
            msg(
                "{program} has no file {name} to run. Check its bot.toml.",
                program=program.name,
                name=name,
            )
        )
    if not os.access(path, os.X_OK):
        raise BuildError(
            msg(
                "{program} can't run {name}, which is not an executable. In its bot.toml, put"
                " the interpreter first, as in: python3 main.py",
                program=program.name,
                name=name,
            )
        )
    return path


def _read_script(path: Path) -> tuple[list[str], str]:
    """The command in a script's #! line, and its text."""
    with path.open("rb") as file:
        text = decode(file.read(65_536)) if file.read(2) == b"#!" else ""
    words = text.partition("\n")[0].replace("\0", " ").split()
    if words[1:] and os.path.basename(words[0]) == "env":
        words = [word for word in words[1:] if word != "-S"]
    return words, text

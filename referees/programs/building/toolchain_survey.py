"""Which languages this machine can build."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from arena.referees.process import system
from arena.referees.programs.building.toolchains import Tool, bots_python, find_tool, tool_name
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import PYTHON, hosts_languages

_VERSION_OPTIONS = {"fpc": "-iV", "go": "version", "javac": "-version", "kotlinc": "-version"}
_PACKAGES = {"cc": "gcc", "ld": "binutils", "java": "default-jdk-headless"}


class Toolchain(Struct, frozen=True, kw_only=True):
    language: str
    suffixes: tuple[str, ...]
    found: bool
    path: str | None = None
    version: str | None = None
    missing: tuple[str, ...] = ()
    """The tools that aren't installed, or don't start."""
    install: str | None = None
    """The command that installs them, if it is known."""


def survey() -> list[Toolchain]:
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(_toolchain, hosts_languages()))


def is_installed(language: Language) -> bool:
    return all(_tools(language).values())


def _tools(language: Language) -> dict[str, Tool | None]:
    names = filter(None, (language.compiler, *language.needs, language.run))
    return {name: bots_python() if name == PYTHON.run else find_tool(name) for name in names}


def _toolchain(language: Language) -> Toolchain:
    tools = _tools(language)
    missing = [name for name, tool in tools.items() if not tool]
    # PyPy's sources are checked by Python, but it is PyPy's version that matters.
    name = language.run if language.name == PYTHON.name else next(iter(tools), "")
    tool = tools.get(name)
    version = _version(tool) if tool else None
    if tool and language.install and not version:
        missing.append(name)
    packages = list(dict.fromkeys(_PACKAGES.get(name, language.install) for name in missing))
    return Toolchain(
        language=language.name,
        suffixes=language.suffixes,
        found=not missing,
        path=tool.path if tool else None,
        version=version,
        missing=tuple(missing),
        install=system.tools.install_command(packages) if packages and language.install else None,
    )


def _version(tool: Tool) -> str | None:
    command = [tool.path, _VERSION_OPTIONS.get(tool_name(tool.path), "--version")]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    said = (done.stdout + done.stderr).decode(errors="replace")
    number = re.search(
        r"\d+(?:\.\d+)+|\d+", re.sub(r".*warning.*|\([^)\n]*\)|^\S*g(cc|\+\+)\S*", "", said)
    )
    return number[0] if number and not done.returncode else None

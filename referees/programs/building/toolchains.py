"""Finding compilers and runtimes, and what of them a sandbox must show.

A tool on PATH may be a stand-in (pyenv's shim, rustup's proxy) that reads the user's settings to
choose the real one. It is asked once, outside the sandbox, and the real one is what runs.
"""

import functools
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from arena.messages import joined, msg
from arena.referees.process.system import tools
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import PYTHON, TOOLS, hosts_languages

if TYPE_CHECKING:
    import subprocess

SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")

_SYSTEM_FOLDERS = (
    "/usr/",
    "/bin/",
    "/sbin/",
    "/lib/",
    "/lib64/",
    "/etc/",
    "/dev/",
    "/proc/",
    "/System/",
)
_INSTALLATION = (
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "pyvenv.cfg",
    "etc/fpc.cfg",
)
_PYTHON = r"(?:python|pypy)[\d.]*"
_RUST = ("rustc", "cargo")
_COMPILER_CACHES = ("ccache", "sccache", "buildcache", "distcc", "icecc")
_VERSION_OPTIONS = {"fpc": "-iV", "go": "version", "javac": "-version", "kotlinc": "-version"}
_PACKAGES = {"cc": "gcc", "ld": "binutils", "java": "default-jdk-headless"}

# The real interpreter, its installation, and where `pip install --user` puts packages.
_ASK_PYTHON = (
    "import sys, site; print(sys.executable); print(sys.base_prefix);"
    " print(site.USER_BASE or ''); print(site.ENABLE_USER_SITE and site.USER_SITE or '')"
)


class Tool(Struct, frozen=True):
    path: str
    reads: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()

    @property
    def identity(self) -> str:
        """Changes when the tool is upgraded, and is found without running the tool."""
        status = os.stat(self.path)
        return f"{self.path} {os.path.realpath(self.path)} {status.st_size} {status.st_mtime_ns}"


def is_system(path: str | Path) -> bool:
    """Whether this path is the system's, and so is never one of a bot's files."""
    return str(path).startswith(_SYSTEM_FOLDERS)


def tool_name(path: str) -> str:
    return os.path.basename(path).removesuffix(tools.SUFFIX)


def runtime_name(tool: str) -> str | None:
    """`python3`, `java` or `node`, if this is one of those under any of its names."""
    name = tool_name(tool)
    if re.fullmatch(_PYTHON, name):
        return "python3"
    return {"java": "java", "node": "node", "nodejs": "node"}.get(name)


def find_tool(name: str) -> Tool | None:
    """A tool by its name on PATH or by its path. It may be run, so the user must trust it."""
    path = tools.which(name)
    if not path or _is_placeholder(path):
        # A worker, or a Mac, may have no Python under the name that a command uses.
        return own_python() if name in ("python", "python3") else None
    return _tool(os.path.abspath(_behind_cache(path)))


def need_tool(name: str, needed_by: str) -> Tool:
    if tool := find_tool(name):
        return tool
    package = TOOLS[name].install if name in TOOLS else _PACKAGES.get(name)
    message = msg("{name} needs {tool}, which is not installed.", name=needed_by, tool=name)
    if command := package and tools.install_command([package]):
        cure = msg("On {system}: {command}", system=msg(tools.SYSTEM), command=command)
        raise MissingToolchain(joined(message, cure))
    raise MissingToolchain(message)


def bots_python() -> Tool:
    """The Python of the active environment, which has the user's packages, or else arena's."""
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        if (prefix := os.environ.get(variable)) and prefix != sys.prefix:
            for place in tools.PYTHONS:
                if tool := find_tool(os.path.join(prefix, place)):
                    return tool
    return own_python()


@functools.cache
def own_python() -> Tool:
    import site

    packages = site.USER_SITE if site.ENABLE_USER_SITE else ""
    return _python(sys.executable, sys.base_prefix, site.USER_BASE or "", packages or "")


@functools.cache
def _is_placeholder(path: str) -> bool:
    """Whether the system has put this here only to say how to get the real tool."""
    options = [option for place, option in tools.PLACEHOLDERS.items() if Path(path).match(place)]
    return bool(options) and _run(path, *options) is None


@functools.cache
def _tool(path: str) -> Tool:
    name, real = os.path.basename(path), os.path.realpath(path)
    if runtime_name(name) == "python3":
        answer = _ask(path, "-E", "-X", "utf8", "-c", _ASK_PYTHON)
        if len(answer) == 4:
            return _python(*answer)
    elif name in _RUST and os.path.exists(Path(path).with_name("rustup")):
        sysroot = _ask(str(Path(path).with_name("rustc")), "--print", "sysroot")
        if sysroot and os.path.exists(inside := os.path.join(sysroot[0], "bin", name)):
            path = real = inside
    elif Path(path).parent.name == "shims":
        path = _behind_shim(path)
        real = os.path.realpath(path)
    # A link is followed only if the name stays, since tools such as clang act on their name.
    if not is_system(real) and os.path.basename(real) == name:
        path = real
    reads = dict.fromkeys([*_installation(path), *_installation(real)])
    return Tool(path, tuple(reads), _run_path(real))


def _run_path(compiler: str) -> tuple[tuple[str, str], ...]:
    """Has the linker note where a compiler's own libraries are, if they aren't the system's."""
    prefix = Path(compiler).parent.parent
    folders = [prefix / name for name in ("lib64", "lib") if prefix != Path("/usr")]
    own = [str(folder) for folder in folders if any(folder.glob("lib*c++.so*"))]
    return (("LD_RUN_PATH", os.pathsep.join(own)),) if own else ()


def _behind_cache(path: str) -> str:
    """The compiler that a link to ccache or its like stands for. arena caches builds itself."""
    name = os.path.basename(path)
    if os.path.basename(os.path.realpath(path)) not in _COMPILER_CACHES:
        return path
    for folder in os.get_exec_path():
        other = tools.which(name, path=folder)
        if other and os.path.basename(os.path.realpath(other)) not in _COMPILER_CACHES:
            return other
    return path


def _python(path: str, base: str, user_base: str, user_packages: str) -> Tool:
    reads = [*_installation(path), *_installation(os.path.join(base, "bin", "python3"))]
    env: tuple[tuple[str, str], ...] = ()
    if user_packages and os.path.isdir(user_packages):
        reads.append(user_packages)
        env = (("PYTHONUSERBASE", user_base),)
    return Tool(path, tuple(dict.fromkeys(reads)), env)


def _behind_shim(path: str) -> str:
    """Version managers keep their shims in a folder of their own name, and all have `which`."""
    manager = tools.which(Path(path).parents[1].name.lstrip("."))
    answer = _ask(manager, "which", os.path.basename(path)) if manager else []
    return answer[0] if answer and os.path.isfile(answer[0]) else path


def _installation(path: str) -> list[str]:
    """The `bin`, `lib` and such of a tool, and of each link on the way to it.

    The folder above them is left out: it may be a project's root, or the home folder.
    """
    reads: list[str] = []
    home = Path(os.path.expanduser("~"))
    for _ in range(10):
        prefix = Path(path).parent.parent
        if is_system(path):
            pass
        elif Path(path).parent.name != "bin" or prefix == home:
            reads.append(path)
        else:
            reads += [str(prefix / part) for part in _INSTALLATION]
            reads += map(str, prefix.glob("*-linux-gnu"))  # a C compiler's own system files
        if not os.path.islink(path):
            break
        path = os.path.normpath(os.path.join(os.path.dirname(path), os.readlink(path)))
    return [read for read in dict.fromkeys(reads) if os.path.exists(read)]


def _ask(*argv: str) -> list[str]:
    done = _run(*argv)
    return done.stdout.decode(errors="surrogateescape").splitlines() if done else []


def _run(*argv: str) -> "subprocess.CompletedProcess[bytes] | None":
    """None if it fails."""
    import subprocess

    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done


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
    """Which languages this machine can build."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(_toolchain, hosts_languages()))


def is_installed(language: Language) -> bool:
    return all(_tools_of(language).values())


def _tools_of(language: Language) -> dict[str, Tool | None]:
    names = filter(None, (language.compiler, *language.needs, language.run))
    return {name: bots_python() if name == PYTHON.run else find_tool(name) for name in names}


def _toolchain(language: Language) -> Toolchain:
    found = _tools_of(language)
    missing = [name for name, tool in found.items() if not tool]
    # PyPy's sources are checked by Python, but it is PyPy's version that matters.
    name = language.run if language.name == PYTHON.name else next(iter(found), "")
    tool = found.get(name)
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
        install=tools.install_command(packages) if packages and language.install else None,
    )


def _version(tool: Tool) -> str | None:
    done = _run(tool.path, _VERSION_OPTIONS.get(tool_name(tool.path), "--version"))
    said = (done.stdout + done.stderr).decode(errors="replace") if done else ""
    number = re.search(
        r"\d+(?:\.\d+)+|\d+", re.sub(r".*warning.*|\([^)\n]*\)|^\S*g(cc|\+\+)\S*", "", said)
    )
    return number[0] if number else None

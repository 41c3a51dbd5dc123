"""What arena knows of a language."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from arena.referees.process.system import shell, tools
from arena.referees.programs.languages import source_text

BINARY = f".bot{tools.SUFFIX}"
"""The compiler's output. Hidden files are never collected, so no bot has one of this name."""


class Language(Struct, frozen=True, kw_only=True):
    name: str
    suffixes: tuple[str, ...]
    """The first is the usual one."""
    install: str = ""
    """The Debian package."""
    compile: str
    """For a language that needs no compiler, a check of the syntax.

    `{main}` is the main source, `{stem}` its name without the suffix, and `{sources}` it and the
    other sources to compile. `{options}` is `optimised` or `debugging`, and then the dialect's.
    """
    optimised: str = ""
    debugging: str = ""
    online_judge: str = ""
    """The option that defines ONLINE_JUDGE."""
    needs: tuple[str, ...] = ()
    """Other tools that the compiler calls."""
    run: str = ""
    """The runtime, unless the compiler writes BINARY."""
    run_options: str = ""
    """Options that keep the runtime's threads few and its heap small. Commands get them too."""
    empty_program: str = ""
    """A source that does nothing. The judge times it, to learn how long the runtime's start is."""
    target: str = "{main}"
    """What the runtime is told to start. `{class}` is the Java class that has `main`."""
    env: tuple[tuple[str, str], ...] = ()
    """For both the compiler and the program."""
    compile_env: tuple[tuple[str, str], ...] = ()
    reads: tuple[str, ...] = ()
    """Folders that the sandbox must show besides the tools' own."""
    support: tuple[str, ...] = ()
    """Files in building/shims/ that the compiler finds in `.arena/`."""
    debug_env: tuple[tuple[str, str], ...] = ()
    debug_shim: str = ""
    """A file in building/shims/ that is compiled along under --debug."""
    flush_shim: str = ""
    """The same, under --forgive-flush."""
    sanitizes: bool = False
    """Whether --debug finds errors, such as a bad index, that would otherwise pass unnoticed."""
    hides_crash_line: bool = False
    """Whether a crash's report names a line only under --debug."""
    main_pattern: str = ""
    """It tells a program from a module."""
    looks_like: str = ""
    """A pattern that tells its source in a file with another suffix."""
    comments_and_strings: str = source_text.C_NOISE
    """A pattern that matches each of them."""
    imports: Callable[[str, str], Iterable[str]] = lambda text, stem: ()
    prepare: Callable[[bytes, str], bytes] = lambda data, stem: data
    flush_line: str = ""
    log_line: str = ""

    @property
    def compiler(self) -> str:
        return "".join(shell.split(self.compile)[:1])

"""The table of languages.

In `compile`, `{main}` is the main source, `{sources}` is it and the other sources to compile,
and `{options}` is the language's `optimised` or `debugging`.
"""

import os
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from arena.errors import InputError
from arena.referees.programs import imports, source_text

BINARY = ".bot"
"""The compiler's output. Hidden files are never collected, so no bot has one of this name."""


class Language(Struct, frozen=True, kw_only=True):
    name: str
    suffixes: tuple[str, ...]
    """The first is the usual one."""
    install: str
    """The Debian package."""
    compile: str
    """For a language that needs no compiler, a check of the syntax."""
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
    debug_env: tuple[tuple[str, str], ...] = ()
    debug_shim: str = ""
    """A file in shims/ that is compiled along under --debug."""
    flush_shim: str = ""
    """A file in shims/ that is compiled along under --forgive-flush."""
    main: str
    """A pattern that tells a program from a module."""
    imports: Callable[[str, str], Iterable[str]]
    prepare: Callable[[bytes, str], bytes]
    flush_line: str
    log_line: str

    @property
    def compiler(self) -> str:
        return self.compile.partition(" ")[0]


PYTHON = Language(
    name="Python",
    suffixes=(".py",),
    install="python3",
    compile='python3 -I -S -W ignore -c "import sys; sys.tracebacklimit = 0; file = sys.argv[1];'
    " compile(open(file, 'rb').read(), file, 'exec')\" {main}",
    run="python3",
    main=r"(?m)^if\s+__name__\s*==|^while\b|^for\b.*\bstdin\b|^main\(\)",
    imports=imports.python_imports,
    prepare=source_text.prepare_python,
    flush_line="print(move, flush=True)",
    log_line='print("text", file=sys.stderr)',
)

_C_OPTIONS = f"-w -fmax-errors=3 -pthread {{options}} -o {BINARY} {{sources}} -lm"

C = Language(
    name="C",
    suffixes=(".c",),
    install="gcc",
    compile=f"gcc -x c -std=gnu17 {_C_OPTIONS}",
    optimised="-O2",
    # At a fixed address, since older sanitizers die at random on kernels that randomise more.
    debugging="-g -O0 -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all"
    " -fdebug-prefix-map=/proc/self/cwd=. -fdebug-prefix-map=/scratch=.",
    online_judge="-DONLINE_JUDGE",
    debug_shim="crash_line.c",
    flush_shim="unbuffered.c",
    main=r"\bmain\s*\(",
    imports=imports.c_imports,
    prepare=source_text.prepare_bytes,
    flush_line="fflush(stdout);",
    log_line='fprintf(stderr, "text\\n");',
)

CPP = replace(
    C,
    name="C++",
    suffixes=(".cpp", ".cc", ".cxx", ".c++"),
    install="g++",
    compile=f"g++ -x c++ -std=gnu++2a {_C_OPTIONS}",
    debugging=f"{C.debugging} -D_GLIBCXX_ASSERTIONS",
    flush_line="std::cout << std::flush; // or, after printf: fflush(stdout);",
    log_line='std::cerr << "text" << std::endl;',
)

JAVA = Language(
    name="Java",
    suffixes=(".java",),
    install="default-jdk-headless",
    compile="javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -proc:none"
    " -encoding UTF-8 -nowarn -Xmaxerrs 3 {options} -cp . -d . {sources}",
    debugging="-g",
    run="java",
    # One processor means the serial collector. The heap has no cap, since --memory is the limit,
    # but it starts small and grows only with live data.
    run_options="-XX:ActiveProcessorCount=1 -XX:-UsePerfData -XX:InitialRAMPercentage=0"
    " -XX:NewSize=24m -XX:MaxNewSize=24m -XX:MinHeapFreeRatio=20 -Xss64m -Dfile.encoding=UTF-8"
    # Its warnings would go to stdout, among the moves. Java 8 has no -Xlog, and no such warnings.
    " -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -Xlog:all=warning:stderr",
    debug_env=(("JDK_JAVA_OPTIONS", "-ea"),),
    main=source_text.JAVA_MAIN,
    imports=imports.java_imports,
    prepare=source_text.prepare_java,
    flush_line="out.flush(); // on the writer that printed the move",
    log_line='System.err.println("text");',
)

PASCAL = Language(
    name="Pascal",
    suffixes=(".pas", ".pp"),
    install="fp-compiler",
    compile=f"fpc -B -l- -v0 -ve -Se3 {{options}} -o{BINARY} {{main}}",
    optimised="-O2",
    debugging="-O- -gl -Cr -Co -Ci -Sa -Fasysutils",
    online_judge="-dONLINE_JUDGE",
    needs=("ld",),
    main=r"(?is)\A(?!.*\bunit\s+[\w.]+\s*;)",
    imports=imports.pascal_imports,
    prepare=source_text.prepare_bytes,
    flush_line="flush(output);",
    log_line="writeln(stderr, 'text'); flush(stderr);",
)

RUST = Language(
    name="Rust",
    suffixes=(".rs",),
    install="rustc",
    compile=f"rustc --edition 2021 --crate-name bot -A warnings {{options}} -o {BINARY} {{main}}",
    optimised="-C opt-level=3 -C strip=symbols",
    debugging="-g",
    needs=("cc",),
    main=r"\bfn\s+main\s*\(",
    imports=imports.rust_imports,
    prepare=source_text.prepare_text,
    flush_line="out.flush().unwrap(); // on the writer that printed the move",
    log_line='eprintln!("text");',
)

JAVASCRIPT = Language(
    name="JavaScript",
    suffixes=(".js", ".mjs", ".cjs"),
    install="nodejs",
    compile="node --check {main}",
    run="node",
    run_options="--v8-pool-size=1 --single-threaded-gc --max-semi-space-size=8"
    " --initial-old-space-size=64 --heap-growing-percent=30",
    main=r"\bstdin\b|\breadline\b|\bread(?:File)?Sync\(\s*0",
    imports=imports.javascript_imports,
    prepare=source_text.prepare_text,
    flush_line='require("fs").writeSync(1, move + "\\n");',
    log_line='console.error("text");',
)

LANGUAGES = (PYTHON, C, CPP, JAVA, PASCAL, RUST, JAVASCRIPT)
TOOLS = {tool: row for row in LANGUAGES for tool in (row.compiler, row.run) if tool}
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(file: str) -> Language | None:
    return _BY_SUFFIX.get(os.path.splitext(file)[1].lower())


def named_language(name: str) -> Language:
    """By its name, its suffix or its tool: `c++`, `cpp` and `g++` are one language."""
    for language in LANGUAGES:
        suffixes = [suffix[1:] for suffix in language.suffixes]
        if name.lower() in (language.name.lower(), *suffixes) or TOOLS.get(name) is language:
            return language
    names = ", ".join(language.name.lower() for language in LANGUAGES)
    raise InputError(f"There is no language {name!r}. Choose from {names}.")

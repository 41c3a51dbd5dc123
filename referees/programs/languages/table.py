"""The table of languages. dialects/table.py has the other ways to build each."""

import os

from msgspec.structs import replace

from arena.errors import InputError
from arena.messages import msg, translatable
from arena.referees.process.system import tools
from arena.referees.programs.languages import source_text
from arena.referees.programs.languages.host_languages import with_hosts_changes
from arena.referees.programs.languages.language import BINARY, Language

PYTHON = Language(
    name="Python",
    suffixes=(".py",),
    install="python3",
    compile='python3 -IS -X utf8 -W ignore -c "import sys; sys.tracebacklimit = 0;'
    " file = sys.argv[1]; compile(open(file, 'rb').read(), file, 'exec')\" {main}",
    run="python3",
    main_pattern=r"(?m)^if\s+__name__\s*==|^while\b|^for\b.*\bstdin\b|^main\(\)",
    looks_like=r"(?m)^(?:import \w+\s*$|from \w+ import |def \w+\(.*:\s*$|print\()|\binput\(\)",
    comments_and_strings=source_text.PYTHON_NOISE,
    imports=source_text.python_imports,
    prepare=source_text.prepare_python,
    flush_line="print(move, flush=True)",
    log_line='print("text", file=sys.stderr)',
)

# The warnings are those that explain a failure. The rest are errors only in newer compilers.
_C_OPTIONS = "-Wreturn-type -Wformat -Wuninitialized -Wno-narrowing"
_C_OPTIONS += f" -fmax-errors=3 {{options}} -o {BINARY} {{sources}} -lm {tools.LINK_OPTIONS}"
# At a fixed address, since older sanitizers die at random on kernels that randomise more.
_SANITIZERS = " -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all"

C = Language(
    name="C",
    suffixes=(".c",),
    install="gcc",
    compile="gcc -x c -std=gnu17 -Wno-implicit-function-declaration -Wno-implicit-int"
    f" -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-mismatch {_C_OPTIONS}",
    optimised="-O2",
    debugging=f"-g -O0{_SANITIZERS * tools.HAS_SANITIZERS}"
    " -fdebug-prefix-map=/proc/self/cwd=. -fdebug-prefix-map=/scratch=.",
    online_judge="-DONLINE_JUDGE",
    debug_shim="crash_line.c" * tools.HAS_SANITIZERS,
    flush_shim="unbuffered.c",
    main_pattern=r"\bmain\s*\(",
    sanitizes=tools.HAS_SANITIZERS,
    hides_crash_line=tools.HAS_SANITIZERS,
    looks_like=r"(?m)^[ \t]*#[ \t]*include[ \t]*<\w+\.h>",
    imports=source_text.c_imports,
    prepare=source_text.prepare_bytes,
    flush_line="fflush(stdout);",
    log_line='fprintf(stderr, "text\\n");',
)

CPP = replace(
    C,
    name="C++",
    suffixes=(".cpp", ".cc", ".cxx", ".c++"),
    install="g++",
    # That folder is searched last, so it serves only where the header is lacking, as on macOS.
    compile=f"g++ -x c++ -std=gnu++2a -idirafter .arena/include {_C_OPTIONS}",
    support=("include/bits/stdc++.h",),
    debugging=f"{C.debugging} -D_GLIBCXX_ASSERTIONS",
    looks_like=r"(?m)^[ \t]*#[ \t]*include[ \t]*<(?:\w+|bits/.*)>|^using namespace std",
    comments_and_strings=source_text.CPP_NOISE,
    flush_line=translatable("std::cout << std::flush; // or, after printf: fflush(stdout);"),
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
    empty_program="class Empty { public static void main(String[] args) {} }",
    target="-cp . {class}",
    debug_env=(("JDK_JAVA_OPTIONS", "-ea"),),
    main_pattern=source_text.JAVA_MAIN,
    looks_like=r"\bimport java\.|\bvoid main\(String|\bSystem\.out\.",
    comments_and_strings=source_text.JVM_NOISE,
    imports=source_text.java_imports,
    prepare=source_text.prepare_java,
    flush_line=translatable("out.flush(); // on the writer that printed the move"),
    log_line='System.err.println("text");',
)

PASCAL = Language(
    name="Pascal",
    suffixes=(".pas", ".pp", ".dpr", ".lpr"),
    install="fp-compiler",
    # -Cs is the largest stack that fpc will let its own check allow.
    compile=f"fpc -B -l- -v0 -vew -Se3 -Cs67107839 -Fu.arena {{options}} -o{BINARY} {{main}}",
    optimised="-O2",
    debugging="-O- -gl -Cr -Co -Ci -Ct -Sa -Fu.arena -Faarena_checks",
    debug_shim="arena_checks.pas",
    hides_crash_line=True,
    online_judge="-dONLINE_JUDGE",
    needs=("ld",) * tools.NEEDS_LINKER,
    main_pattern=r"(?is)\A(?!.*\bunit\s+[\w.]+\s*;)",
    support=tools.PASCAL_UNITS,
    sanitizes=True,
    looks_like=r"(?im)\bend\.\s*\Z",
    comments_and_strings=source_text.PASCAL_NOISE,
    imports=source_text.pascal_imports,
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
    needs=("cc",) * tools.NEEDS_LINKER,
    main_pattern=r"\bfn\s+main\s*\(",
    sanitizes=True,
    looks_like=r"\bfn main\(\)",
    comments_and_strings=source_text.RUST_NOISE,
    imports=source_text.rust_imports,
    prepare=source_text.prepare_text,
    flush_line=translatable("out.flush().unwrap(); // on the writer that printed the move"),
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
    main_pattern=r"\bstdin\b|\breadline\b|\bread(?:File)?Sync\(\s*0",
    looks_like=r"\bconsole\.log\(|\bprocess\.stdin\b",
    comments_and_strings=source_text.GO_NOISE,
    imports=source_text.javascript_imports,
    prepare=source_text.prepare_text,
    flush_line='require("fs").writeSync(1, move + "\\n");',
    log_line='console.error("text");',
)

GO = Language(
    name="Go",
    suffixes=(".go",),
    install="golang-go",
    compile=f"go build {{options}} -o {BINARY} {{sources}}",
    debugging="'-gcflags=-N -l'",
    env=(("GOMAXPROCS", "1"),),
    # Nothing is downloaded. Go would ignore a go.mod that lay in its temporary folder.
    compile_env=(
        *(("GO111MODULE", "auto"), ("GOPROXY", "off"), ("GOTOOLCHAIN", "local")),
        *(("CGO_ENABLED", "0"), ("TMPDIR", "/tmp")),
    ),
    main_pattern=r"\bfunc\s+main\s*\(",
    looks_like=r"(?m)^package main\s*$",
    comments_and_strings=source_text.GO_NOISE,
    prepare=source_text.prepare_text,
    flush_line=translatable("out.Flush() // on the writer that printed the move"),
    log_line='fmt.Fprintln(os.Stderr, "text")',
)

CSHARP = Language(
    name="C#",
    suffixes=(".cs",),
    install="mono-mcs",
    compile="mcs -codepage:utf8 -warn:0 -unsafe -langversion:latest -r:System.Numerics {options}"
    f" -out:{BINARY}.exe {{sources}}",
    optimised="-optimize+",
    debugging="-debug -d:DEBUG",
    hides_crash_line=True,
    online_judge="-d:ONLINE_JUDGE",
    run="mono",
    empty_program="class Empty { static void Main() {} }",
    target=f"{BINARY}.exe",
    # Under a Russian locale, numbers would be read and written with a comma.
    env=(("LC_ALL", "C.UTF-8"),),
    debug_env=(("MONO_ENV_OPTIONS", "--debug"),),
    main_pattern=r"\bMain\s*\(",
    looks_like=r"\busing System\b|\bConsole\.(?:Write|Read)Line\(",
    comments_and_strings=source_text.CSHARP_NOISE,
    prepare=source_text.prepare_text,
    flush_line=translatable("writer.Flush(); // on the writer that printed the move"),
    log_line='Console.Error.WriteLine("text");',
)

KOTLIN = Language(
    name="Kotlin",
    suffixes=(".kt",),
    install="kotlin",
    compile="kotlinc -J-Xmx1g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData"
    f" -nowarn -include-runtime {{options}} -d {BINARY}.jar {{sources}}",
    needs=("java",),
    run="java",
    run_options=JAVA.run_options,
    empty_program="fun main(args: Array<String>) {}",
    target=f"-jar {BINARY}.jar",
    debug_env=JAVA.debug_env,
    main_pattern=r"\bfun\s+main\s*\(",
    looks_like=r"\bfun main\(",
    comments_and_strings=source_text.JVM_NOISE,
    prepare=source_text.prepare_text,
    flush_line=translatable("out.flush() // on the writer that printed the move"),
    log_line='System.err.println("text")',
)

LANGUAGES = (PYTHON, C, CPP, JAVA, PASCAL, RUST, JAVASCRIPT, GO, CSHARP, KOTLIN)
TOOLS = {tool: row for row in reversed(LANGUAGES) for tool in (row.compiler, row.run) if tool}
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def hosts_languages() -> tuple[Language, ...]:
    """Every language, as languages.toml has it on this machine."""
    return with_hosts_changes(LANGUAGES)


def language_of(file: str) -> Language | None:
    """A built-in language is given as its row above, without the host's changes."""
    suffix = os.path.splitext(file)[1].lower()
    if suffix in _BY_SUFFIX or not suffix:
        return _BY_SUFFIX.get(suffix)
    return next(iter(languages_to_try(file)), None)


def languages_to_try(file: str) -> list[Language]:
    """With the host's changes. A host's language that shares the suffix comes after arena's."""
    suffix = os.path.splitext(file)[1].lower()
    return [language for language in hosts_languages() if suffix in language.suffixes]


def named_language(name: str) -> Language:
    """By its name, its suffix or its tool: `c++`, `cpp` and `g++` are one language."""
    for language in LANGUAGES:
        suffixes = [suffix[1:] for suffix in language.suffixes]
        if name.lower() in (language.name.lower(), *suffixes) or TOOLS.get(name) is language:
            return language
    if aliased := {"csharp": CSHARP, "golang": GO, "delphi": PASCAL}.get(name.lower()):
        return aliased
    names = ", ".join(language.name.lower() for language in LANGUAGES)
    raise InputError(
        msg("There is no language {name!r}. Choose from {names}.", name=name, names=names)
    )

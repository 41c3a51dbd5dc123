import codecs
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from arena.referees.process.runs import run_once
from arena.referees.programs.building import compiler
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError, MissingToolchain
from arena.referees.programs.finding.find import find_program
from tests.referees.programs.samples import listing, need_compiler, write
from tests.support import arena, arena_json, need, need_sandbox

# Each prints 42, which it gets from a module. The first file is the main one.
WITH_MODULES = [
    {"мой бот.py": "# coding: utf-8\n# бот\nimport m\nprint(m.N)\n", "m.py": "N = 42  # ответ\n"},
    {
        "мой бот.c": '// бот\n#include <stdio.h>\n#include "m.h"\n'
        'int main() { printf("%d", n()); }',
        "m.h": "int n(void); // ответ\n",
        "m.c": "int n(void) { return 42; }\n",
    },
    {
        "мой бот.cpp": '#include <cstdio>\n#include "m.cpp"\n'
        'int main() { printf("%d", n); } // я\n',
        "m.cpp": "int n = 42; // ответ\n",
    },
    {
        "мой бот.java": "package a.b; // public class Бот\npublic final class Main {\n"
        "  public static class Inner {}\n"
        "  public static void main(String[] a) { System.out.println(M.N); } }\n",
        "M.java": "package a.b; public class M { static int N = 42; } // ответ\n",
    },
    {
        "мой бот.pas": "uses M; { бот }\nbegin writeln(N) end.\n",
        "m.pas": "unit m; { ответ }\ninterface const N = 42; implementation end.\n",
    },
    {
        "мой бот.rs": '// бот\nmod m;\nfn main() { println!("{}", m::N); }\n',
        "m.rs": "pub const N: i32 = 42; // ответ\n",
    },
    {"мой бот.js": '// бот\nconsole.log(require("./m").n);\n', "m.js": "exports.n = 42; // я\n"},
]


def suffix(files):
    return Path(next(iter(files))).suffix


@pytest.mark.parametrize("files", WITH_MODULES, ids=suffix)
@pytest.mark.parametrize(
    "encodings", [("cp1251", "utf-8-sig"), ("utf-8-sig", "utf-16")], ids="+".join
)
def test_sources_as_windows_saves_them(files, encodings, run):
    main = next(iter(files))
    need_compiler(main)
    for name, text in files.items():
        write({name: text.replace("\n", "\r\n").encode(encodings[name != main])})
    before = listing()
    assert run(main) == "42"
    assert listing() == before


def test_python_keeps_a_declared_encoding(run):
    write({"a.py": "# coding: koi8-r\nprint(ord('я'))".encode("koi8-r")})
    write({"b.py": codecs.BOM_UTF8 + "#\n# coding: cp1251\nprint(ord('я'))".encode()})
    assert run("a.py") == run("b.py") == str(ord("я"))


@pytest.mark.parametrize("name", ["random.py", "ann.py"])
def test_a_random_py_does_not_hide_the_standard_library(name, run):
    code = "import random, helper, sys\nprint(random.choice('L'), __name__, sys.argv)"
    write({"random.py": code, "ann.py": code, "helper.py": ""})
    assert run(name) == f"L __main__ ['{name}']"


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("ann.py", "\nx = (", 'File "ann.py", line 2'),
        ("ann.c", "int main() {\nreturn x; }", "ann.c:2:"),
        ("ann.cpp", "int main() {\nreturn x; }", "ann.cpp:2:"),
        ("ann.java", "public class Main {\nint y = x; }", "ann.java:2: error"),
        ("ann.pas", "begin\nx := 1 end.", r"ann.pas\(2,"),
        ("ann.rs", "fn main() {\nx }", "ann.rs:2:"),
        ("ann.js", "\nlet let = 1", "ann.js:2"),
        ("ann.pas", "unit ann; interface implementation end.", "is a module"),
    ],
)
def test_a_compile_error_has_the_compilers_words(file, text, words, run):
    need_compiler(file)
    write({file: text})
    with pytest.raises(BuildError, match=words):
        run(file)


def test_a_missing_toolchain_says_what_to_install(run, monkeypatch):
    write({"ann.pas": "begin end."})
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(MissingToolchain, match=r"ann needs fpc.*apt install fp-compiler"):
        run("ann.pas")


def test_a_build_is_limited_in_time(run, monkeypatch):
    monkeypatch.setattr(compiler, "SECONDS", 0.2)
    write({"ann/bot.toml": 'build = "sleep 600"\nrun = "true"'})
    with pytest.raises(BuildError, match=r"over 0\.2 seconds"):
        run("ann")


def test_a_build_is_cached_by_content_and_compiler(run, tmp_path, monkeypatch):
    counting = f'#!/bin/sh\necho >> {tmp_path}/calls\nexec {need("gcc")} "$@"\n'
    main = '#include <stdio.h>\n#include "n.h"\nint main() { printf("%d", N); }'
    write({"tools/gcc": counting, "one/a.c": main, "one/n.h": "#define N 1", "calls": ""})
    monkeypatch.setenv("PATH", f"{tmp_path}/tools:{os.environ['PATH']}")

    def outcome(spec):
        return run(spec), len(Path("calls").read_text())

    assert outcome("one/a.c") == ("1", 1)
    shutil.copytree("one", "two")
    assert outcome("two/a.c") == ("1", 1)
    write({"two/n.h": "#define N 2"})
    assert outcome("two/a.c") == ("2", 2)
    write({"tools/gcc": f"{counting}# upgraded"})
    assert outcome("two/a.c") == ("2", 3)


def test_parallel_builds_of_one_source_agree(run, tmp_path):
    need("gcc")
    write({"a.c": f'#include <stdio.h>\nint main() {{ puts("{tmp_path}"); }}'})
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(run, ["a.c"] * 4)) == {str(tmp_path)}


@pytest.mark.parametrize(
    ("file", "text", "place"),
    [
        ("мой бот.c", "int main() {\n int *p = 0;\n *p = 1;\n}", "мой бот.c:3"),
        (
            "a.c",
            '#include <string.h>\nint main() { char a[4];\n strcpy(a, "too long");\n}',
            "a.c:3",
        ),
        ("a.cpp", "#include <vector>\nint main() { std::vector<int> v;\n v.at(5);\n}", "a.cpp:3"),
        (
            "a.pas",
            "var a: array[1..3] of byte; i: byte;\nbegin i := 7;\n a[i] := 1 end.",
            "line 3 of a.pas",
        ),
    ],
    ids=["null", "overflow", "exception", "range"],
)
@pytest.mark.parametrize("sandbox", ["--sandbox", "--no-sandbox"])
def test_debug_ends_a_crash_with_its_line(file, text, place, sandbox):
    need_compiler(file)
    if sandbox == "--sandbox":
        need_sandbox()
    write({file: text})
    report = arena("play", "xonix", file, "random", "--debug", sandbox).stdout
    stderr = report.partition("The end of its stderr:")[2].partition("It stopped in")[0]
    assert f" {place}" in "".join(stderr.splitlines()[-2:])


def test_gdb_knows_the_authors_file(backend):
    need("gcc")
    write({"ann.c": "int main() {\n  return 41 + 1;\n}\n"})
    binary = build(find_program("ann.c", None), backend, debug=True).launch.argv[0]
    command = [need("gdb"), "-nx", "-batch", "-ex", "list ann.c:2,2", binary]
    assert "41 + 1" in subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.c", '#include <stdio.h>\nint main() { while (scanf("%*s") != EOF) { '
         'for (int i = 1; i < 15; i++) scanf("%*s"); printf("L"); } }'),
        ("a.cpp", "#include <iostream>\nint main() { std::ios::sync_with_stdio(0); std::cin.tie(0);"
         ' std::string s; for (int i = 1; std::cin >> s; i++)'
         ' if (i % 15 == 0) std::cout << "L\\n"; }'),
        ("a.pas", "var i: byte; begin repeat for i := 1 to 15 do readln;"
         " writeln('L') until eof end."),
    ],
    ids=["c", "c++", "pascal"],
)  # fmt: skip
def test_forgive_flush(file, text):
    need_compiler(file)
    write({file: text})
    strict = arena_json("play", "xonix", file, "greedy")["players"][0]
    assert strict["status"] == "stalled"
    assert ("flush(output);" if file == "a.pas" else "fflush(stdout);") in strict["detail"]
    forgiven = arena_json("play", "xonix", file, "greedy", "--forgive-flush")["players"][0]
    assert forgiven["status"] == "ok"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "a.java",
            "class A { public static void main(String[] a) { int[][] live = new int[40000][];"
            " for (int i = 0; i < 1000000; i++) live[i % live.length] = new int[225]; } }",
        ),
        (
            "a.js",
            "const live = Array(20000);"
            " for (let i = 0; i < 250000; i++) live[i % live.length] = Array(225).fill(i);",
        ),
    ],
    ids=["java", "javascript"],
)
def test_garbage_does_not_count_against_the_memory_limit(file, text, backend):
    need_compiler(file)
    write({file: text})
    launch = build(find_program(file, None), backend).launch
    assert run_once(launch, backend, seconds=60, memory_mb=200, sandbox=False).status == "ok"


def test_a_compiler_that_lacks_bits_stdc_gets_arenas(run, monkeypatch):
    """The compiler is given a copy of its own headers without that one."""
    need("g++")
    said = subprocess.run(
        ["g++", "-E", "-xc++", "-v", "-"], input="", capture_output=True, text=True
    )
    folders = [
        line.strip() for line in said.stderr.splitlines() if re.match(r" /\S*c\+\+\S*$", line)
    ]
    options = "-nostdinc++"
    for number, folder in enumerate(folders):
        shutil.copytree(
            folder,
            copy := Path(f"std{number}").resolve(),
            ignore=shutil.ignore_patterns("stdc++.h"),
        )
        options += f" -isystem {copy}"
    source = "#include <bits/stdc++.h>\nusing namespace std;\n"
    source += "int main() { cout << gcd(84, 126) * unordered_set<int>{7}.size(); }\n"
    write({"languages.toml": f'[[language]]\nname = "C++"\noptions = "{options}"', "a.cpp": source})
    monkeypatch.setenv("ARENA_LANGUAGES", os.path.abspath("languages.toml"))
    assert run("a.cpp") == "42"

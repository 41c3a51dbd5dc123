import os
from pathlib import Path

import pytest

from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.dialects.c_family import from_windows, with_windows_numbers
from arena.referees.programs.dialects.sources import Sources
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.languages.table import C
from tests.referees.programs.samples import need_compiler, write
from tests.support import arena, need

WINDOWS = "Visual C++/MinGW"

# A file, its dialect, its text, and what it prints.
PROGRAMS = [
    (
        "project.dpr",
        "Delphi",
        "program P; {$R *.res}\nuses System.SysUtils, Windows; var f: text; s: string; n: integer;"
        " function Twice(x: integer): integer; begin Result := 2 * x end;\nbegin"
        " rewrite(f, 'a.txt'); writeln(f, StringOfChar('x', 300)); close(f);"
        " reset(input, 'a.txt'); readln(s); n := Twice(20000); Sleep(0);"
        " write(length(s), ' ', n, ' System.Math') end.",
        "300 40000 System.Math",
    ),
    ("declared.pas", "Delphi", "{$APPTYPE CONSOLE} begin write(sizeof(integer)) end.", "4"),
    ("usual.pas", "", "// {$APPTYPE CONSOLE}\nbegin write(sizeof(integer)) end.", "2"),
    (
        "undeclared.pas",
        "Delphi",
        "function F: integer; begin Result := 7 end; begin write(F) end.",
        "7",
    ),
    (
        "turbo.pas",
        "Turbo Pascal",
        "uses Crt; var i: byte; begin ClrScr; for i := 1 to 9 do begin write(i); i := 9 end end.",
        "1",
    ),
    (
        "visual.cpp",
        WINDOWS,
        '#include "StdAfx.h"\n#include <Windows.h>\n#include <cstdio>\n'
        "void main() { __int64 n = -1; char s[9]; int k;\n"
        '  sscanf("5000000000", "%I64d", &n); sscanf_s("ab 3", "%s %d", s, 9, &k);\n'
        '  std::printf("%I64d %s %d %%I64d %s", n + 1i64, s, k, "%I64d void main"); return; }',
        "5000000001 ab 3 %I64d %I64d void main",
    ),
    (
        "visual.c",
        WINDOWS,
        '#include <conio.h>\nvoid main() { char s[9]; printf("%s", itoa(-12, s, 10)); getch(); }',
        "-12",
    ),
    *(
        (
            file,
            WINDOWS,
            "#include <stdlib.h>\n#include <limits.h>\n#include <time.h>\n"
            "void main() { long a = 7; unsigned long int b; long long c; int d[2] = {0, 5}, i;\n"
            "  long double x = 1e-1L;\n"
            '  sscanf("-2 3 5000000000 -4", "%d %lu %lld %ld", &a, &b, &c, d);\n'
            "  for (i = 0; i < 99; i++) if (rand() > RAND_MAX || rand() * rand() < 0) return;\n"
            "  while (clock() < 30) {}\n"
            '  printf("%ld %lu %I64d %d %d %d long ", a, b, c, d[0], d[1], x > 0 && a < 0L);\n'
            '  printf("%d %ld %d %d", RAND_MAX, LONG_MAX, CLOCKS_PER_SEC, clock() < 900); }',
            "-2 3 5000000000 -4 5 1 long 32767 2147483647 1000 1",
        )
        for file in ("numbers.c", "numbers.cpp")
    ),
    (
        "conio.c",
        WINDOWS,
        '#include <conio.h>\nmain() { long a = 0; sscanf("-5", "%d", &a); printf("%d", a < 0); }',
        "1",
    ),
    (
        "overloads.cpp",
        WINDOWS,
        'int f(int) { return 1; } int f(long) { return 2; } void main() { printf("%d", f(0L)); }',
        "2",
    ),
    (
        "c89.c",
        "C89",
        "inline int one(void) { return 1; } int (*volatile f)(void) = one;\n"
        'int main() { printf("%d", f()); }',
        "1",
    ),
    (
        "objfpc.pas",
        "Object Pascal",
        "generic function Twice<T>(x: T): T; begin Result := 2 * x end;\n"
        "begin write(specialize Twice<integer>(20000)) end.",
        "40000",
    ),
    (
        "own_itoa.cpp",
        WINDOWS,
        "int itoa(int a) { return a; } char *strrev(char *s) { return s; } int time;\n"
        'int main() { printf("%I64d", 1LL << itoa(40)); }',
        str(2**40),
    ),
    (
        "names.cpp",
        WINDOWS,
        "#include <vector>\n#include <cmath>\nusing namespace std; int size, y1;\n"
        "int main() { auto v = vector<int>(3); size = v.size(); memset(&y1, 0, 4);\n"
        '  printf("size %d", size + y1); }',
        "size 3",
    ),
    (
        "comparator.cpp",
        "C++14",
        "#include <cstdio>\n#include <set>\n"
        "struct Less { bool operator()(int a, int b) { return a > b; } };\n"
        'int main() { std::set<int, Less> s{1, 2}; printf("%d", *s.begin()); }',
        "2",
    ),
    (
        "operators.cpp",
        "gcc 3",
        "int main() { int a[] = {1, 9}; a[0] >?= 2 + 3; a[1] <?= 7;\n"
        '  printf("%d %d %d %.1f", a[0], a[1], 4 <? 1 + 1, 1 >? 2.5); }',
        "5 7 2 2.5",
    ),
    (
        "old.cpp",
        "C++98",
        '#include <cstdio>\nint constexpr = 98;\nint main() { printf("%d", constexpr); }',
        "98",
    ),
    ("six.cpp", "Visual C++ 6", "#include <iostream.h>\nvoid main() { cout << 6; }", "6"),
    (
        "no_return.cpp",
        "",
        '#include <cstdio>\n\tint one() { puts("я"); } int main() { one(); printf("2"); }',
        "я\n2",
    ),
    ("implicit.c", "", 'main() { int *p = malloc(4); *p = 3; printf("%d", *p); }', "3"),
    ("spaces.c", "", 'int main() {\n\xa0 puts("a\xa0b"); }\r\n\x1a', "a\xa0b"),
    ("spaces.py", "", "if 1:\n\xa0\xa0print('a\xa0b',\xa0'''\xa0c''')\n\x1a", "a\xa0b \xa0c"),
    (
        "compact.java",
        "Java 25",
        "import module java.base;\nint n = 4;\nvoid main() { IO.println(List.of(n)); }",
        "[4]",
    ),
    (
        "Program.cs",
        "C# 10",
        'string? s = new A().S;\nConsole.Write(s.Count());\nclass A { public string S = "ab"; }',
        "2",
    ),
]


@pytest.mark.parametrize(("file", "dialect", "text", "out"), PROGRAMS, ids=[p[0] for p in PROGRAMS])
def test_a_program_means_what_it_did_on_its_own_judge(file, dialect, text, out, run, backend):
    need_compiler(file)
    write({file: text})
    assert run(file) == out
    assert build(find_program(file, None), backend).dialect == dialect
    assert Path(file).read_bytes() == text.encode()


@pytest.mark.parametrize(
    "start",
    [
        "// #include <conio.h>",
        "#ifdef AT_HOME\n#include <windows.h>\n#endif",
        "#ifndef _WIN32\n#endif\n__int64 n;",
        "void skip(char *line) { gets(line); }",
    ],
)
def test_a_program_that_may_be_portable_keeps_its_numbers(start):
    text = f"{start}\nint main() {{ long n = rand() + clock(); }}"
    sources = from_windows(Sources({"a.c": text}, "a.c", C.comments_and_strings))
    assert with_windows_numbers(sources, "") == sources


def test_a_delphi_project_with_units(run):
    need("fpc")
    write(
        {
            "ann/P.dpr": "program P; uses A in 'A.pas', B in 'lib\\B.pas'; begin Open; Show end.",
            "ann/A.pas": "unit A; interface procedure Open; implementation\n"
            "procedure Open; begin reset(input, 'n.txt') end; end.",
            "ann/lib/B.pas": "unit B; interface procedure Show; implementation\nuses Math;\n"
            "procedure Show; var n: integer; begin read(n); write(Max(n, 1)) end; end.",
            "ann/n.txt": "70000",
        }
    )
    assert run("ann") == "70000"


def test_a_go_module(run):
    need("go")
    main = 'package main\nimport ("fmt"; "ann/lib")\nfunc main() { fmt.Print(lib.N + k) }'
    write({"ann/go.mod": "module ann", "ann/_мой бот.go": main})
    write({"ann/k.go": "package main\nconst k = 2", "ann/lib/n.go": "package lib\nconst N = 40"})
    assert run("ann") == "42"


def test_a_no_break_space_in_windows_1251(run):
    need("fpc")
    write({"a.pas": "begin\n\xa0write(length('я\xa0')) end.".encode("cp1251")})
    assert run("a.pas") == "2"


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        (
            "a.pas",
            "begin\n var m := ReadInteger; Print(m) end.",
            r"PascalABC\.NET.*languages\.toml",
        ),
        ("a.py", "print 'hello'", "This is Python 2"),
        ("a.c", "#include <iostream>\nint main() {}", r"rename it to end in \.cpp"),
        ("a.pas", "var счёт: byte; begin end.", "isn't Latin"),
        ("a.cpp", "int main() { int с; }".encode("cp1251"), "isn't Latin"),
        ("ёж.cpp", "int a = b; // поле".encode("cp1251"), r"\.\nёж\.cpp:1:.*\n.*// поле"),
        # The errors are those of the dialect that got furthest, on their own lines.
        ("a.pas", "function F: byte; begin Result := 1 end;\n\nbegin x end.", r"\.\na\.pas\(3,"),
        ("a.cpp", '#include "stdafx.h"\n__int64 a;\nint b = c;', r"\.\na\.cpp:3:"),
    ],
)
def test_what_does_not_build_is_explained(file, text, words, run):
    need_compiler(file)
    write({file: text})
    with pytest.raises(BuildError, match=words):
        run(file)


@pytest.mark.parametrize(
    ("file", "text"), [("a.py", "print('print 1'"), ("a.pas", "begin write('println') x end.")]
)
def test_a_typing_error_is_not_blamed_on_a_dialect(file, text, run):
    need_compiler(file)
    write({file: text})
    with pytest.raises(BuildError, match="doesn't build: exit code 1"):
        run(file)


@pytest.mark.parametrize(
    ("file", "text", "hints"),
    [
        ("a.cpp", "\nint load(int) {}\nint main() {}", ["line 2: the function load can end"]),
        ("a.c", '#include <stdio.h>\nlong a; main() { scanf("%d%d", &a, &a); }', ["%d doesn't"]),
        ("a.pas", "var s: string; begin end.", ["only 255 characters"]),
        ("a.pas", "{$H+} var s: string; begin end.", []),
        ("a.dpr", "var s: string; n: integer; begin end.", []),
        ("a.py", "n = raw_input()", ["raw_input is from Python 2"]),
    ],
)
def test_hints(file, text, hints, backend):
    need_compiler(file)
    write({file: text})
    found = build(find_program(file, None), backend).hints
    assert all(words in str(hint) for words, hint in zip(hints, found, strict=True))


def test_a_hint_is_shown_with_a_crash_in_a_game():
    write({"ann.py": "n = raw_input()"})
    assert "raw_input is from Python 2" in arena("play", "xonix", "ann.py", "random").stdout


def test_play_says_which_dialect_it_built():
    need("fpc")
    write({"ann.dpr": "begin end."})
    assert "ann is built as Delphi." in arena("play", "xonix", "ann.dpr", "random").stderr


def test_online_judge_is_defined_only_on_request(backend):
    need("gcc")
    write({"a.c": "#ifndef ONLINE_JUDGE\n#error at home\n#endif\nint main() {}"})
    assert build(find_program("a.c", None), backend, online_judge=True).launch
    with pytest.raises(BuildError, match="at home"):
        build(find_program("a.c", None), backend)


def test_a_failed_build_is_cached(run, tmp_path, monkeypatch):
    counting = f'#!/bin/sh\necho >> {tmp_path}/calls\nexec {need("gcc")} "$@"\n'
    write({"tools/gcc": counting, "ann.c": "int main() { x; }"})
    monkeypatch.setenv("PATH", f"{tmp_path}/tools:{os.environ['PATH']}")
    calls = []
    for name in ("ann", "bob"):
        with pytest.raises(BuildError, match=rf"(?s){name} doesn't build.*ann\.c:1:"):
            run(f"{name}=ann.c")
        calls.append(Path("calls").read_text())
    assert calls[0] == calls[1]

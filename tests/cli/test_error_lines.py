"""Every crash is reported with its line, with no option."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.referees.players.fault_messages import public_fault
from arena.referees.programs.languages.error_lines import build_error_line, crash_line
from arena.referees.records.files import read_replay
from tests.support import arena, arena_json, need

# By file: its tool, its source with the line at fault marked, and words of the error.
CRASHES = {
    "index.c": (
        "gcc",
        "#include <stdio.h>\nint a[9];\nint main() {\n  a[getchar() * 10000000] = 1; //-\n"
        "  return a[1];\n}\n",
        "out of bounds",
    ),
    "throw.cpp": (
        "g++",
        "#include <vector>\nint main() {\n  return std::vector<int>(3).at(7); //-\n}\n",
        "_M_range_check",
    ),
    "file.pas": (
        "fpc",
        "var f: text;\nbegin\n  assign(f, 'none.txt');\n  reset(f); //-\nend.\n",
        "File not found",
    ),
    "deep.pas": (
        "fpc",
        "function f(n: longint): longint;\nbegin f := f(n + 1) + n end; //-\n"
        "begin writeln(f(1)) end.\n",
        "Stack overflow",
    ),
    "nil.dpr": (
        "fpc",
        "program p;\n{$APPTYPE CONSOLE}\nuses SysUtils;\nvar a: ^integer;\nbegin\n  a := nil;\n"
        "  a^ := 1; //-\nend.\n",
        "Access violation",
    ),
    "deep.py": ("python3", "import json\n\ndef f():\n    json.loads('//-')\nf()\n", "JSONDecode"),
    "Bot.java": (
        "javac",
        "public class Bot { public static void main(String[] a) {\n  a[5] = null; //-\n} }\n",
        "ArrayIndexOutOfBounds",
    ),
    "bot.cs": (
        "mcs",
        "class P { static void Main(string[] a) {\n  a[5] = null; //-\n} }\n",
        "IndexOutOfRange",
    ),
    "bot.js": ("node", "let a;\na.b(); //-\n", "TypeError"),
    "bot.rs": ("rustc", 'fn main() {\n  panic!("lost"); //-\n}\n', "lost"),
}
# It counts its turns, so only the whole game so far brings it to its crash.
LATE = """var a: array[1..3] of longint; turn, row: longint; s: string;
begin
  turn := 0;
  while true do begin
    for row := 1 to 15 do readln(s);
    inc(turn);
    if turn = 4 then a[turn * 100000000] := 1;
    writeln('R'); flush(output);
  end;
end.
"""


def written(name, source):
    Path(name).write_text(source)
    return name


@pytest.mark.parametrize("name", CRASHES)
def test_a_game_gives_the_line_of_a_crash(name):
    tool, source, error = CRASHES[name]
    need(tool)
    played = arena_json("play", "xonix", written(name, source), "random", "--time", 20)
    fault = read_replay(Path(played["replay"])).faults[0]
    at = fault.error_line
    assert (at.file, at.line) == (name, source[: source.index("//-")].count("\n") + 1)
    assert "//-" in at.code
    assert error in at.error
    assert f"{name}, line {at.line}" in played["players"][0]["detail"]
    assert "--debug" not in played["players"][0]["detail"]
    assert public_fault(fault).error_line is None


def test_every_command_that_reports_a_crash_gives_its_line():
    need("fpc")
    late, early = written("late.pas", LATE), written("file.pas", CRASHES["file.pas"][1])
    arena("league", "new", "spring", "xonix", late, "random", "--rounds", 1, "--run")
    reports = [
        arena("play", "xonix", late, "random"),
        arena("rerun", "last", late, code=1),
        arena("check", "xonix", late, code=1),
        arena("replay", "spring:1", "--plain"),
    ]
    assert all("late.pas, line 7" in each.stdout for each in reports)
    reports = [
        arena("ask", "xonix", early, "last@0", code=1),
        arena("judge", "fatalism", early, code=1),
        arena("stress", "fatalism", early, code=1),
    ]
    for each in reports:
        assert "file.pas, line 4" in each.stdout
        assert "Runtime error 2 means: file not found" in " ".join(each.stdout.split())


def test_a_bad_word_in_output_txt_is_not_blamed_on_stdout():
    bot = written("word.py", "open('output.txt', 'w').write('hello')\n")
    detail = arena_json("play", "flood", bot, "random")["players"][0]["detail"]
    assert "It wrote 'hello' to output.txt" in detail
    assert "stdout is for moves" not in detail


@pytest.mark.parametrize("name", ["bot.py", "bot.cpp", "bot.pas"])
def test_an_empty_source_is_called_empty(name):
    said = arena("play", "flood", written(name, "\ufeff \r\n"), "random", code=2).stderr
    assert f"{name} is empty" in said


@pytest.mark.parametrize(
    ("name", "source", "line", "error"),
    [
        ("a.py", "x = 1\nif (\n", 2, "SyntaxError"),
        ("a.cpp", "int main() {\n  return y;\n}\n", 2, "'y' was not declared"),
        ("a.pas", "begin\n\n  y := 1\nend.\n", 3, "Identifier not found"),
    ],
)
def test_a_compilers_words_give_the_line(name, source, line, error):
    need("fpc"), need("g++")
    said = arena_json("check", "flood", written(name, source), code=1)["checks"][0]["detail"]
    at = build_error_line(said, [name], lambda name: source.encode())
    assert at.line == line
    assert error in at.error


PIECES = ["a.py", "b(.c", '", line ', ":", "(", "7", "99999999999", "line 0 of ", "\n", "panic: "]


@given(st.lists(st.sampled_from([*PIECES, "Traceback (most recent call last):"])).map("".join))
def test_a_line_that_is_found_is_in_the_program(log):
    for find in (crash_line, build_error_line):
        at = find(log, ["a.py", "b(.c"], lambda name: b"one\ntwo")
        assert at is None or (at.line, at.code) in [(1, "one"), (2, "two")]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("max.pas", "var a, b: integer;\nbegin\n  read(a, b);\n  writeln(max(a, b))\nend.\n"),
        ("uses.pas", "program p;\n{$H+}\nuses sysutils;\nbegin writeln(min(1, 2)) end.\n"),
        ("named.pas", "{$mode delphi}\nprogram p;\nbegin writeln(power(1, 2):0:0) end.\n"),
        ("int.cpp", "#include <iostream>\nconst n = 5;\nint main() { __int64 x = n; }\n"),
    ],
)
def test_what_a_schools_compiler_takes_builds(name, source):
    need("fpc"), need("g++")
    assert arena_json("check", "flood", written(name, source), code=1)["checks"][0]["passed"]


@pytest.mark.parametrize(
    ("name", "source", "called"),
    [
        ("a.pas", "var a, b: integer;\nbegin\n  (a, b) := (b, a)\nend.\n", "PascalABC.NET"),
        ("a.pas", "var b: integer;\nbegin\n  print(b)\nend.\n", "PascalABC.NET"),
        ("a.pas", "procedure print(a: byte); begin end;\nbegin print(y) end.\n", ""),
        ("a.cs", "using Missing.Library;\nnamespace N { public class T { } }\n", ""),
    ],
)
def test_a_source_that_does_not_build_is_called_what_it_is(name, source, called):
    need("fpc"), need("mcs")
    said = arena("play", "flood", written(name, source), "random", code=2).stderr
    assert f"This is {called}" in said if called else "This is" not in said

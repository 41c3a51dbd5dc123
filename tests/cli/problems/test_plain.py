"""A plain folder of tests, with its own checker, model solution and generator."""

import csv
import io
import os
import zipfile
from pathlib import Path

import pytest

from tests.cli.problems.packages import ADD, UNHURRIED, column, judged, write, zipped
from tests.support import arena, arena_json, need, need_sandbox

SUM = {"1.in": "1 2\n", "1.out": "3\n"}


def test_tests_are_found_at_any_depth_and_however_they_were_saved():
    tests = {
        "tests/01": "1 2\r\n",
        "tests/01.a": "3\r\n",
        "tests/secret/10.in": "2 2\r\n".encode("utf-16"),
        "tests/secret/10.ans": "4".encode("utf-16"),
        "tests/secret/9.IN": "5 5\n".encode("utf-8-sig"),
        "tests/secret/9.out.txt": "10",
    }
    strict = "text = open(0, 'rb').read(); assert b'\\r' not in text\n"
    programs = {
        "right.py": strict + "print(sum(map(int, text.split())))",
        "files.py": "print(sum(map(int, open('INPUT.TXT').read().split())),"
        " file=open('output.txt', 'w'))",
        "three.py": "print(3)",
    }
    found = judged(zipped(write("sum", tests)), programs, *UNHURRIED, "-j", 3)
    assert column(found, "verdict") == {
        "right": "accepted",
        "files": "accepted",
        "three": "wrong-answer",
    }
    assert [test["name"] for test in found["three"]["tests"]] == ["01", "secret/9", "secret/10"]
    assert found["three"]["detail"] == "Word 1 is '3', and should be '10'."


def test_a_puzzles_tests_are_found_in_subfolders_too():
    write("tests", {"1.in": "1 1 1\n.\n1 1 U\n", "secret/2.in": "2 1 1\n..\n1 1 R\n"})
    write(".", {"p.py": "print(1)"})
    done = arena("judge", "fatalism", "p.py", "--tests", "tests", code=1)
    assert "The first failure is on secret/2." in done.stdout


def test_tests_alone_make_a_problem():
    found = judged("aplusb", {"a.py": ADD}, "--tests", write("tests", SUM), code=0)
    assert column(found, "verdict") == {"a": "accepted"}


@pytest.mark.parametrize(
    ("name", "tests", "files", "meant"),
    [
        ("fatalizm", "t", {}, "fatalism"),
        ("pairs", "t", {"pair/check.py": ""}, "pair"),
        ("sum", "t", {"t/checker.cpp": ""}, "t"),
        ("sum", "p/tests", {"p/problem.toml": ""}, "p"),
        ("sum", "k/data/secret", {"k/problem.yaml": ""}, "k"),
    ],
)
def test_words_are_not_compared_where_other_rules_were_meant(name, tests, files, meant):
    write(".", files | {"a.py": ADD})
    done = arena("judge", name, "a.py", "--tests", write(tests, SUM), code=2)
    assert f"Did you mean {meant}?" in done.stderr


def test_a_missing_compiler_is_no_verdict_and_stops_nobody_else(monkeypatch):
    language = 'name = "Rare"\nsuffixes = [".rare"]\ncompile = "no-such-compiler {main} {binary}"'
    write(".", {"languages.toml": f"[[language]]\n{language}"})
    monkeypatch.setenv("ARENA_LANGUAGES", os.path.abspath("languages.toml"))
    found = judged(write("sum", SUM), {"a.py": ADD, "b.rare": "add"}, *UNHURRIED, code=2)
    assert column(found, "verdict") == {"a": "accepted", "b": "not-judged"}
    assert "no-such-compiler" in found["b"]["detail"]


def test_a_flaw_in_the_source_is_not_offered_for_an_unclosed_file():
    need("fpc")
    adds = "var a, b: integer; g: text; begin read(a, b); assign(g, 'output.txt'); rewrite(g);"
    adds += " a := a + b; write(g, a); {} end."
    programs = {"open.pas": adds.format(""), "closed.pas": adds.format("close(g)")}
    found = judged(write("sum", {"1.in": "20000 20000", "1.out": "40000"}), programs, *UNHURRIED)
    assert "close" in found["open"]["detail"] and not found["open"]["hints"]
    assert "32,767" in found["closed"]["hints"][0]


def test_named_files_and_a_tolerance():
    settings = 'input = "half.in"\noutput = "half.out"\ntolerance = 1e-3\ntime = 30\n'
    write("half", {"problem.toml": settings, "1.in": "1", "1.out": "0.5"})
    half = "print(int(open('HALF.IN').read()) / 2 + {}, file=open('half.out', 'w'))"
    programs = {"near.py": half.format(1e-4), "far.py": half.format(0.1), "loud.py": "print(0.5)"}
    found = judged("half", programs)
    assert [each["verdict"] for each in found.values()] == ["accepted", *["wrong-answer"] * 2]
    assert "wrote no half.out" in found["loud"]["detail"]


def test_a_new_problem_works_in_every_way():
    arena("new", "problem", "pair")
    assert "exists already" in arena("new", "problem", "pair", code=2).stderr
    (model,) = arena_json("judge", "pair", "--verify", *UNHURRIED)["solutions"]
    assert (model["expected"], model["as_expected"], len(model["tests"])) == ("accepted", True, 3)
    halves = "n = int(input()); print(n // 2, {})"
    programs = {"right.py": halves.format("n - n // 2"), "even.py": halves.format("n // 2")}
    found = judged("pair", programs, *UNHURRIED)
    assert column(found, "detail") == {"right": "", "even": "The checker says: The sum is not 7."}

    search = ("stress", "pair", "--seed", 1, *UNHURRIED)
    failure = arena_json(*search, "even.py", code=1)
    assert int(failure["input"]) % 2 and Path(failure["saved"]).read_text() == failure["input"]
    assert failure["expected"] == f"1 {int(failure['input']) - 1}"
    assert arena_json(*search, "right.py", "--runs", 3)["verdict"] is None
    arena("judge", "pair", "--export", "out")
    assert Path("out/3.out").read_text() == "1 999999999\n"


@pytest.mark.parametrize(
    ("checker", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os.abort()", "SIGABRT"),
        ("import sys; print('bad test', file=sys.stderr); sys.exit(3)", "bad test"),
        ("import time; time.sleep(600)", "ran past its 1 s"),
        ("def (", "doesn't build"),
    ],
)
def test_a_checkers_failure_is_never_a_verdict(checker, words):
    write("sum", SUM | {"check.py": checker, "problem.toml": "checker_time = 1"})
    write(".", {"a.py": ADD})
    done = arena("judge", "sum", "a.py", "--json", *UNHURRIED, code=3)
    assert words in done.stderr and "check.py" in done.stderr and not done.stdout


def test_the_checker_and_the_solution_are_confined_by_default():
    need_sandbox()
    sees = f"import os; sees = os.path.exists({os.path.abspath('sum/problem.toml')!r})\n"
    write("sum", SUM | {"problem.toml": "", "check.py": sees + "exit(sees)"})
    programs = {"a.py": sees + "exit(sees)"}
    assert judged("sum", programs, *UNHURRIED, code=0)["a"]["verdict"] == "accepted"
    assert judged("sum", programs, *UNHURRIED, "--no-sandbox")["a"]["verdict"] == "crash"


def test_points_in_the_class_table_and_its_csv():
    checker = "import sys; print('points', open(sys.argv[2]).read(), file=sys.stderr); exit(7)"
    write("sum", SUM | {"2.in": "", "2.out": "2", "checker.py": checker})
    write(".", {"=1+1.py": "print(2.5)", "Иван.py": "print(4)", "notes.sb3": "x"})
    command = ("judge", "sum", "=1+1.py", "Иван.py", "notes.sb3", *UNHURRIED)
    done = arena(*command, "--csv", code=1)
    rows = list(csv.DictReader(io.StringIO(done.stdout.removeprefix("\ufeff"))))
    assert [(row["name"], row["verdict"], row["points"]) for row in rows] == [
        ("Иван", "accepted", "8"),
        ("'=1+1", "partial", "5"),
        ("notes", "build-error", ""),
    ]
    assert "Points" in done.stderr


POINTS = "import sys; said = open(sys.argv[2]).read().strip()\n"
POINTS += "if said != 'ok': print('points', float(said), file=sys.stderr); exit(7)"


@pytest.mark.parametrize(
    ("files", "verdict_for_1"),
    [
        ({"1.out": "1"}, "accepted"),
        ({"1.out": "ok"}, "partial"),
        ({"1.out": "no output", "solution.py": "print(1)"}, "accepted"),
        ({}, "partial"),
    ],
)
def test_points_are_full_only_if_the_jury_gets_no_more(files, verdict_for_1):
    write("p", {"1.in": "", "checker.py": POINTS} | files)
    outputs = {"ok": "accepted", "1": verdict_for_1, "0.01": "partial", "0": "wrong-answer"}
    found = judged("p", {f"{said}.py": f"print({said!r})" for said in outputs}, *UNHURRIED)
    assert column(found, "verdict") == outputs
    assert found["0.01"]["points"] == 0.01


def test_an_interactors_points_are_held_against_the_model_solutions():
    interactor = "import sys; print('points', input(), file=sys.stderr); exit(7)"
    write("p", {"1.in": "", "interactor.py": interactor, "solution.py": "print(5)"})
    found = judged("p", {"five.py": "print(5)", "two.py": "print(2)"}, *UNHURRIED)
    assert column(found, "verdict") == {"five": "accepted", "two": "partial"}


def test_an_outright_acceptance_ranks_above_any_points():
    write("p", {"1.in": "", "1.out": "ok", "checker.py": POINTS})
    write(".", {"half.py": "print(0.5)", "whole.py": "print('ok')"})
    table = arena("judge", "p", "half.py", "whole.py", "--csv", *UNHURRIED, code=1).stdout
    assert [row[0] for row in csv.reader(io.StringIO(table))][1:] == ["whole", "half"]


def test_a_large_initialised_array_builds_and_is_judged():
    need("g++")
    source = """
    #include <cstdio>
    int dp[5000][5000] = {-1};
    int main() { int n; scanf("%d", &n); dp[n][n] = 3; printf("%d", dp[1][1]); }
    """
    found = judged(write("sum", SUM), {"big.cpp": source}, *UNHURRIED, code=0)
    assert found["big"]["verdict"] == "accepted"


def test_a_test_larger_than_any_buffer_passes_through():
    text = b"0123456 89\n" * 300_000
    write("echo", {"1.in": text, "1.out": text})
    copy = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read(){})"
    programs = {"whole.py": copy.format(""), "cut.py": copy.format("[:-3]"), "deaf.py": "pass"}
    found = judged("echo", programs, *UNHURRIED)
    assert [each["verdict"] for each in found.values()] == ["accepted", *["wrong-answer"] * 2]
    assert "after word 599,999" in found["cut"]["detail"]


def test_online_judge_is_defined_and_a_flaw_is_named():
    need("gcc")
    need("fpc")
    programs = {
        "online.c": '#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs("3");\n#endif\n}',
        "unclosed.pas": "var f: text; begin assign(f, 'output.txt'); rewrite(f); write(f, 3) end.",
        "deep.c": "int f(int n) { volatile char a[999]; a[0] = n; return f(n + 1) + a[0]; }\n"
        "int main() { return f(0); }",
        "project.dpr": "function f: integer; begin Result := 3 end; begin write(f) end.",
    }
    found = judged(write("sum", SUM), programs, *UNHURRIED, "--memory", 64)
    assert found["online"]["verdict"] == found["project"]["verdict"] == "accepted"
    assert found["project"]["dialect"] == "Delphi"
    assert "left output.txt empty" in found["unclosed"]["detail"]
    assert "close" in found["unclosed"]["detail"]
    assert found["deep"]["verdict"] == "crash" and "stack overflow" in found["deep"]["detail"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"readme": ""}, "has no tests"),
        ({"1.in": ""}, "Test 1 has no answer"),
        (SUM | {"problem.toml": "tmie = 1"}, "Did you mean time?"),
        (SUM | {"problem.toml": 'checker = "../a.py"'}, "leads out of the problem's folder"),
        (SUM | {"problem.toml": 'input = "../in"'}, "input must be a file's name"),
        (SUM | {"check.exe": "MZ"}, "check.exe is in a language that arena lacks"),
        (SUM | {"check.py": "", "checker.c": ""}, "Choose in problem.toml"),
        ({"a/problem.toml": "", "b/1.in": ""}, "holds other problems"),
    ],
)
def test_a_wrong_folder_is_exit_code_2(files, message):
    write(".", {"a.py": ADD})
    assert message in arena("judge", write("sum", files), "a.py", code=2).stderr


def test_nothing_outside_the_problem_is_read_or_written():
    write(".", {"a.py": ADD, "private": "1 2"})
    Path(write("sum", SUM), "2.in").symlink_to("../private")
    assert "leads out" in arena("judge", "sum", "a.py", code=2).stderr
    with zipfile.ZipFile("bad.zip", "w") as archive:
        archive.writestr("../1.in", "")
    assert "path that leaves it" in arena("judge", "bad.zip", "a.py", code=2).stderr


@pytest.mark.parametrize("name", ["problem.toml", "check.py", "1.ans", "more"])
def test_a_link_out_is_refused_only_if_it_would_be_read(name):
    write(".", {"a.py": ADD, "private": "", "statement.pdf": ""})
    Path(write("sum", SUM), "statement.pdf").symlink_to("../statement.pdf")
    arena("judge", "sum", "a.py", *UNHURRIED)
    Path("sum", name).symlink_to(".." if name == "more" else "../private")
    assert name in arena("judge", "sum", "a.py", code=2).stderr


def test_an_answer_in_another_encoding_is_shown_and_explained():
    write("yes", {"1.in": "1\n", "1.out": "Да\n".encode()})
    write(".", {"old.py": "open(1, 'wb').write(b'\\xc4\\xe0')"})
    report = arena("judge", "yes", "old.py", *UNHURRIED, code=1).stdout
    assert "Word 1 is 'Да', but in another encoding than the answer." in report
    assert "\ufffd" not in report


def test_a_windows_1251_solution_is_quoted_readably_and_its_tests_keep_their_bytes():
    need("gcc")
    tests = {"1.in": "я\r\n", "1.out": "Ошибок нет\r\n", "2.in": "ю\r\n", "2.out": "Всё верно"}
    write("old", {name: text.encode("cp1251") for name, text in tests.items()})
    source = "#include <stdio.h>\nint main() { int right = getchar() == 255 && getchar() == 10;"
    source += ' puts(right ? "Ошибок нет" : "Всё пропало"); }'
    write(".", {"old.c": source.encode("cp1251")})
    report = arena("judge", "old", "old.c", *UNHURRIED, code=1).stdout
    assert (
        "1 of 2 tests passed" in report and "Word 2 is 'пропало', and should be 'верно'" in report
    )
    assert "Expected: Всё верно\nGot: Всё пропало" in report

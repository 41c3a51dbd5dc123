"""`judge` and `stress`, on real solutions."""

import io
import shlex
import shutil
from pathlib import Path

import pytest
from rich.console import Console

from arena.referees.judge.results import JudgedTest, Judgement
from arena.referees.puzzles.catalog import PUZZLES
from arena.views.judge.report import class_table
from tests.referees.puzzles.solutions import fatalism, riding_hood
from tests.support import arena, arena_json, need, need_sandbox

SOLUTIONS = Path(fatalism.__file__).parent
MAZE = "4 3 2\n....\n....\n.X..\n1 2 R\n3 1 D\n"
UNHURRIED = ("--time", 30)  # so that a verdict doesn't depend on this machine's speed


def mistaken(module, mistake):
    return f"{mistake}=python3 {shlex.quote(module.__file__)} {mistake}"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(files)


def verdicts(document):
    return {solution["name"]: solution["verdict"] for solution in document["solutions"]}


def judged(programs, *options, code=1):
    """The verdicts on one test, whose answer is 4."""
    write({"tests/1.in": MAZE})
    arguments = ("judge", "fatalism", *write(programs), "--tests", "tests", *options)
    return verdicts(arena_json(*arguments, code=code))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    for name in PUZZLES:
        arena("judge", name, "--export", folder / name)
    return folder


def some(folder, *patterns):
    Path("some").mkdir()
    for pattern in patterns:
        for path in folder.glob(pattern):
            shutil.copy(path, "some")
    return "some"


def test_a_correct_solution_passes_every_test():
    done = arena("judge", "fatalism", fatalism.__file__, *UNHURRIED)
    lines = [line.split() for line in done.stdout.splitlines() if line[:2].isdigit()]
    assert len(lines) == len(list(PUZZLES["fatalism"].tests()))
    assert all(line[1] == "accepted" and line[3] in ("ms", "s") for line in lines)
    assert " MB" in done.stdout.split("parade")[1]


@pytest.mark.parametrize(
    ("file", "tool"),
    [("hood_queue.cpp", "g++"), ("HoodTable.java", "javac"), ("hood_bitset.py", "python3")],
)
def test_ordinary_contest_solutions_are_accepted(file, tool):
    need(tool)
    document = arena_json("judge", "riding-hood", SOLUTIONS / file, *UNHURRIED)
    assert set(verdicts(document).values()) == {"accepted"}


def test_each_wrong_fatalism_is_rejected_by_the_small_tests(exported):
    wrong = [mistaken(fatalism, mistake) for mistake in fatalism.MISTAKES]
    options = (*UNHURRIED, "--tests", some(exported / "fatalism", "0[5-9]*", "1[048]*", "2[0-3]*"))
    document = arena_json("judge", "fatalism", *wrong, *options, code=1)
    assert verdicts(document) == dict.fromkeys(fatalism.MISTAKES, "wrong-answer")


def test_each_wrong_riding_hood_is_rejected_by_the_first_ten_tests(exported):
    wrong = [mistaken(riding_hood, mistake) for mistake in riding_hood.MISTAKES]
    options = (*UNHURRIED, "--tests", some(exported / "riding-hood", "0*", "10*"))
    document = arena_json("judge", "riding-hood", riding_hood.__file__, *wrong, *options, code=1)
    expected = dict.fromkeys(riding_hood.MISTAKES, "wrong-answer")
    assert verdicts(document) == {"riding_hood": "accepted", **expected}


def test_the_plain_search_is_too_slow(exported):
    folder = some(exported / "riding-hood", "*largest-wait*")
    done = arena("judge", "riding-hood", riding_hood.__file__, "--tests", folder, code=1)
    assert "timeout: It ran past its 1 s." in done.stdout
    assert "more lines]" in done.stdout and len(done.stdout) < 4000


@pytest.mark.parametrize("options", [["--no-sandbox"], []])
def test_stdin_and_files_in_either_case(options):
    if not options:
        need_sandbox()
    check = f"assert text == {MAZE.encode()!r}\n"
    programs = {
        "stream.py": f"text = open(0, 'rb').read()\n{check}print(' \\r\\n 4', end='')",
        "upper.py": f"text = open('INPUT.TXT', 'rb').read()\n{check}"
        "open('OUTPUT.TXT', 'w').write('4')",
        "lower.py": f"text = open('input.txt', 'rb').read()\n{check}print('log')\n"
        "open('output.txt', 'w', encoding='utf-8-sig').write('4\\r\\n')",
    }
    write({"tests/2.in": MAZE.lower().replace("\n", " \r\n").encode("utf-16")})
    assert set(judged(programs, *options, code=0).values()) == {"accepted"}


def test_only_the_one_number_is_an_answer():
    outputs = ["''", "'nan'", "'4 4'", "'answer: 4'", "'4.0'", "'44'", "'4' + ' ' * 2**21 + 'x'"]
    programs = {f"p{number}.py": f"print({text})" for number, text in enumerate(outputs)}
    assert set(judged(programs).values()) == {"wrong-answer"}


def test_faults_are_verdicts_and_stop_nobody_else():
    need("gcc")
    programs = {
        "broken.c": "int main( {",
        "failing.py": "print(4); exit(1)",
        "hog.py": "import time; hoard = b'x' * 200 * 2**20; time.sleep(60)",
        "right.py": "print(4)",
    }
    assert judged(programs, "--memory", 64, *UNHURRIED) == {
        "broken": "build-error",
        "failing": "crash",
        "hog": "memory",
        "right": "accepted",
    }
    table = arena("judge", "fatalism", "broken.c", "right.py", "--tests", "tests", code=1).stdout
    assert table.index("right     accepted") < table.index("broken    build-error")
    assert "1/1" in table and "broken.c:1" in table


def test_the_class_table_numbers_the_failed_tests_within_80_columns():
    verdicts = ["wrong-answer", "accepted", *["wrong-answer"] * 3, "timeout", *["accepted"] * 33]
    results = [JudgedTest(None, verdict, "", "", "", 0.5, 20) for verdict in verdicts]
    screen = Console(width=80, file=io.StringIO())
    screen.print(class_table([Judgement("alice", results)]))
    _, row = screen.file.getvalue().splitlines()
    assert row.split()[:3] == ["alice", "wrong-answer", "34/39"]
    assert row.rstrip().endswith("  W1 W3-5 T6")


def test_a_solution_cannot_import_a_classmates():
    programs = {"alice.py": "print(4)", "bob.py": "import alice"}
    assert judged(programs) == {"alice": "accepted", "bob": "crash"}


@pytest.mark.parametrize("source", ["0", "'INPUT.TXT'"])
def test_the_start_up_allowance_ends_at_the_first_read(source):
    need_sandbox()  # whose scratch folder is sure to keep access times
    read, nap = f"open({source}).read();", "import time; time.sleep(1);"
    programs = {"loads.py": f"{nap}{read}print(4)", "dawdles.py": f"{read}{nap}print(4)"}
    found = judged(programs, "--time", 0.3, "--startup", 30, "--sandbox")
    assert found == {"loads": "accepted", "dawdles": "timeout"}


def test_the_time_is_the_limit_plus_the_start_up_allowance():
    nap = {"nap.py": "import time; time.sleep(0.4); print(4)"}
    assert judged(nap, "--time", 0.1, "--startup", 0) == {"nap": "timeout"}
    assert judged(nap, "--time", "off", "--startup", 0, code=0) == {"nap": "accepted"}
    done = arena("judge", "fatalism", "nap.py", "--tests", "tests", "--time", 0.1, "--startup", 30)
    assert "needed the start-up allowance on 1 test" in done.stdout


@pytest.mark.parametrize("tool", ["python3", "gcc"])
def test_work_before_the_first_read_is_charged(tool):
    need(tool)
    programs = {
        "python3": {
            "p.py": "import time\nwhile time.process_time() < 1.8: pass\ninput(); print(4)"
        },
        "gcc": {
            "p.c": "#include <stdio.h>\n#include <time.h>\n"
            'int main() { while (clock() < 1.8 * CLOCKS_PER_SEC); getchar(); puts("4"); }'
        },
    }
    assert judged(programs[tool]) == {"p": "timeout"}


def test_a_runtimes_own_start_is_not_charged(monkeypatch):
    need("sh")
    language = 'name = "Slow"\nsuffixes = [".slow"]\nrun = "sh -c \'sleep 1.2; . ./$0\' {main}"'
    write({"languages.toml": f"[[language]]\n{language}"})
    monkeypatch.setenv("ARENA_LANGUAGES", str(Path("languages.toml").resolve()))
    programs = {"quick.slow": "echo 4", "late.slow": "sleep 1.5; echo 4"}
    assert judged(programs) == {"quick": "accepted", "late": "timeout"}
    assert judged({"quick.slow": "echo 4"}, "--startup", 0) == {"quick": "timeout"}


def test_a_timeout_on_the_wall_clock_is_confirmed(monkeypatch):
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    mark = str(Path("ran").resolve())
    held_up_once = (
        f"import os, time\nif not os.path.exists({mark!r}): os.mkdir({mark!r}); time.sleep(60)"
    )
    programs = {"once.py": f"{held_up_once}\nprint(4)", "always.py": "while True: pass"}
    assert judged(programs, "--no-sandbox", "-j", 2) == {"once": "accepted", "always": "timeout"}


def test_a_puzzles_solution_is_confined_by_default():
    need_sandbox()
    write({"private": ""})
    peeks = {"p.py": f"import os; print(4 + os.path.exists({str(Path('private').resolve())!r}))"}
    assert judged(peeks, *UNHURRIED, code=0) == {"p": "accepted"}
    assert judged(peeks, *UNHURRIED, "--no-sandbox") == {"p": "wrong-answer"}


def test_with_no_sandbox_a_class_is_refused_and_ones_own_solution_runs(monkeypatch):
    monkeypatch.setenv("ARENA_PORTABLE", "1")
    programs = dict.fromkeys(
        ["a.py", "b.py"], f"open({str(Path('ran').resolve())!r}, 'w'); print(4)"
    )
    done = arena("judge", "fatalism", *write(programs), code=2)
    assert "--no-sandbox" in done.stderr and not Path("ran").exists()
    assert judged({"a.py": programs["a.py"]}, *UNHURRIED, code=0) == {"a": "accepted"}
    assert set(judged(programs, *UNHURRIED, "--no-sandbox", code=0).values()) == {"accepted"}


def test_notes_and_by_products_are_no_students():
    notes = {"readme.txt": "print(4) is the idea", "marks.xlsx": "x", "Thumbs.db": "", "ann.o": "x"}
    work = {"ann.py": "print(4)", "bob.txt": "print(4)", "eve.docx": "x"}
    expected = {"ann": "accepted", "bob": "build-error", "eve": "build-error"}
    assert judged(notes | work, *UNHURRIED) == expected
    done = arena("judge", "fatalism", "ann.py", "readme.txt", "--tests", "tests", *UNHURRIED)
    assert "nobody's solution: readme.txt" in done.stderr
    assert "None of these" in arena("judge", "fatalism", "readme.txt", "ann.o", code=2).stderr


def test_debug_finds_the_line_and_allows_for_its_own_cost():
    need("gcc")
    write({"tests/1.in": MAZE, "over.c": "int a[4];\nint main(int n) { return a[n + 3]; }\n"})
    done = arena("judge", "fatalism", "over.c", "--tests", "tests", "--debug", code=1)
    assert "over.c:2" in done.stdout and "100 s for a native build" in done.stdout


def test_the_first_failure_is_shown_as_text():
    write({"tests/10.in": "1 1 1\n.\n1 1 U", "tests/9.in": MAZE, "p.py": r"print('\x1b[2J[red]')"})
    done = arena("judge", "fatalism", "p.py", "--tests", "tests", code=1)
    assert "The first failure is on 9." in done.stdout
    assert f"Input:\n{MAZE}Expected: 4\nGot: \\x1b[2J[red]\n" in done.stdout


def test_a_folders_answers():
    files = {f"tests/{name}": MAZE for name in ("a.in", "b.IN", "c.in.txt", "d.in", "e.in")}
    answers = {"tests/a.out": "4\r\n".encode("utf-16"), "tests/b.ans": " 4", "tests/d.out": "5"}
    litter = {"tests/e.out": "", "tests/._a.in": b"\0\5", "tests/lone.ans": "1", "tests/notes": ""}
    write(files | answers | litter | {"p.py": "print(4)"})
    done = arena("judge", "fatalism", "p.py", "--tests", "tests", code=1)
    assert "4 of 5 tests passed" in done.stdout
    assert "The test may be wrong: tests/d.out says 5, but the solver gets 4." in done.stdout
    for words in ("d.out says 5", "e.out is empty", "there is no lone.in"):
        assert words in done.stderr


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, ["--tests", "t"], "Can't read the folder t"),
        ({"t/readme": ""}, ["--tests", "t"], "t has no tests"),
        ({"t/1.in": "4 3 2\n..."}, ["--tests", "t"], "t/1.in, line 2: row 1 is too short"),
        ({"t/1.in": MAZE, "t/1.out": "nan"}, ["--tests", "t"], "t/1.out should hold one whole"),
        ({"t": ""}, ["--export", "t"], "Can't write t"),
        ({}, ["--startup", "nan"], "startup must be"),
        ({}, ["--memory", "0"], "memory must be"),
        ({}, ["missing.py"], "missing.py"),
    ],
)
def test_wrong_input_is_exit_code_2(files, options, message):
    write(files | {"p.py": "print(4)"})
    done = arena("judge", "fatalism", "p.py", *options, "--json", code=2)
    assert message in done.stderr and not done.stdout


def test_export_can_be_repeated_and_replaces_nothing():
    write({"mine/02-one-row.in": MAZE})
    assert "02-one-row.in exists" in arena("judge", "fatalism", "--export", "mine", code=2).stderr
    assert [path.read_text() for path in Path("mine").iterdir()] == [MAZE]
    for _ in range(2):
        arena("judge", "fatalism", "--export", "new")
    assert Path("new/02-one-row.in").read_text() == "5 1 1\n.....\n1 1 R\n"
    assert Path("new/02-one-row.out").read_text() == "5\n"


@pytest.mark.parametrize(
    ("name", "module", "mistake"),
    [
        ("fatalism", fatalism, "hits-one-by-one"),
        ("riding-hood", riding_hood, "he-vanishes-at-the-end"),
    ],
)
def test_stress_finds_shrinks_and_saves(name, module, mistake):
    found = arena_json("stress", name, mistaken(module, mistake), "--seed", 0, code=1)
    assert found["expected"] == str(module.answer(found["input"]))
    assert found["got"] == str(module.answer(found["input"], mistake)) != found["expected"]
    case, _ = PUZZLES[name].read(Path(found["saved"]).read_text(), "saved")
    assert PUZZLES[name].write(case) == found["input"] and PUZZLES[name].is_fair(case)
    assert len(case.grid) * len(case.grid[0]) <= 30 and len(case[-1]) <= 3


def test_stress_shrinks_a_crash_to_the_smallest_input_and_repeats_by_seed():
    write({"p.py": "1 / 0"})
    first = arena("stress", "fatalism", "p.py", code=1)
    assert "Input:\n1 1 1\n.\n" in first.stdout and "ZeroDivisionError" in first.stdout
    seed = first.stderr.split("--seed ")[1].split(".")[0]
    assert arena("stress", "fatalism", "p.py", "--seed", seed, code=1).stdout == first.stdout


def test_stress_finds_nothing_in_a_correct_solution():
    found = arena_json("stress", "riding-hood", riding_hood.__file__, "--runs", 30, "--seed", 1)
    assert found == dict.fromkeys(["input", "expected", "got", "verdict", "saved"])
    assert not list(Path().iterdir())


def test_stress_needs_a_solution_that_builds():
    need("gcc")
    assert "p.c:1" in arena("stress", "fatalism", *write({"p.c": "int main( {"}), code=2).stderr

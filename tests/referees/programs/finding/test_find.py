import os
import shutil
import sys
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.referees.programs.finding.find import distinct_names, find_program
from arena.referees.programs.house_bots import bundled_bots
from tests.referees.programs.samples import write


def find(spec):
    return find_program(spec, "xonix")


def test_a_bare_name_is_looked_for_here_then_in_bots_then_among_the_bundled(tmp_path):
    assert find("greedy").spec == "greedy"
    write({"bots/greedy/main.py": ""})
    assert find("greedy").spec == str(tmp_path / "bots/greedy")
    write({"greedy.cpp": "", "greedy.txt": ""})
    assert find("greedy").spec == str(tmp_path / "greedy.cpp")


def test_two_matches_in_one_place_are_listed():
    write({"bots/ann.py": "", "bots/ann.c": "", "bots/ann/main.py": ""})
    with pytest.raises(InputError, match=r"bots/ann\.c, bots/ann\.py, bots/ann\."):
        find("ann")


@pytest.mark.parametrize(
    "path", ["мои боты/bot 1.py", "a=b.py", "it's.py", "-x.py", "python3 x.py"]
)
def test_an_existing_path_is_always_a_path(path, run):
    write({path: "print('here')", "x.py": "", "b.py": ""})
    assert find(path).name == Path(path).stem
    assert run(path) == "here"


def test_a_name_can_be_given_to_any_kind_of_bot(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write({"a b.py": ""})
    for bot in ("a b.py", "~/a b.py", "greedy", "echo x=1"):
        assert find(f"Иван={bot}").name == "Иван"
        assert find(f"Иван={bot}").digest == find(bot).digest


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gredy", "Did you mean greedy"),
        ("Alice", r"Did you mean alice\.py"),
        ("my bots/bot 2.py", r"Did you mean my bots/bot 1\.py"),
        ("python3 alise.py --fast", r"alise\.py.*\nDid you mean \./alice\.py"),
        ("pyton3 alice.py", "Nor is 'pyton3' a command"),
        ("python3 'alice.py", "unclosed quote"),
        ("python3 alice.py 2> log", "use sh -c"),
        ("script", r"not executable\. Run: chmod \+x"),
        ("alice.txt", r"not executable.*\nDid you mean alice\.py"),
        ("alice.exe", "Windows program"),
        ("", "names no program"),
        ("x" * 5000, "Can't find"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_started_is_explained(spec, message):
    write({"alice.py": "", "my bots/bot 1.py": "", "alice.txt": "", "alice.exe": "MZ"})
    Path("script").write_text("#!/bin/sh\n")
    with pytest.raises(InputError, match=message):
        find(spec)


def test_a_binary_older_than_its_source_gets_a_warning():
    write({"ann.c": ""})
    shutil.copy(shutil.which("true"), "ann")
    os.utime("ann.c", (1000, 1000))
    assert find("ann").warnings == ()
    os.utime("ann", (500, 500))
    assert "ann is older than ann.c" in str(find("ann").warnings[0])


def test_names_are_made_distinct_without_taking_anothers():
    assert distinct_names(["a", "a", "a-2", "a", "b"]) == ["a", "a-3", "a-2", "a-4", "b"]
    write({"one/bot.py": "", "two/bot.py": ""})
    found = [find_program(each, None) for each in ("one/bot.py", "two/bot.py")]
    assert distinct_names([each.name for each in found]) == ["bot", "bot-2"]


def test_other_games_have_only_random():
    assert {"random", "greedy"} <= set(bundled_bots("flood"))
    assert bundled_bots(None) == {}
    assert list(bundled_bots("starters")) == list(bundled_bots("../bots/xonix")) == ["random"]


def test_a_command_brings_the_files_that_it_names(run, tmp_path, monkeypatch):
    write({"src/a.py": "import b, sys; print(open(sys.argv[1][7:]).read(), sys.argv[2:])"})
    write({"src/b.py": "", "src/c.py": "", "data/book.txt": "e4"})
    program = find(f"{sys.executable} src/a.py --book=data/book.txt 'x y' /dev/null")
    assert (program.name, program.file_names) == ("a", ("data/book.txt", "src/a.py", "src/b.py"))
    assert run(program) == "e4 ['x y', '/dev/null']"
    monkeypatch.chdir(tmp_path.parent)
    assert find(program.spec).digest == program.digest


def test_a_commands_arguments_are_part_of_its_version():
    write({"a.py": ""})
    assert len({find(f"a.py --depth {words}").digest for words in ("1 2", "12", "'1 2'")}) == 3


@pytest.mark.parametrize(
    "spec", ["a.py 3", "a 3", "./go 3", "sh go 3", "sh -c './go 3'", f"{sys.executable} -m a 3"]
)
def test_the_forms_that_a_command_takes(spec, run):
    write({"a.py": "import sys; print(sys.argv[1])", "go": '#!/bin/sh\nexec python3 a.py "$@"\n'})
    assert run(spec) == "3"


def test_base_stands_for_the_current_folder(tmp_path):
    write({"league/bots/ann.py": ""})
    program = find_program("ann", None, Path("league"))
    assert program.spec == str(tmp_path / "league/bots/ann.py")


@pytest.mark.parametrize("name", ["Новый Игрок", "И. Петров 9-А", "Mary O'Neil"])
def test_a_name_may_have_spaces(name):
    Path("Новый.py").write_text("pass")
    for spec in (f"{name}=greedy", f"{name} = greedy"):
        program = find_program(spec, "flood")
        assert (program.name, program.spec) == (name, "greedy")


@pytest.mark.parametrize(
    "command", ["mine.py rival=greedy", "mine a=greedy", "python3 mine.py -x=1"]
)
def test_a_commands_equals_sign_names_nothing(command, tmp_path):
    (tmp_path / "mine.py").write_text("pass")
    assert find_program(command, "flood", tmp_path).name == "mine"

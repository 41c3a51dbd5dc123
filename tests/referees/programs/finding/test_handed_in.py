"""Entries as a class hands them in."""

import os
import shutil
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.referees.programs.finding import gather
from arena.referees.programs.finding.entries import read_entries
from arena.referees.programs.finding.find import as_played, find_program
from tests.referees.programs.samples import write
from tests.support import need


def entries(files):
    write({f"class/{name}": content for name, content in files.items()})
    return read_entries(Path("class"))


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_an_archive_is_the_same_bot_as_its_folder(form, run):
    write({"in/бот/main.py": "print(open('д.txt').read())", "in/бот/д.txt": "42"})
    write({"in/__MACOSX/._main.py": "", "in/бот/.vs/x": "", "in/бот/input.txt": ""})
    packed = find_program(shutil.make_archive("ann", form, "in"), None)
    assert (packed.name, packed.digest) == ("ann", find_program("in/бот", None).digest)
    assert run("ann") == "42"


@pytest.mark.parametrize("packed", [False, True])
def test_litter_does_not_count_toward_the_limits(packed, monkeypatch):
    write({"ann/a.cpp": "int main() {}", "ann/x64/Debug/a.idb": bytes(2**21), "ann/obj/b": ""})
    spec = shutil.make_archive("ann", "zip", "ann") if packed else "ann"
    assert find_program(spec, None).file_names == ("a.cpp",)
    write({"ann/bot.toml": 'run = "a.cpp"'})
    spec = shutil.make_archive("ann", "zip", "ann") if packed else "ann"
    monkeypatch.setattr(gather, "MAX_MB", 1)
    assert find_program(spec, None).file_names == ("a.cpp", "bot.toml")


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "open('bin/book.txt')", "bin/book.txt": ""},
        {"main.py": "open(f'{here}/out/{n}.txt')", "out/1.txt": ""},
        {"main.py": "from debug.log import say", "debug/log.py": ""},
        {"main.py": "run(['engine.exe'])", "engine.exe": ""},
        {"main.rs": "mod debug;", "debug/mod.rs": ""},
        {"bot.toml": 'run = "java -cp out Main"', "Main.java": "", "out/Main.class": ""},
        {"lib/grid.js": "", "bin/main.js": ""},
        {"notes.txt": "", "bin/bot": "#!/bin/sh"},
    ],
)
def test_what_only_looks_like_litter_stays(files):
    write({f"ann/{name}": text for name, text in files.items()})
    assert set(find_program("ann", None).file_names) == set(files)


@pytest.mark.parametrize("packed", [False, True])
def test_a_bot_that_was_played_with_its_litter_keeps_its_hash(packed):
    def found():
        spec = shutil.make_archive("ann", "zip", "ann") if packed else "ann"
        return find_program(f"Ann={spec}", None)

    write({"ann/P/a.cpp": "int main() {}", "ann/x64/a.pdb": "1"})
    stored = {"54297f1dc06ed022b60cd7d5521b9740"}  # as arena 0.2 hashed it
    assert found().digest not in stored
    played = as_played(found(), stored)
    assert played.name == "Ann" and played.digest in stored
    assert as_played(found(), {*stored, found().digest}) == found()
    write({"ann/P/a.cpp": "int main() { }"})
    assert as_played(found(), stored) == found()


@pytest.mark.parametrize("rival", ["rival.go", "rival.cs", "rival.kt", "rival.dpr", "rival.cpp"])
def test_quoting_a_source_does_not_bring_it_in(rival):
    write({"a.py": repr(rival), rival: ""})
    assert find_program("a.py", None).file_names == ("a.py",)


def test_every_language_counts_alike():
    found = entries(
        {"ann.go": "", "ann": "#!/bin/sh", "bob/main.go": "", "bob/build.sh": "#!/bin/sh"}
    )
    assert [program.recipe.main for program in found.programs] == ["ann.go", "main.go"]


def test_a_delphi_project_starts_at_its_dpr():
    write({"ann/P.dpr": "uses U; begin end.", "ann/U.pas": "unit U; end."})
    assert find_program("ann", None).recipe.main == "P.dpr"


def test_a_visual_studio_project_is_built_without_its_litter(run):
    need("mcs")
    write({"ann/Program.cs": "class P { static void Main() { System.Console.Write(M.N); } }"})
    write({"ann/M.cs": "class M { public const int N = 42; }", "ann/obj/Info.cs": "global using"})
    assert run("ann") == "42"


@pytest.mark.parametrize(
    "files",
    [
        {"ann/run.sh": "#!/bin/sh\r\nif true; then\r\necho 42\r\nfi\r\n"},
        {"ann/run.sh": "\ufeff#!/bin/sh\r\nif true; then\r\necho 42\r\nfi\r\n"},
        {"ann/run.sh": "if true; then\r\necho 42\r\nfi\r\n", "ann/bot.toml": 'run = "sh run.sh"'},
    ],
)
def test_a_script_from_windows_runs(files, run):
    write(files)
    assert run("ann") == "42"


@pytest.mark.parametrize("encoding", ["cp866", "cp1251"])
def test_names_in_old_encodings_are_readable(encoding):
    names = ["Смирнов Пётр", "Чернов"]
    found = entries({os.fsdecode(f"{name}.py".encode(encoding)): name for name in names})
    assert sorted(program.name for program in found.programs) == names


def test_no_student_vanishes():
    found = entries(
        {
            "Соколов.txt": "#include <iostream>\nint main() {} // я".encode("cp1251"),
            "Орлов": "begin\r\nend.\r\n".encode("utf-16"),
            "cat.sb3": "PK",
            "dan.ipynb": "{}",
            "eve.sh": "echo L",
            "fay/bot.txt": "import sys\n",
            "notes.txt": "Bring pencils.",
        }
    )
    reasons = {entry.name: str(entry.reason) for entry in found.unusable}
    assert "has C++ inside. Rename it to Соколов.cpp" in reasons["Соколов"]
    assert "Орлов.pas" in reasons["Орлов"]
    assert "Scratch" in reasons["cat"]
    assert ".py file" in reasons["dan"]
    assert "Rename it to bot.py" in reasons["fay"]
    assert [name for name, reason in reasons.items() if "#!" in reason] == ["eve"]
    assert found.passed_over == ("notes.txt",)
    with pytest.raises(InputError, match="Scratch"):
        find_program("class/cat.sb3", None)


def test_copies_are_pointed_out():
    found = entries({"Смирнов.py": "1", "Смирнов (1).py": "2", "ann.py": "3", "bob/main.py": "3"})
    assert tuple(map(str, found.remarks)) == (
        "Смирнов (1).py, Смирнов.py seem to be one author's, and each takes part."
        " Remove the old one.",
        "These are identical, byte for byte: ann, bob.",
    )


def test_an_unused_copy_is_pointed_out_only_if_it_is_newer():
    write({"ann/main.py": "1", "ann/main (1).py": "2"})
    os.utime("ann/main.py", (1, 1))
    assert "main (1).py is not used" in str(find_program("ann", None).warnings[0])
    os.utime("ann/main (1).py", (0, 0))
    assert not find_program("ann", None).warnings

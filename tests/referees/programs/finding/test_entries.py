import shutil
from pathlib import Path

import msgspec
import pytest

from arena.errors import InputError, RefereeError
from arena.referees.programs.finding.entries import read_entries
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.program import pack, unpack
from tests.referees.programs.samples import write


def entries(files):
    write({f"class/{name}": content for name, content in files.items()})
    return read_entries(Path("class"))


def test_a_folder_as_it_is_handed_in():
    found = entries(
        {
            "Иван Петров.py": "open('book.txt')",
            "book.txt": "",
            "ann.py": "",
            "ann.cpp": "",
            "ann.exe": "MZ",
            "bob/main.c": "",
            "cat": "#!/bin/sh",
            "dan.zip": "",
            "eve.py.txt": "",
            "fay/essay.docx": "",
            **dict.fromkeys(["README.md", ".DS_Store", "ann.py~", "__MACOSX/a.py"], ""),
        }
    )
    assert [p.name for p in found.programs] == ["ann.cpp", "ann.py", "bob", "cat", "Иван Петров"]
    reasons = {entry.name: str(entry.reason) for entry in found.unusable}
    assert list(reasons) == ["dan", "eve.py", "fay"]
    assert "Pack it again" in reasons["dan"]
    assert "rename it to eve.py" in reasons["eve.py"]
    assert "holds no source" in reasons["fay"]
    assert found.passed_over == (".DS_Store", "README.md", "__MACOSX", "ann.exe", "ann.py~")


def test_naming_a_classmate_does_not_bring_their_files():
    found = entries(
        {
            "ann.py": "import bob, cat.main\n['bob.py', 'cat/book.txt', 'dan', 'eve.zip', 'bob']",
            "abe.c": '#include "bob.py"\n#include "cat/grid.h"\n#include "shared.h"',
            **dict.fromkeys(["bob.py", "cat/main.py", "cat/book.txt", "cat/grid.h"], ""),
            "dan": "#!/bin/sh",
            "bob": "#!/bin/sh",
            "eve.zip": "",
            "shared.h": "",
        }
    )
    abe, ann, *_ = found.programs
    assert (abe.file_names, ann.file_names) == (("abe.c", "shared.h"), ("ann.py",))
    assert "ann.py names bob.py, which is another entry" in str(ann.warnings[0])


def test_a_missing_folder_is_named():
    with pytest.raises(InputError, match=r"nowhere: No such file"):
        read_entries(Path("nowhere"))


@pytest.mark.parametrize("spec", ["ann=src/a.py", "python3 src/a.py --fast", "src"])
def test_a_packed_program_runs_with_no_shared_files(spec, run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "here"))
    write({"src/a.py": "import b; print(open('книга.txt').read())", "src/b.py": ""})
    write({"src/книга.txt": "e4"})
    program = find_program(spec, None)
    data = pack(program)
    shutil.rmtree("src")
    shutil.rmtree("here")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "there"))
    arrived = unpack(data)
    assert (arrived.name, arrived.digest) == (program.name, program.digest)
    assert run(arrived) == "e4"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"files": {b"a.py": b"other"}}, "don't match their hash"),
        ({"files": {b"../a.py": b""}}, "outside its folder"),
        ({"files": {b"/a.py": b""}}, "outside its folder"),
        ({"version": 2}, "another version"),
        ({"files": 3}, "damaged"),
    ],
)
def test_a_damaged_packed_program_is_refused(change, message):
    write({"a.py": ""})
    packed = msgspec.msgpack.decode(pack(find_program("a.py", None)))
    with pytest.raises(RefereeError, match=message):
        unpack(msgspec.msgpack.encode(packed | change))

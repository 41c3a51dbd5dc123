import os
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.referees.judge.judging import Observer, find_solutions
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.finding.gather import MAX_FILES, MAX_MB, MAX_SOURCE_MB
from tests.referees.programs.samples import write


def names(spec):
    return set(find_program(spec, None).file_names)


def test_a_source_has_the_modules_and_data_that_it_names():
    wanted = {
        "a.py": "import os, b as c\nfrom pack.deep import (\n  leaf,\n)\n"
        "open('book.txt'); os.path.join('data', 'w.bin'); f'{here}/far.csv'",
        "b.py": "open('b.json')",
        "pack/__init__.py": "",
        "pack/deep/leaf.py": "from .. import twig",
        "pack/twig.py": "",
        **dict.fromkeys(["book.txt", "data/w.bin", "far.csv", "b.json"], ""),
    }
    write(wanted | dict.fromkeys(["c.py", "pack/unused.py", "data/other.bin", "notes.txt"], ""))
    assert names("a.py") == set(wanted)


def test_naming_is_not_enough_for_some_files(tmp_path):
    files = ["input.txt", "OUTPUT.TXT", "bob.py", ".secret", "../above.txt", "random.py"]
    write({f"class/{name}": "" for name in files})
    os.symlink("../above.txt", "class/link.txt")
    quoted = [*files, "link.txt", str(tmp_path / "above.txt")]
    write({"class/a.py": f"import random\n{quoted}"})
    assert names("class/a.py") == {"a.py"}


def test_a_whole_program_is_not_taken_for_a_module():
    main = "class %s { public static void main(String[] a) { new Random(); new Grid(); } }"
    write({"a.java": main % "Main", "Main.java": main % "Main", "Random.java": main % "Random"})
    write({"Grid.java": "class Grid {}"})
    assert names("a.java") == {"a.java", "Grid.java"}
    write({"a.c": '#include "grid.h"', "grid.h": "", "grid.c": "int main() {}"})
    assert names("a.c") == {"a.c", "grid.h"}


def test_a_new_version_may_import_the_old_but_not_a_classmate():
    write({"new.py": "import old", "old.py": ""})
    assert find_program("new", None).file_names == ("new.py", "old.py")
    assert find_solutions(["new", "old"], Observer())[0].program.file_names == ("new.py",)


def test_a_digest_survives_moving_litter_and_permissions():
    write({"one/main.py": "", "one/data/book.txt": "e4"})
    before = find_program("one", None).digest
    os.rename("one", "two")
    litter = [".git/HEAD", "__pycache__/a.pyc", "main.py~", "Thumbs.db", "venv/pyvenv.cfg"]
    write({f"two/{name}": "x" for name in [*litter, "output.txt", "target/CACHEDIR.TAG"]})
    os.chmod("two/data/book.txt", 0o777)
    assert find_program("two", None).digest == before
    write({"two/data/book.txt": "d4"})
    assert find_program("two", None).digest != before


def test_a_digest_is_the_same_in_every_version_of_arena():
    write({"a.py": "print('L')\n"})
    assert find_program("a.py", None).digest == "fca5bd3e0d0aa9c9a7854da94386c747"


def test_a_later_edit_does_not_reach_a_program(run):
    write({"a.py": "print('old')"})
    program = find_program("a.py", None)
    write({"a.py": "print('new')"})
    assert (run(program), run("a.py")) == ("old", "new")


def test_a_link_out_of_a_folder_is_refused():
    write({"ann/main.py": "", "bob.py": ""})
    os.symlink("main.py", "ann/inside.txt")
    assert names("ann") == {"main.py", "inside.txt"}
    os.symlink("../bob.py", "ann/helper.py")
    with pytest.raises(InputError, match=r"helper\.py is a link out"):
        names("ann")


def test_a_pipe_is_never_read():
    os.mkfifo("a.py")
    with pytest.raises(InputError, match="not an ordinary file"):
        names("a.py")


@pytest.mark.parametrize(("file", "limit"), [("big.bin", MAX_MB), ("big.py", MAX_SOURCE_MB)])
def test_sizes_are_refused_without_reading(file, limit):
    write({"ann/main.py": "", f"ann/{file}": ""})
    os.truncate(f"ann/{file}", 2**40)
    with pytest.raises(InputError, match=f"{file}.* {limit} MB"):
        names("ann")


def test_too_many_files_are_refused():
    write({f"ann/{number}.txt": "" for number in range(MAX_FILES + 1)})
    with pytest.raises(InputError, match="over 2,000 files"):
        names("ann")


def test_a_name_that_is_not_utf8_still_runs(run):
    name = os.fsdecode(b"\xe1\xee\xf2.py")
    Path(name).write_text("print('ok')")
    assert find_program(name, None).name == "бот"
    assert run(name) == "ok"

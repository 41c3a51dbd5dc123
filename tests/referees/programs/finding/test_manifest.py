import shutil

import pytest

from arena.errors import InputError
from arena.referees.programs.building.results import BuildError, MissingToolchain
from arena.referees.programs.finding.find import find_program
from tests.referees.programs.samples import listing, write
from tests.support import need

LOOP = "while True: pass"
HELLO_C = '#include <stdio.h>\nint main() { puts("hello"); }'


def folder(files):
    write({f"ann/{name}": content for name, content in files.items()})
    return "ann"


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"x.py": "", "notes.txt": ""}, "x.py"),
        ({"main.py": "", "bot.py": LOOP}, "main.py"),
        ({"x.py": "import y\nplay()", "y.py": ""}, "x.py"),
        ({"x.py": f"import y\n{LOOP}", "y.py": "if __name__ == '__main__': pass"}, "x.py"),
        (
            {"x.cpp": "int main() {}", "y.cpp": "// int main()", "tests/t.cpp": "int main()"},
            "x.cpp",
        ),
        ({"x.pas": "uses y; begin end.", "y.pas": "unit y;"}, "x.pas"),
        ({"ann/src/main.rs": "", "ann/Cargo.toml": ""}, "src/main.rs"),
        ({"go": "#!/bin/sh", "book.txt": ""}, "go"),
        ({"x.py": LOOP, "y.py": LOOP, "bot.toml": 'run = "y.py --fast"'}, "y.py"),
    ],
)
def test_the_obvious_main_file(files, main):
    assert find_program(folder(files), None).recipe.main == main


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x.py": LOOP, "y.py": LOOP}, r"no one obvious main file: x\.py, y\.py"),
        ({"notes.txt": ""}, "holds no source file"),
        ({"bot.toml": ""}, "must say how to start the bot"),
        ({"bot.toml": "run = ./bot"}, "line 1.*plain quotes"),
        ({"bot.toml": "run = “./bot”"}, "line 1.*plain quotes"),
        ({"bot.toml": 'rnu = "./bot"'}, "no key 'rnu'"),
        ({"bot.toml": 'run = ["./bot"]'}, "run must be one command"),
        ({"bot.toml": 'run = "a \'b"'}, "never closed"),
        ({"bot.toml": "version = 2\nstart = 1"}, "needs a newer arena"),
        ({"bot.toml": "run = " + "[" * 5000}, "plain quotes"),
    ],
)
def test_a_folder_that_cannot_be_started_is_explained(files, message):
    with pytest.raises(InputError, match=message):
        find_program(folder(files), None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_manifest_as_notepad_saves_it(encoding):
    text = '# мой бот\r\nversion = 1\r\nrun = "echo Иван"\r\n'
    program = find_program(folder({"Bot.toml.txt": text.encode(encoding)}), None)
    assert program.recipe.words == ("echo", "Иван")


def test_make_builds_in_the_cache_and_ignores_a_stale_binary(run):
    need("gcc"), need("make")
    folder({"bot.toml": 'build = "make"\nrun = "./z"', "a.c": HELLO_C})
    folder({"Makefile": "z: a.c\n\tgcc a.c -o z\n"})
    shutil.copy(shutil.which("true"), "ann/z")
    before = listing()
    assert run("ann") == "hello"
    assert listing() == before


def test_run_may_use_the_shell(run):
    manifest = 'build = "echo 7 > n"\nrun = "cd sub && N=$(cat ../n) sh go"'
    assert run(folder({"bot.toml": manifest, "sub/go": "echo $N"})) == "7"


@pytest.mark.parametrize(
    ("manifest", "kind", "message"),
    [
        ('build = "echo oops; exit 3"\nrun = "./z"', BuildError, "exit code 3.\noops"),
        ('build = "true"\nrun = "./z"', BuildError, r"no file \./z"),
        ('build = "ln -s /bin/true z"\nrun = "./z"', BuildError, r"no file \./z"),
        ('run = "./bot.toml"', BuildError, "not an executable"),
        ('build = "no-such-compiler"\nrun = "./z"', MissingToolchain, "no-such-compiler"),
        ('run = "no-such-runtime z"', MissingToolchain, "needs no-such-runtime"),
        (f'run = "{"z" * 5000}"', MissingToolchain, "not installed"),
    ],
    ids=range(7),
)
def test_a_manifest_that_fails(manifest, kind, message, run):
    with pytest.raises(kind, match=message):
        run(folder({"bot.toml": manifest}))

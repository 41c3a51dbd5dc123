import os
import sys
from pathlib import Path

import pytest

from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.finding.find import find_program
from tests.referees.programs.samples import write
from tests.support import arena, arena_json, need, need_sandbox


@pytest.fixture
def configure(monkeypatch, tmp_path):
    def configure(text, encoding="utf-8"):
        Path("languages.toml").write_text(text, encoding=encoding)
        monkeypatch.setenv("ARENA_LANGUAGES", str(tmp_path / "languages.toml"))

    return configure


def test_a_host_adds_a_language(configure, run, tmp_path):
    need_sandbox()
    write({"tools/lib/word": "42", "ann.shell": f"cat {tmp_path}/tools/lib/word"})
    configure(
        '# язык\r\n[[language]]\r\nname = "Shell"\r\nsuffixes = ["SHELL"]\r\nrun = "sh {main}"\r\n'
        f'reads = ["{tmp_path}/tools"]',
        "utf-16",
    )
    assert run("ann.shell", sandbox=True) == "42"


def test_a_host_changes_a_compilers_options(configure, run):
    need("gcc")
    write({"a.c": '#ifndef N\n#define N 1\n#endif\nint main() { printf("%d", N); }'})
    assert run("a.c") == "1"
    configure('[[language]]\nname = "c"\noptions = "-DN=2"')
    assert run("a.c") == "2"


def test_a_host_changes_the_python(configure, run):
    configure(f'[[language]]\nname = "Python"\nrun = "{sys.executable} -O {{main}}"')
    write({"a.py": "print(__debug__)"})
    assert run("a.py") == "False"


def test_a_language_that_shares_a_suffix_gets_what_arenas_cannot_build(configure, run, backend):
    need("fpc")
    configure(
        '[[language]]\nname = "PascalABC.NET"\nsuffixes = [".pas"]\n'
        'compile = "grep Println {main}"\nrun = "echo {stem}.exe"'
    )
    write(
        {
            "new.pas": "begin Println(1) end.",
            "old.pas": "begin write(1) end.",
            "bad.pas": "begin x end.",
        }
    )
    assert (run("new.pas"), run("old.pas")) == ("new.exe", "1")
    assert build(find_program("new.pas", None), backend).dialect == "PascalABC.NET"
    with pytest.raises(BuildError, match=r"bad\.pas\(1,"):
        run("bad.pas")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[[language]]\nname = "C"\noption = "-O3"', "line 3: there is no key 'option'"),
        ('\n[[language]]\nname = "Ruby"', "line 2: Ruby is a new language"),
        ('[[language]]\nname = "C"\noptions = "\'"', "never closed"),
        ('[[language]]\nname = "C"\nsuffixes = [1]', "suffixes must be"),
        ("version = 2", "newer arena"),
    ],
)
def test_a_mistake_in_the_file_is_the_hosts_and_not_a_bots(text, words, configure):
    configure(text)
    write({"ann.py": "pass"})
    assert words in arena("check", "xonix", "ann.py", code=2).stderr


def test_doctor_says_what_works_and_what_to_install(configure):
    configure('[[language]]\nname = "Ruby"\nsuffixes = [".rb"]\nrun = "ruby {main}"')
    os.mkdir("bin")
    os.symlink(need("node"), "bin/node")
    done = arena("doctor", env={"PATH": os.path.abspath("bin")}).stdout
    assert "  ok  JavaScript" in done
    assert "sudo apt install mono-mcs" in done
    assert "needs ruby" in done
    assert "Sandbox: none" in done
    found = arena_json("doctor", env={"PATH": ""})
    assert [each["language"] for each in found["languages"] if each["found"]] == ["Python"]
    assert found["clock"] == ("fair" if sys.platform == "linux" else "wall")

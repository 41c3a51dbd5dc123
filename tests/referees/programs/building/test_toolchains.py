import os
import subprocess
import sys
from pathlib import Path

import pytest

from arena.referees.programs.building.results import BuildError
from tests.referees.programs.samples import write
from tests.support import ROOT, need, need_sandbox


@pytest.fixture(autouse=True)
def sandbox():
    need_sandbox()


def sees(*paths):
    return f"import os; print([os.path.exists(path) for path in {list(map(str, paths))}])"


def test_numpy_is_there_and_the_checkout_is_not(run, tmp_path):
    write({"a.py": f"import numpy; {sees(ROOT / 'pyproject.toml', tmp_path / 'a.py', 'a.py')}"})
    assert run("a.py", sandbox=True) == "[False, False, True]"


def test_an_environment_at_a_projects_root_shows_only_itself(run, tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "project"], check=True)
    packages = next(Path("project/lib").glob("*/site-packages"))
    write({f"{packages}/mine.py": "", "project/diary.txt": ""})
    write({"a.py": f"import mine; {sees(tmp_path / 'project/diary.txt')}"})
    assert run("project/bin/python a.py", sandbox=True) == "[False]"
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "project"))
    assert run("a.py", sandbox=True) == "[False]"


def test_a_version_managers_shim_leads_to_the_real_python(run, tmp_path, monkeypatch):
    write({"shims/python3": f'#!/bin/sh\nexec {sys.executable} "$@"\n'})
    write({"go": "#!/usr/bin/env python3\r\nimport numpy\r\nprint('ok')\r\n"})
    monkeypatch.setenv("PATH", f"{tmp_path}/shims:/usr/bin:/bin")
    assert run("python3 go", sandbox=True) == run("go", sandbox=True) == "ok"


def test_a_manifest_can_call_rustc_wherever_it_is(run):
    need("rustc")
    write({"ann/bot.toml": 'build = "rustc a.rs"\nrun = "./a"'})
    write({"ann/a.rs": 'fn main() { println!("ok"); }'})
    assert run("ann", sandbox=True) == "ok"


def test_a_build_cannot_read_other_files_even_if_one_outside_could(run, tmp_path):
    need("gcc")
    write({"bob.h": "int main() {}", "ann/a.c": f'#include "{tmp_path}/bob.h"'})
    assert run("ann") == ""
    with pytest.raises(BuildError, match="No such file"):
        run("ann", sandbox=True)


def test_an_entrys_own_choice_of_interpreter_is_not_run_outside(run, tmp_path):
    write({"ann/bin/python3": f"#!/bin/sh\ntouch {tmp_path}/ran", "ann/a.py": "print('ok')"})
    write({"ann/bot.toml": f'run = "{tmp_path}/ann/bin/python3 a.py"'})
    assert run("ann", sandbox=True) == "ok"
    assert not Path("ran").exists()


def put_first_on_path(monkeypatch, folder):
    monkeypatch.setenv("PATH", f"{Path(folder).absolute()}:{os.environ['PATH']}")


def test_a_built_program_gets_its_toolchains_libraries(run, tmp_path, monkeypatch):
    gcc, library = need("gcc"), tmp_path / "kit/lib/libkitc++.so"
    write({"kit/lib/kit.c": "int kit(void) { return 7; }"})
    subprocess.run([gcc, "-shared", "-fPIC", "-o", library, "kit/lib/kit.c"], check=True)
    script = f'#!/bin/sh\nexec {os.path.realpath(gcc)} "$@" -L{library.parent} -lkitc++\n'
    write({"kit/bin/gcc": script})
    text = '#include <stdio.h>\nint kit(void);\nint main() { printf("%d", kit()); }'
    write({"a.c": text, "ann/a.c": text, "ann/bot.toml": 'build = "gcc a.c"\nrun = "./a.out"'})
    put_first_on_path(monkeypatch, "kit/bin")
    assert run("a.c", sandbox=True) == run("ann", sandbox=True) == run("a.c") == "7"


@pytest.mark.parametrize("target", ["ccache", "toolbox"])
def test_a_link_to_a_tool_that_goes_by_its_name(target, run, tmp_path, monkeypatch):
    gcc = os.path.realpath(need("gcc"))
    write({"kit/toolbox": f'#!/bin/sh\n[ "${{0##*/}}" = gcc ] && exec {gcc} "$@"\n'})
    Path("links").mkdir()
    Path("links/gcc").symlink_to(need(target) if target == "ccache" else tmp_path / "kit/toolbox")
    write({"a.c": '#include <stdio.h>\nint main() { puts("ok"); }'})
    put_first_on_path(monkeypatch, "links")
    assert run("a.c", sandbox=True) == run("a.c") == "ok"

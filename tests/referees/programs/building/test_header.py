"""A precompiled `<bits/stdc++.h>` is used where it changes nothing, and only there."""

import os
import subprocess
from pathlib import Path

import pytest

from arena.referees.process.backend import open_backend
from arena.referees.programs.building import cache
from arena.referees.programs.building.build import build
from arena.referees.programs.building.header import begins_with_header
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.languages.table import CPP
from tests.support import need, need_sandbox

INCLUDE = "#include <bits/stdc++.h>\n"


def program(source):
    Path("a.cpp").write_text(source)
    return find_program("a.cpp", None)


@pytest.mark.parametrize(
    ("start", "offered"),
    [
        ("", True),
        ("\ufeff// Анна\r\n/* 9\n A */ ", True),
        ("#define _GLIBCXX_DEBUG\n", False),
        ('#pragma GCC target("avx2")\n', False),
        ("// \\\n", False),
        ("/* a */ int b; /* c */\n", False),
    ],
)
def test_it_is_offered_only_to_a_source_that_begins_with_it(start, offered):
    assert begins_with_header(program(f"{start}{INCLUDE}int main() {{}}"), CPP) == offered


def test_one_header_serves_games_and_the_judge_and_is_charged_to_nobody():
    need("g++")
    need_sandbox()
    source = f"""{INCLUDE}{INCLUDE}int main() {{
        #ifdef ONLINE_JUDGE
        std::cout << "judge ";
        #endif
        std::cout << __LINE__;
    }}"""
    with open_backend() as backend:
        builds = [
            build(program(source), backend),
            build(program(source), backend, sandbox=True, online_judge=True),
        ]
    assert [subprocess.check_output(each.binary) for each in builds] == [b"7", b"judge 7"]
    made = Path(os.environ["XDG_CACHE_HOME"]).glob("arena/*/shared-*/files/bits/*.gch")
    assert all(cache.SHARED not in read for each in builds for read in each.launch.reads)
    assert cache.bytes_in_use() < min(header.stat().st_size for header in made)

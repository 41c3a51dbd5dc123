"""A program's output is read in the encoding of its source."""

import pytest

from arena.referees.process.runs import run_once
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from tests.referees.programs.samples import write
from tests.support import need

C_SOURCE = '#include <stdio.h>\nint main() { fputs("иду вниз\\n", stderr); }\n'
PYTHON_SOURCE = "import sys; print('иду вниз', file=sys.stderr)\n"


@pytest.mark.parametrize(
    ("files", "saved_as", "printed_in"),
    [
        ({"a.c": C_SOURCE}, "cp1251", "cp1251"),
        ({"a.c": C_SOURCE}, "utf-8-sig", "utf-8"),
        ({"a.c": C_SOURCE}, "utf-16", "utf-8"),
        ({"a.c": '#include "a.h"\n', "a.h": C_SOURCE}, "cp1251", "cp1251"),
        ({"a.c": C_SOURCE, "bot.toml": 'build = "gcc a.c"\nrun = "./a.out"'}, "cp1251", "cp1251"),
        ({"a.pas": "begin writeln(stderr, 'иду вниз') end."}, "cp1251", "cp1251"),
        ({"a": "#!/bin/sh\necho иду вниз >&2\n"}, "cp1251", "cp1251"),
        ({"a.py": PYTHON_SOURCE}, "cp1251", "utf-8"),
        ({"a.py": "# coding: cp1251\n" + PYTHON_SOURCE}, "cp1251", "utf-8"),
    ],
)
def test_a_log_is_readable(files, saved_as, printed_in, backend):
    need("fpc" if "a.pas" in files else "gcc")
    write({f"ann/{name}": text.encode(saved_as) for name, text in files.items()})
    launch = build(find_program("ann", None), backend).launch
    assert launch.encoding == printed_in
    assert log_of(launch, backend) == "иду вниз"


def test_a_stray_byte_spoils_only_itself(backend):
    write({"a.py": r"import os; os.write(2, 'иду вниз '.encode() + b'\xff')"})
    launch = build(find_program("a.py", None), backend).launch
    assert log_of(launch, backend).startswith("иду вниз ")


def log_of(launch, backend):
    return run_once(launch, backend, seconds=60, memory_mb=256, sandbox=False).stderr.strip()

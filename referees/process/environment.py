"""The environment variables that a program gets."""

import os
from collections.abc import Iterable

from arena.referees.process.linux.sandbox import SCRATCH

# Every thread is charged, so libraries must not start one for each core.
_FEW_THREADS = (
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# These would hide a missing flush, colour a move, or keep a program from exiting.
_DROPPED = ("PYTHONUNBUFFERED", "FORCE_COLOR", "PYTHONINSPECT", "PWD")
_SANDBOX = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": SCRATCH, "LANG": "C.UTF-8"}


def environment(added: Iterable[tuple[str, str]], *, sandbox: bool) -> dict[str, str]:
    variables = dict(_SANDBOX if sandbox else os.environ)
    for name in _DROPPED:
        variables.pop(name, None)
    return variables | dict.fromkeys(_FEW_THREADS, "1") | {"NO_COLOR": "1"} | dict(added)

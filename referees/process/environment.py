"""The environment variables that a program gets."""

import os
import re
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
_DROPPED = re.compile(
    r"""
    # These would hide a missing flush, colour a move, or name the wrong folder.
      _STDBUF_.* | FORCE_COLOR | PWD
    # The rest tune a runtime, or add work to its start, so a program's time would depend on where
    # arena was started. Those that say where its libraries are, or what its text is, stay.
    | MALLOC_.* | Malloc.* | GLIBC_TUNABLES | GLIBCXX_.* | (LD|DYLD)_(?!.*LIBRARY_PATH).*
    | PYTHON(?!PATH|HOME|USERBASE|NOUSERSITE|UTF8|IOENCODING).* | PYPY_.* | COVERAGE_.*
    | NODE_(?!PATH).* | UV_THREADPOOL_SIZE | OPENSSL_.* | SSL_CERT_.*
    | _JAVA_OPTIONS | JAVA_TOOL_OPTIONS | JDK_JAVA_OPTIONS | JAVA_OPTS
    | GOGC | GODEBUG | GOMAXPROCS | GOMEMLIMIT | MONO_(?!PATH|GAC).* | RUST_MIN_STACK
    | (G?OMP|KMP|MKL|OPENBLAS)_.* | BASH_ENV
    """,
    re.VERBOSE,
)
_SANDBOX = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": SCRATCH, "LANG": "C.UTF-8"}


def environment(added: Iterable[tuple[str, str]], *, sandbox: bool) -> dict[str, str]:
    inherited = _SANDBOX if sandbox else os.environ
    variables = {name: inherited[name] for name in inherited if not _DROPPED.fullmatch(name)}
    return variables | dict.fromkeys(_FEW_THREADS, "1") | {"NO_COLOR": "1"} | dict(added)

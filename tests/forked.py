"""Running the `arena` command in a fork of a process that has already imported it.

Imports are most of a short command's time, and the tests run over a thousand commands. Each still
has a process of its own, and goes through the same `main` as the installed command.
"""

import atexit
import functools
import gc
import importlib
import json
import multiprocessing
import os
import pkgutil
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

_STREAMS = ("stdout", "stderr")
_LEFT_OUT = r"\.(bots|locales|server|windows|dask|viewer|template|openspiel)\b"
"""What is no module of this system's, or is large and seldom used."""
_LIBRARIES = ("rich.progress", "tomlkit", "tomllib")
# Taken before any test changes it. A process with threads, such as numpy's, can't safely fork.
_ENVIRONMENT = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}


def run(command, timeout):
    """As `subprocess.run` with no input, in the present folder and environment."""
    server = _server()
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in _STREAMS]
        for file in files:
            file.touch()
        request = [command, timeout, os.getcwd(), dict(os.environ), folder]
        print(json.dumps(request), file=server.stdin, flush=True)
        code = int(server.stdout.readline())
        stdout, stderr = (file.read_text("utf-8") for file in files)
    return subprocess.CompletedProcess(command, code, stdout, stderr)


@functools.cache
def _server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen(
        [sys.executable, "-P", __file__], **pipes, text=True, cwd="/", env=_ENVIRONMENT
    )
    atexit.register(server.communicate)
    return server


def _import_all(package):
    for _, name, is_package in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if not re.search(_LEFT_OUT, name):
            module = importlib.import_module(name)
            if is_package:
                _import_all(module)


def _serve():
    """Answer each request with its exit code, until stdin ends."""
    _import_all(importlib.import_module("arena"))
    for name in _LIBRARIES:
        importlib.import_module(name)
    importlib.import_module("arena.textfiles").decode(b"This loads chardet's models.")
    gc.freeze()  # Otherwise each fork would copy every page as it collects garbage.
    for line in sys.stdin:
        child = multiprocessing.get_context("fork").Process(target=_become, args=json.loads(line))
        child.start()
        child.join()
        print(child.exitcode, flush=True)


def _become(command, timeout, cwd, environment, folder):
    from arena.__main__ import main

    signal.alarm(timeout)
    os.chdir(cwd)
    os.dup2(sys.stdin.fileno(), 0)  # multiprocessing has opened the null device.
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate(_STREAMS, 1):
        with Path(folder, name).open("ab") as file:
            os.dup2(file.fileno(), number)
    sys.argv = command
    main()


if __name__ == "__main__":
    _serve()

"""Writing small problems, and reading what the judge says of them."""

import zipfile
from pathlib import Path
from textwrap import dedent

from tests.support import arena_json

ADD = "print(sum(map(int, input().split())))"
UNHURRIED = ("--time", 30)


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def zipped(folder):
    with zipfile.ZipFile(f"{folder}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in Path(folder).rglob("*"):
            archive.write(path)
    return f"{folder}.zip"


def judged(problem, programs, *options, code=1):
    """Each solution's document, by its name."""
    write(".", programs)
    document = arena_json("judge", problem, *programs, *options, code=code)
    return {solution["name"]: solution for solution in document["solutions"]}


def column(solutions, key):
    return {name: solution[key] for name, solution in solutions.items()}

"""What a student waits for, beside its floor: a judged test, a build after an edit, and a check."""

import itertools
import os
import subprocess
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

from benchmarks.measuring import ARENA, at_most, medians, on_one_core, report, run
from benchmarks.problems import COPY, LINE, judge

REPEATS, TESTS = 7, 500
_edits = itertools.count()


def judged_test() -> None:
    Path("copy.c").write_text(COPY)
    run("gcc", "-O2", "-o", "copy", "copy.c")

    def floor() -> float:
        began = time.perf_counter()
        for _ in range(TESTS):
            subprocess.run("./copy", input=LINE, capture_output=True, check=True)
        return (time.perf_counter() - began) / TESTS

    def judged() -> float:
        """Less the command's start-up, for which a problem of one test stands."""
        return (judge(Path("copy.c"), TESTS + 1).seconds - judge(Path("copy.c"), 1).seconds) / TESTS

    judge(Path("copy.c"), 1)
    bare, whole = medians({"floor": partial(on_one_core, floor), "judge": judged}, REPEATS).values()
    report("Starting a program with its input", f"{bare * 1000:.2f} ms")
    at_most("A judged test, sandboxed", f"{whole * 1000:.2f} ms", whole / bare, "that", 4)


def edited_bot() -> None:
    run(ARENA, "new", "xonix", "c++", "starter.cpp")
    source = "#include <bits/stdc++.h>\n" + Path("starter.cpp").read_text()

    def seconds(*command: object, edit: bool = True) -> float:
        if edit:
            Path("bot.cpp").write_text(f"{source}\nint edit = {next(_edits)};\n")
        return run(*command).seconds

    play = (ARENA, "play", "xonix", "bot.cpp", "greedy", "--seed", 1)
    measures = {
        "g++": partial(seconds, "g++", "-O2", "-o", "bot", "bot.cpp"),
        "edited": partial(seconds, *play),
        "unchanged": partial(seconds, *play, edit=False),
        "check": partial(seconds, ARENA, "check", "xonix", "bot.cpp", "--seed", 1),
    }
    report("The first play, with an empty cache", f"{measures['edited']():.2f} s")
    report("The first check", f"{measures['check']():.2f} s")
    bare, edited, unchanged, check = medians(measures, REPEATS).values()
    report("g++ -O2, with bits/stdc++.h", f"{bare:.2f} s")
    added = edited - unchanged
    at_most("What an edit adds to play", f"{added:.2f} s", added / bare, "that", 0.4)
    at_most("check of the edited bot", f"{check:.2f} s", check / bare, "that", 1.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CACHE_HOME=f"{folder}/cache")
        judged_test()
        edited_bot()


if __name__ == "__main__":
    main()

"""Seconds a move in kaggle-environments: rock-paper-scissors between two trivial C bots.

`make bench` installs it in a folder of its own, and passes that and the bot as arguments.
"""

import importlib
import subprocess
import sys
import time
from collections.abc import Callable

MOVES = 1000


def adapter(process: "subprocess.Popen[bytes]") -> Callable[[object, object], int]:
    def agent(observation: object, configuration: object) -> int:
        assert process.stdin and process.stdout
        process.stdin.write(str(observation).encode().ljust(240)[:240])
        return process.stdout.read(2)[0] % 3

    return agent


def main(folder: str, bot: str) -> None:
    sys.path.insert(0, folder)
    kaggle = importlib.import_module("kaggle_environments")
    game = kaggle.make("rps", configuration={"episodeSteps": MOVES // 2 + 1})
    began = time.perf_counter()
    pipe = subprocess.PIPE
    with (
        subprocess.Popen([bot], stdin=pipe, stdout=pipe, bufsize=0) as first,
        subprocess.Popen([bot], stdin=pipe, stdout=pipe, bufsize=0) as second,
    ):
        steps = game.run([adapter(first), adapter(second)])
    assert len(steps) == MOVES // 2 + 1
    print((time.perf_counter() - began) / MOVES)


if __name__ == "__main__":
    main(*sys.argv[1:])

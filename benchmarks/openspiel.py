"""`check_game` on every game of OpenSpiel's that loads, those that arena refuses too.

Each runs in a process of its own, because a failed check in OpenSpiel can end the process.
Exits with 1 if a game that `arena games` lists fails.
"""

import argparse
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import pyspiel  # type: ignore[import-not-found]

from arena import check_game
from arena.referees.games.openspiel.catalog import game_class, refusal


def check(name: str, games: int) -> None:
    check_game(game_class(name), games=games)


def failure(name: str, games: int) -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        error = pool.submit(check, name, games).exception()
    return " ".join(str(error).split())[:300] if error else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these games")
    parser.add_argument("--games", type=int, default=6, help="for each number of seats")
    given = parser.parse_args()
    loadable = [kind.short_name for kind in pyspiel.registered_games() if kind.default_loadable]
    passed, failed, refused = 0, 0, 0
    for name in given.names or loadable:
        began = time.perf_counter()
        problem, reason = failure(name, given.games), refusal(name)
        verdict = f"refused: {reason}" if reason else "FAILED" if problem else "ok"
        print(f"{name:<28}{time.perf_counter() - began:6.1f} s  {verdict} {problem}", flush=True)
        refused += bool(reason)
        failed += bool(problem) and not reason
        passed += not problem and not reason
    print(f"{passed} pass, {failed} fail, {refused} are refused")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())

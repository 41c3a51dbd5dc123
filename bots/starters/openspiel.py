# A bot for any of OpenSpiel's games. It plays a legal move at random.
# Each turn brings "seat lines moves", then that many lines of your observation,
# then that many legal moves, one to a line.
# A real position: arena rules openspiel:NAME

import os
import random
import sys

random.seed(os.environ.get("ARENA_SEED"))  # so that a rerun goes as the game did


def choose(seat: int, observation: list[str], moves: list[str]) -> str:
    return random.choice(moves)


while header := sys.stdin.readline().split():
    seat, lines, count = map(int, header)
    observation = [input() for _ in range(lines)]
    moves = [input() for _ in range(count)]
    move = choose(seat, observation, moves)
    print("playing", move, file=sys.stderr)  # stderr is your log
    print(move, flush=True)  # stdout is for moves alone, and each must be flushed

"""Plays any legal move, at random.

It knows no game. In place of a position, arena sends it the legal moves as one line of JSON.
"""

import json
import os
import random
import sys

chance = random.Random(os.environ.get("ARENA_SEED"))
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(chance.choice(json.loads(line)).encode() + b"\n")
    sys.stdout.buffer.flush()

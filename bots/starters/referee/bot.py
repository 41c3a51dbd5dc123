# A bot that bids more for a larger prize, and all that it has in the last round.
import sys

for line in sys.stdin:
    prize, coins, rounds = map(int, line.split())
    print(coins if rounds == 1 else min(coins, prize * 2 // 3), flush=True)

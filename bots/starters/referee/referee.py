# A referee for arena. It works as it is: change it a step at a time. Its stderr is its own log.
import random

ROUNDS, COINS = 10, 30


# Reads the number from a line such as ###Seed 7.
def read_number() -> int:
    return int(input().split()[1])


# A bot may print anything, so read a whole line and check it. Gives -1 for a bad bid.
def read_bid(coins: int) -> int:
    line = input().strip()
    return int(line) if line in map(str, range(coins + 1)) else -1


# What spectators see, and the scores so far. Both are optional.
def show(board: list[list[str]], points: list[int]) -> None:
    print("###Board", *map("".join, board), sep="\n")
    print("###Scores", *points)


# Draw all chance from the seed, so that a game can be played again.
chance = random.Random(read_number())
seats = read_number()
coins, points, out = [COINS] * seats, [0] * seats, [False] * seats
board = [["."] * ROUNDS for _ in range(seats + 1)]

for turn in range(ROUNDS):
    prize, best, winner = chance.randint(1, 9), -1, -1
    board[0][turn] = str(prize)
    for seat in range(seats):
        if out[seat]:
            continue
        show(board, points)
        # The legal moves are optional too. They are for random and for play by hand.
        print("###Moves", *range(coins[seat] + 1), sep="\n")
        # What this seat is sent, and then how many lines it must answer.
        print("###Input", seat)
        print(prize, coins[seat], ROUNDS - turn)
        print("###Output", seat, 1, flush=True)

        bid = read_bid(coins[seat])
        if bid < 0:
            print("###Error", seat, "a bid is from 0 to", coins[seat])
            out[seat] = True
            continue
        coins[seat] -= bid
        if bid == best:
            winner = -1
        if bid > best:
            best, winner = bid, seat
    if winner >= 0:
        points[winner] += prize
        board[winner + 1][turn] = "ABCD"[winner]

show(board, points)
# The scores decide the places. To decide them yourself, list the seats: ###End 1 02.
print("###End", flush=True)

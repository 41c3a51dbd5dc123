"""Always goes on to the nearest town that it has not seen."""

import math

towns = [tuple(map(int, input().split())) for _ in range(int(input()))]
trip, unseen = [0], set(range(1, len(towns)))
while unseen:
    trip.append(min(unseen, key=lambda town: math.dist(towns[trip[-1]], towns[town])))
    unseen.remove(trip[-1])
print(*trip, sep="\n", flush=True)

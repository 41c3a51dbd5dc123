"""Red Riding Hood on one big integer, through the statement's two files."""

with open("INPUT.TXT") as file:
    rows, columns = map(int, file.readline().split())
    forest = "#".join(file.readline().strip() for _ in range(rows))
    row, column = map(int, file.readline().split())
    route = file.readline().strip()

stride = columns + 1
free = int(forest[::-1].replace(".", "1").replace("#", "0"), 2)
shifts = {"L": -1, "R": 1, "U": -stride, "D": stride}
wolf, goal = (row - 1) * stride + column - 1, len(forest) - 1
places, time = 1, 0
while not places >> goal:
    if time < len(route):
        wolf += shifts[route[time]]
    safe = free if wolf == goal else free ^ 1 << wolf
    places &= safe
    places = (places << 1 | places >> 1 | places << stride | places >> stride) & safe
    time += 1

with open("OUTPUT.TXT", "w") as file:
    print(time, file=file)

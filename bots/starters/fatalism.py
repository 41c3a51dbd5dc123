# A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
# The width comes first. X is a wall, and a dot is a free cell.
# The statement: arena rules fatalism

width, height, count = map(int, input().split())
maze = [input() for _ in range(height)]
robots = []
for _ in range(count):
    x, y, direction = input().split()
    robots.append((int(x) - 1, int(y) - 1, direction))  # column and row, counted from 0

# Work out the answer here.
seconds = 0
print(seconds)

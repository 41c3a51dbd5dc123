// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

#include <stdio.h>

int width, height, count;
char maze[100][101];
struct { int x, y; char direction; } robots[100];

int main(void) {
    if (scanf("%d %d %d", &width, &height, &count) != 3) return 1;
    for (int y = 0; y < height; y++)
        if (scanf("%100s", maze[y]) != 1) return 1;
    for (int i = 0; i < count; i++) {
        if (scanf("%d %d %c", &robots[i].x, &robots[i].y, &robots[i].direction) != 3) return 1;
        robots[i].x--, robots[i].y--;  // column and row, counted from 0
    }

    // Work out the answer here.
    int seconds = 0;
    printf("%d\n", seconds);
    return 0;
}

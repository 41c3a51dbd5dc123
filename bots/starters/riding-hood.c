// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

#include <stdio.h>

int rows, columns, wolf_row, wolf_column;
char forest[150][151], route[32001];

int main(void) {
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%150s", forest[r]) != 1) return 1;
    if (scanf("%d %d %32000s", &wolf_row, &wolf_column, route) < 2) return 1;
    wolf_row--, wolf_column--;  // row and column, counted from 0

    // Work out the answer here.
    int steps = 0;
    printf("%d\n", steps);
    return 0;
}

// A quick flood bot that keeps to the walls, but steps at random in a given percentage of its turns.

#include <stdio.h>
#include <stdlib.h>

static const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {-1, 1, 0, 0};
static int rows, columns;
static char me, board[100][101];

static int is_free(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < columns && board[r][c] == '.';
}

static char choose(int slips) {
    int row = 0, column = 0, best = -1;
    char move = 'S';
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (board[r][c] == me) row = r, column = c;
    for (int step = 0; step < 4; step++) {
        int r = row + DOWN[step], c = column + RIGHT[step], exits = 0;
        if (!is_free(r, c)) continue;
        for (int next = 0; next < 4; next++) exits += is_free(r + DOWN[next], c + RIGHT[next]);
        int worth = slips ? rand() : exits ? 4 - exits : 0;
        if (worth > best) best = worth, move = "LRUD"[step];
    }
    return move;
}

int main(int count, char **arguments) {
    int percent = count > 1 ? atoi(arguments[1]) : 0;
    srand(atoi(getenv("ARENA_SEED")));
    while (scanf("%d %d %c", &rows, &columns, &me) == 3) {
        for (int r = 0; r < rows; r++)
            if (scanf("%100s", board[r]) != 1) return 0;
        printf("%c\n", choose(rand() % 100 < percent));
        fflush(stdout);
    }
    return 0;
}

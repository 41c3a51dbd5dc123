// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

#include <stdio.h>

#define SIDE 15

const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {-1, 1, 0, 0};
char board[SIDE][SIDE + 1];
int visits[SIDE][SIDE];

char choose(void) {
    int row = 0, column = 0;
    for (int r = 0; r < SIDE; r++)
        for (int c = 0; c < SIDE; c++)
            if (board[r][c] == '3') row = r, column = c;
    visits[row][column]++;

    int best = 0, least = 1000;
    for (int step = 0; step < 4; step++) {
        int r = row + DOWN[step], c = column + RIGHT[step];
        if (r < 0 || r >= SIDE || c < 0 || c >= SIDE) continue;
        if (board[r][c] != '.' && board[r][c] != '1') continue;
        int cost = board[r][c] == '.' ? -1 : visits[r][c];
        if (cost < least) best = step, least = cost;
    }
    return "LRUD"[best];
}

int main(void) {
    for (;;) {  // one process plays the whole game
        for (int r = 0; r < SIDE; r++)
            if (scanf("%15s", board[r]) != 1) return 0;
        char move = choose();
        fprintf(stderr, "going %c\n", move);  // stderr is your log
        printf("%c\n", move);                 // stdout is for moves alone,
        fflush(stdout);                       // and each must be flushed
    }
}

// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

#include <stdio.h>

const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {-1, 1, 0, 0};
int rows, columns;
char me, board[100][101];

char choose(void) {
    int row = 0, column = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (board[r][c] == me) row = r, column = c;

    for (int step = 0; step < 4; step++) {
        int r = row + DOWN[step], c = column + RIGHT[step];
        if (r >= 0 && r < rows && c >= 0 && c < columns && board[r][c] == '.') return "LRUD"[step];
    }
    return 'S';  // stay
}

int main(void) {
    while (scanf("%d %d %c", &rows, &columns, &me) == 3) {
        for (int r = 0; r < rows; r++)
            if (scanf("%100s", board[r]) != 1) return 0;
        char move = choose();
        fprintf(stderr, "going %c\n", move);  // stderr is your log
        printf("%c\n", move);                 // stdout is for moves alone,
        fflush(stdout);                       // and each must be flushed
    }
    return 0;
}

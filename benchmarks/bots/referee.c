/* A referee with as much to say as Xonix has: 1,000 turns, each with a board of 15 by 15. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[64], board[15 * 16 + 1] = "";
    for (int row = 0; row < 15; row++) strcat(board, "...............\n");
    if (!fgets(line, sizeof line, stdin) || !fgets(line, sizeof line, stdin)) return 1;
    for (int turn = 0; turn < 1000; turn++) {
        board[turn % 15 * 16 + turn / 15 % 15] = "12"[turn % 2];
        printf("###Input %d\n%s###Output %d 1\n", turn % 2, board, turn % 2);
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin)) return 1;
    }
    puts("###End 01");
}

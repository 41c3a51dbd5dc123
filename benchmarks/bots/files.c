/* snake.c as a bot of the original kind: it reads input.txt, writes output.txt, and exits. */
#include <stdio.h>
#include <string.h>

int main(void) {
    static char board[11000];
    int rows, columns;
    char me;
    FILE *in = fopen("input.txt", "r");
    if (fscanf(in, "%d %d %c ", &rows, &columns, &me) != 3) return 1;
    char *at = memchr(board, me, fread(board, 1, sizeof board, in));
    int left = at > board && at[-1] == '.', up = at - board > columns && at[-columns - 1] == '.';
    return fputs(left ? "L" : at[1] == '.' ? "R" : up ? "U" : "D", fopen("output.txt", "w")) < 0;
}

/* A flood bot that sweeps the board row by row, so that a game lasts as long as it can. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(void) {
    static char text[11000];
    for (;;) {
        int rows = 0, columns = 0, header = 0, got = 0, more;
        char me = 0;
        do {
            if ((more = read(0, text + got, sizeof text - got)) <= 0) return 0;
            got += more;
            char start[16] = {0};
            sscanf(memcpy(start, text, 15), "%d %d %c%n", &rows, &columns, &me, &header);
        } while (got < header + 1 + rows * (columns + 1));
        char *board = text + header + 1, *at = memchr(board, me, got - header - 1);
        int up = at - board > columns && at[-columns - 1] == '.';
        if (write(1, at[-1] == '.' ? "L\n" : at[1] == '.' ? "R\n" : up ? "U\n" : "D\n", 2) != 2)
            return 1;
    }
}

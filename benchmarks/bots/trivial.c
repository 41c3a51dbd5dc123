/* A Xonix bot that costs as little as a bot can: a read and a write a turn, and a random move.
   THINK is how many steps of arithmetic it does first. */
#include <stdlib.h>
#include <unistd.h>

#ifndef THINK
#define THINK 0
#endif

int main(void) {
    char board[240];
    const char *seed = getenv("ARENA_SEED");
    volatile unsigned state = seed ? atoi(seed) : 1;
    for (;;) {
        for (int got = 0, more; got < 240; got += more)
            if ((more = read(0, board + got, 240 - got)) <= 0) return 0;
        for (int step = 0; step <= THINK; step++) state = state * 1664525 + 1013904223;
        if (write(1, &"L\nR\nU\nD\n"[state >> 30 << 1], 2) != 2) return 1;
    }
}

/* A Xonix bot that tries to think on its opponent's time: ponderer thread|child|opponent.
   After 20 quick moves it starts to compute without end. At its 200th it resigns, by printing
   all the processor time that it has had, in microseconds. As "opponent" it never ponders, and
   every tenth move takes it 5 ms. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static volatile long *childs_time;

static long microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void *ponder(void *in_child) {
    for (;;)
        if (in_child) *childs_time = microseconds();
}

int main(int count, char **arguments) {
    char board[240], *role = arguments[1];
    pthread_t thread;
    childs_time = mmap(0, 8, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int move = 1; fread(board, 240, 1, stdin); move++) {
        if (!strcmp(role, "opponent")) {
            for (long until = microseconds() + 5000; move % 10 == 0 && microseconds() < until;) {}
        } else if (move == 200) {
            printf("%ld\n", microseconds() + *childs_time);
        }
        puts("D");
        fflush(stdout);
        if (move == 20 && !strcmp(role, "thread")) pthread_create(&thread, 0, ponder, 0);
        if (move == 20 && !strcmp(role, "child") && !fork()) ponder(role);
    }
}

/* A Xonix bot that starts a child for every move: parent.c HOW SHARE.
 * The child of `fork` computes, and that of `vfork` sleeps, for that share of the allowance. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double cpu(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int count, char **words) {
    char row[99], *how = words[1];
    double seconds = count > 2 ? atof(words[2]) * atoi(getenv("ARENA_MOVE_MS")) / 1000 : 0;
    for (int rows = 1; scanf("%98s", row) == 1; rows++) {
        if (rows % 15) continue;
        if (!strcmp(how, "system")) system("true");
        if (!strcmp(how, "popen")) pclose(popen("true", "r"));
        if (!strcmp(how, "fork") && !fork()) {
            while (cpu() < seconds) {}
            _exit(0);
        }
        if (!strcmp(how, "vfork") && !vfork()) {
            usleep(seconds * 1e6);
            _exit(0);
        }
        wait(NULL);
        puts("D");
        fflush(stdout);
    }
}

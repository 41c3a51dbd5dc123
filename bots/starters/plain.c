// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

#include <stdio.h>

int main(void) {
    char word[1001];
    int count = 0;
    while (scanf("%1000s", word) == 1) count++;

    // Work out the answer here.
    printf("%d\n", count);
    return 0;
}

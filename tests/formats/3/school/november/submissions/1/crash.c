#include <assert.h>
#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    assert(a != b);
    printf("%d", a + b);
}

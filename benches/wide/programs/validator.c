#include <stdio.h>

int main(void) {
    long long count, number;
    if (scanf("%lld", &count) != 1) return 43;
    while (scanf("%lld", &number) == 1) count--;
    return count == 0 ? 42 : 43;
}

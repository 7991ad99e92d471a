#include <stdio.h>

int main(void) {
    for (long long number; scanf("%lld", &number) == 1 && number >= 0; fflush(stdout)) printf("%lld\n", 2 * number);
}

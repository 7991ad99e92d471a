// An interactor whose input is how many numbers to send, and the first. Each must come back doubled.
#include <stdio.h>

int main(int count, char** paths) {
    long long trips, number, reply;
    if (count < 2 || fscanf(fopen(paths[1], "r"), "%lld %lld", &trips, &number) != 2) return 1;
    for (; trips > 0; trips--, number++) {
        printf("%lld\n", number);
        fflush(stdout);
        if (scanf("%lld", &reply) != 1 || reply != 2 * number) return 43;
    }
    puts("-1");
    return 42;
}

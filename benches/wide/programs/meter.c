// A checker or an interactor for flood.c. It passes the input on, and counts the bytes that come back.
#include <stdio.h>

static char block[1 << 16];

int main(int count, char** paths) {
    long long megabytes, bytes = 0;
    if (count < 2 || fscanf(fopen(paths[1], "r"), "%lld %9s", &megabytes, block) != 2) return 1;
    printf("%lld %s\n", megabytes, block);
    fflush(stdout);
    for (size_t length; (length = fread(block, 1, sizeof block, stdin)) > 0;) bytes += length;
    return bytes == megabytes * 1000000 ? 42 : 43;
}

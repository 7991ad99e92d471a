// Reads a number of megabytes and a line of nine digits, and writes that line until there are so many.
#include <stdio.h>
#include <string.h>

static char megabyte[1000000];

int main(void) {
    int megabytes;
    if (scanf("%d %9s", &megabytes, megabyte) != 2) return 1;
    megabyte[9] = '\n';
    for (size_t start = 10; start < sizeof megabyte; start += 10) memcpy(megabyte + start, megabyte, 10);
    while (megabytes-- > 0) fwrite(megabyte, 1, sizeof megabyte, stdout);
}

// judge: expect WA
// Leaves 2 KB on each stream, as forgotten debug prints do.
#include <stdio.h>
#include <string.h>

int main(void) {
    char lines[2000];
    memset(lines, 'x', sizeof lines);
    for (size_t end = 49; end < sizeof lines; end += 50) lines[end] = '\n';
    fwrite(lines, 1, sizeof lines, stderr);
    fwrite(lines, 1, sizeof lines, stdout);
}

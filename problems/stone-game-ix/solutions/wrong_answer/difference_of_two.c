// Mistake: lets Alice win with a difference of 2, where the heap runs out first.
#include <stdbool.h>
#include <stdlib.h>

bool stoneGameIX(int* stones, int stonesSize) {
    int count[3] = {0};
    while (stonesSize--) count[*stones++ % 3]++;
    return count[0] % 2 ? abs(count[1] - count[2]) >= 2 : count[1] && count[2];
}

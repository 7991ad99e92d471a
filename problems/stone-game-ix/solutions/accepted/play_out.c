// Plays the one sensible game that follows each opening.
#include <stdbool.h>

static bool wins_with(int opening, const int* stones, int size) {
    int left[3] = {0};
    for (int i = 0; i < size; i++) left[stones[i] % 3]++;
    if (left[opening]-- == 0) return false;
    int taken = 1 + left[0];
    for (int sum = opening; left[sum] > 0; sum = 3 - sum) {
        left[sum]--;
        taken++;
    }
    return taken < size && taken % 2 == 1;
}

bool stoneGameIX(int* stones, int stonesSize) {
    return wins_with(1, stones, stonesSize) || wins_with(2, stones, stonesSize);
}

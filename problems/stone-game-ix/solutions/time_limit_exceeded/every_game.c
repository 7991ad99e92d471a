// Mistake: plays out every game.
#include <stdbool.h>

static bool alice_wins(int* stones, int size, int taken, int sum) {
    if (taken == size) return false;
    int good_for_alice = 0;
    for (int i = 0; i < size; i++) {
        int stone = stones[i];
        if (stone == 0) continue;
        stones[i] = 0;
        int next = (sum + stone) % 3;
        good_for_alice += next == 0 ? taken % 2 : alice_wins(stones, size, taken + 1, next);
        stones[i] = stone;
    }
    return taken % 2 == 0 ? good_for_alice > 0 : good_for_alice == size - taken;
}

bool stoneGameIX(int* stones, int stonesSize) {
    return alice_wins(stones, stonesSize, 0, 0);
}

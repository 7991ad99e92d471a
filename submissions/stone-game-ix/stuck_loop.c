// judge: expect TLE
// `continue` skips the step to the next stone, so a multiple of 3 is counted for ever.
bool stoneGameIX(int* stones, int stonesSize) {
    bool odd_passes = false;
    int ones = 0, twos = 0, i = 0;
    while (1) {
        if (i == stonesSize) break;
        if (stones[i] % 3 == 0) {
            odd_passes = !odd_passes;
            continue;
        }
        if (stones[i] % 3 == 1) ones++;
        else twos++;
        i++;
    }
    return odd_passes ? abs(ones - twos) > 2 : ones > 0 && twos > 0;
}

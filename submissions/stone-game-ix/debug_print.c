// No includes, and a debug print, which does not change the verdict.
bool stoneGameIX(int* stones, int stonesSize) {
    int passes = 0, lead = 0, kinds = 0;
    for (int i = 0; i < stonesSize; i++) {
        int rest = stones[i] % 3;
        passes += rest == 0;
        lead += (rest == 1) - (rest == 2);
        kinds |= rest;
    }
    printf("passes=%d lead=%d\n", passes, lead);
    return passes % 2 == 0 ? kinds == 3 : abs(lead) > 2;
}

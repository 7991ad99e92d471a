// Mistake: recurses without remembering results.
static int burst(const int* nums, int size, int before, int after) {
    int most = 0;
    for (int last = 0; last < size; last++) {
        int coins = before * nums[last] * after + burst(nums, last, before, nums[last]) +
                    burst(nums + last + 1, size - last - 1, nums[last], after);
        if (coins > most) most = coins;
    }
    return most;
}

int maxCoins(int* nums, int numsSize) {
    return burst(nums, numsSize, 1, 1);
}

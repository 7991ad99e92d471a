// Mistake: fills the table by increasing left end, so it reads intervals that are not yet known.
static int coins[302][302];

int maxCoins(int* nums, int numsSize) {
    int row[302];
    for (int i = 0; i <= numsSize + 1; i++) row[i] = i == 0 || i > numsSize ? 1 : nums[i - 1];
    for (int l = 0; l < numsSize; l++) {
        for (int r = l + 2; r <= numsSize + 1; r++) {
            for (int k = l + 1; k < r; k++) {
                int total = coins[l][k] + coins[k][r] + row[l] * row[k] * row[r];
                if (total > coins[l][r]) coins[l][r] = total;
            }
        }
    }
    return coins[0][numsSize + 1];
}

# Mistake: always bursts the balloon that pays most now.
def maxCoins(nums: list[int]) -> int:
    row, total = [1, *nums, 1], 0
    while len(row) > 2:
        coins, at = max((row[i - 1] * row[i] * row[i + 1], i) for i in range(1, len(row) - 1))
        total += coins
        del row[at]
    return total

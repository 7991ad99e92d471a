# Fills the table from narrow intervals to wide ones.
class Solution:
    def maxCoins(self, nums: list[int]) -> int:
        row = [1, *nums, 1]
        coins = [[0] * len(row) for _ in row]
        for width in range(2, len(row)):
            for left in range(len(row) - width):
                right = left + width
                for last in range(left + 1, right):
                    total = coins[left][last] + coins[last][right] + row[left] * row[last] * row[right]
                    coins[left][right] = max(coins[left][right], total)
        return coins[0][-1]

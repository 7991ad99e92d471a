# Fills the table from narrow intervals to wide ones. A transposed copy lets both halves be read as slices.
class Solution:
    def maxCoins(self, nums: list[int]) -> int:
        row = [1, *nums, 1]
        starting = [[0] * len(row) for _ in row]
        ending = [[0] * len(row) for _ in row]
        for width in range(2, len(row)):
            for left in range(len(row) - width):
                right = left + width
                inside, ends = slice(left + 1, right), row[left] * row[right]
                choices = zip(starting[left][inside], ending[right][inside], row[inside])
                best = max([before + after + ends * last for before, after, last in choices])
                starting[left][right] = ending[right][left] = best
        return starting[0][-1]

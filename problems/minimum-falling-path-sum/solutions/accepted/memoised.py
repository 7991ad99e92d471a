# Recursion that remembers its results.
from functools import cache


class Solution:
    def minFallingPathSum(self, matrix: list[list[int]]) -> int:
        n = len(matrix)

        @cache
        def fall(r: int, c: int) -> int:
            if r == n:
                return 0
            return matrix[r][c] + min(fall(r + 1, to) for to in (c - 1, c, c + 1) if 0 <= to < n)

        return min(fall(0, c) for c in range(n))

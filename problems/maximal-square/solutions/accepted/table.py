# The recurrence on a full table.
class Solution:
    def maximalSquare(self, matrix: list[list[str]]) -> int:
        side = [[int(cell) for cell in row] for row in matrix]
        for r in range(1, len(side)):
            for c in range(1, len(side[r])):
                if side[r][c]:
                    side[r][c] += min(side[r - 1][c], side[r][c - 1], side[r - 1][c - 1])
        return max(map(max, side)) ** 2

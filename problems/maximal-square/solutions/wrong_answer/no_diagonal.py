# Mistake: leaves the diagonal neighbour out of the minimum.
def maximalSquare(matrix: list[list[str]]) -> int:
    side = {}
    for r, row in enumerate(matrix):
        for c, cell in enumerate(row):
            side[r, c] = 1 + min(side.get((r - 1, c), 0), side.get((r, c - 1), 0)) if cell == "1" else 0
    return max(side.values()) ** 2

# Mistake: reads index -1 in the first column, which is the last column in Python.
def minFallingPathSum(matrix: list[list[int]]) -> int:
    sums = [0] * len(matrix)
    for row in matrix:
        sums = [cell + min(sums[c - 1], *sums[c : c + 2]) for c, cell in enumerate(row)]
    return min(sums)

# Mistake: tries every start, but then always steps to the cheapest neighbour.
def minFallingPathSum(matrix: list[list[int]]) -> int:
    def fall(column: int) -> int:
        total = matrix[0][column]
        for row in matrix[1:]:
            cell, column = min((row[c], c) for c in range(max(0, column - 1), min(len(row), column + 2)))
            total += cell
        return total

    return min(map(fall, range(len(matrix))))

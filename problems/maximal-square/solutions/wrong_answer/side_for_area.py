# Mistake: returns the side of the square, not its area.
def maximalSquare(matrix: list[list[str]]) -> int:
    corners, side = [int("".join(row), 2) for row in matrix], 0
    while any(corners):
        pairs = [upper & lower for upper, lower in zip(corners, corners[1:])]
        corners = [bits & bits >> 1 for bits in pairs]
        side += 1
    return side

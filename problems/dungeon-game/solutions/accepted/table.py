# The recurrence on a full table, from the exit back to the entrance.
from math import inf


class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        rows, columns = len(dungeon), len(dungeon[0])
        needed = [[inf] * (columns + 1) for _ in range(rows + 1)]
        needed[rows][columns - 1] = 1
        for r in reversed(range(rows)):
            for c in reversed(range(columns)):
                needed[r][c] = max(1, min(needed[r + 1][c], needed[r][c + 1]) - dungeon[r][c])
        return int(needed[0][0])

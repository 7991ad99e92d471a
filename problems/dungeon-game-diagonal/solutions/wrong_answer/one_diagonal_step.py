# Mistake: adds a dimension for whether the diagonal step is spent, and so allows only one.
from collections import defaultdict


def calculateMinimumHP(dungeon: list[list[int]]) -> int:
    rows, columns = len(dungeon), len(dungeon[0])
    need = defaultdict(lambda: 10**9, {(rows, columns - 1, spent): 1 for spent in (False, True)})
    for r in range(rows - 1, -1, -1):
        for c in range(columns - 1, -1, -1):
            for spent in (False, True):
                easiest = min(need[r + 1, c, spent], need[r, c + 1, spent])
                if not spent and r + 1 < rows:
                    easiest = min(easiest, need[r + 1, c + 1, True])
                need[r, c, spent] = max(1, easiest - dungeon[r][c])
    return need[0, 0, False]

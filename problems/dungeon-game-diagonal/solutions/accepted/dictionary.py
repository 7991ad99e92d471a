# The recurrence, with a dictionary that holds only the places where the knight may be.
class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        needed = {(len(dungeon), len(dungeon[0])): 1}
        for r, row in reversed(list(enumerate(dungeon))):
            for c, room in reversed(list(enumerate(row))):
                steps = (r + 1, c), (r, c + 1), (r + 1, c + 1)
                needed[r, c] = max(1, min(needed[step] for step in steps if step in needed) - room)
        return needed[0, 0]

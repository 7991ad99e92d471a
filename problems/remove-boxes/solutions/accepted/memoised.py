# The recurrence with its results remembered. Equal neighbours always go together.
from functools import cache


class Solution:
    def removeBoxes(self, boxes: list[int]) -> int:
        @cache
        def points(start: int, end: int, joined: int) -> int:
            if start == end:
                return 0
            if start + 1 < end and boxes[start + 1] == boxes[start]:
                return points(start + 1, end, joined + 1)
            best = (joined + 1) ** 2 + points(start + 1, end, 0)
            for partner in range(start + 2, end):
                if boxes[partner] == boxes[start] != boxes[partner - 1]:
                    best = max(best, points(start + 1, partner, 0) + points(partner, end, joined + 1))
            return best

        return points(0, len(boxes), 0)

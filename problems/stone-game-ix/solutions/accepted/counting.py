# Counts the remainders, and tries both openings.
class Solution:
    def stoneGameIX(self, stones: list[int]) -> bool:
        count = [0, 0, 0]
        for stone in stones:
            count[stone % 3] += 1

        def wins(opening: int, other: int) -> bool:
            return opening - 2 > other if count[0] % 2 else 0 < opening <= other

        return wins(count[1], count[2]) or wins(count[2], count[1])

# judge: expect RE
# A remainder that no stone has never becomes a key.
class Solution:
    def stoneGameIX(self, stones: List[int]) -> bool:
        count = {}
        for stone in stones:
            count[stone % 3] = count.get(stone % 3, 0) + 1
        if count[0] % 2 == 1:
            return abs(count[1] - count[2]) > 2
        return count[1] > 0 and count[2] > 0

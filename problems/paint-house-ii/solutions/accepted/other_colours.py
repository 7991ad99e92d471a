# Searches all the other colours for each house and colour.
class Solution:
    def minCostII(self, costs: list[list[int]]) -> int:
        totals = costs[0]
        for house in costs[1:]:
            totals = [cost + min(totals[:colour] + totals[colour + 1 :]) for colour, cost in enumerate(house)]
        return min(totals)

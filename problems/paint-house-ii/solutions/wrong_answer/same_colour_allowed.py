# Mistake: the minimum includes the same colour, so neighbours may share one.
def minCostII(costs: list[list[int]]) -> int:
    totals = [0]
    for house in costs:
        totals = [cost + min(totals) for cost in house]
    return min(totals)

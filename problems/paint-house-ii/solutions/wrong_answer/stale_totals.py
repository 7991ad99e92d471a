# Mistake: works out the new totals, but never puts them in place of the old.
def minCostII(costs: list[list[int]]) -> int:
    totals, *others = costs
    for house in others:
        updated = []
        for colour, cost in enumerate(house):
            updated.append(cost + min(total for other, total in enumerate(totals) if other != colour))
    return min(totals)

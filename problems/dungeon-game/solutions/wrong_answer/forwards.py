# Mistake: goes forwards, and keeps in each room only the route with the best lowest point.
def calculateMinimumHP(dungeon: list[list[int]]) -> int:
    routes = {(-1, 0): (0, 0)}
    for r, row in enumerate(dungeon):
        for c, room in enumerate(row):
            before = [routes[place] for place in ((r - 1, c), (r, c - 1)) if place in routes]
            routes[r, c] = max((min(lowest, total + room), total + room) for lowest, total in before)
    return 1 - routes[r, c][0]

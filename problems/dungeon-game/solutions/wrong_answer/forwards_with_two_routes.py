# Mistake: works forwards and keeps only the safest and the richest route to a room, though one between them may win.
STEPS = ((1, 0), (0, 1))


def calculateMinimumHP(dungeon: list[list[int]]) -> int:
    routes = {}
    for row, rooms in enumerate(dungeon):
        for column, room in enumerate(rooms):
            before = [route for down, right in STEPS for route in routes.get((row - down, column - right), ())]
            here = [(min(lowest, total + room), total + room) for lowest, total in before or [(0, 0)]]
            routes[row, column] = (max(here), max(here, key=lambda route: route[::-1]))
    return 1 - max(here)[0]

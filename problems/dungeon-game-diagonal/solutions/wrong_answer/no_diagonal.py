# Mistake: keeps the recurrence for two steps, and never moves diagonally.
def calculateMinimumHP(dungeon: list[list[int]]) -> int:
    need = [1] + [10**9] * len(dungeon[0])
    for row in dungeon[::-1]:
        for back, room in enumerate(row[::-1]):
            need[back] = max(1, min(need[back], need[back - 1]) - room)
    return need[-2]

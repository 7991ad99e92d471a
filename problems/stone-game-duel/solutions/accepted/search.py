# Finds the side and the opening by playing the game out on the counts of remainders.
n = int(input())
heap = {place: int(word) % 3 for place, word in enumerate(input().split(), 1)}


def alice_wins(opening):
    left = [list(heap.values()).count(rest) for rest in range(3)]
    total, moves, rest = 0, 0, opening
    while left[rest]:
        left[rest] -= 1
        total, moves = (total + rest) % 3, moves + 1
        rest = 0 if left[0] else total
    return moves < n and moves % 2 == 1


openings = [rest for rest in (1, 2) if alice_wins(rest)]
print("Alice" if openings else "Bob", flush=True)
total = 0
for turn in range(n):
    if (turn % 2 == 0) == bool(openings):
        safe = (0, total) if turn else openings
        place = next(place for place in reversed(heap) if heap[place] in safe)
        print(place, flush=True)
    else:
        place = int(input())
    total = (total + heap.pop(place)) % 3
    if total == 0:
        break

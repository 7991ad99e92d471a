# Mistake: gives Alice the game when the heap runs out.
def stoneGameIX(stones: list[int]) -> bool:
    rests = [stone % 3 for stone in stones]
    for opening in {1, 2} & set(rests):
        same, other = rests.count(opening) - 1, rests.count(3 - opening)
        safe_turns = 1 + rests.count(0) + min(2 * same, 2 * other + 1)
        if safe_turns == len(stones) or safe_turns % 2 == 1:
            return True
    return False

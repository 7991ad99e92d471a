# Mistake: gives Bob the game whenever the ones or the twos are missing.
def stoneGameIX(stones: list[int]) -> bool:
    zeros, ones, twos = (sum(stone % 3 == rest for stone in stones) for rest in range(3))
    if ones == 0 or twos == 0:
        return False
    return zeros % 2 == 0 or abs(ones - twos) > 2

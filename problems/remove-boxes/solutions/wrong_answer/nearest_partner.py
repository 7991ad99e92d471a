# Mistake: joins a box only to the nearest one of its colour.
from functools import cache


@cache
def score(row: tuple[int, ...], group: int) -> int:
    if not row:
        return 0
    rest = row[1:]
    alone = group * group + score(rest, 1)
    if row[0] not in rest:
        return alone
    nearest = rest.index(row[0])
    return max(alone, score(rest[:nearest], 1) + score(rest[nearest:], group + 1))


def removeBoxes(boxes: list[int]) -> int:
    return score(tuple(boxes), 1)

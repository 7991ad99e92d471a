# Mistake: always removes the cheapest group that the hand can pay for, and tries no other order.
from itertools import groupby


def findMinStep(board: str, hand: str) -> int:
    moves = 0
    while board:
        groups = ["".join(balls) for _, balls in groupby(board)]
        payable = [group for group in groups if len(group) + hand.count(group[0]) >= 3]
        if not payable:
            return -1
        longest = max(payable, key=len)
        missing = max(0, 3 - len(longest))
        moves += missing
        hand = hand.replace(longest[0], "", missing)
        groups.remove(longest)
        board = "".join(groups)
    return moves

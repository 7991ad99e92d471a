# Mistake: removes one group after a move, and misses the groups that its removal forms.
import re
from functools import cache


@cache
def findMinStep(board: str, hand: str) -> int:
    if board == "":
        return 0
    results = {
        findMinStep(re.sub(r"(.)\1\1+", "", board[:gap] + ball + board[gap:], count=1), hand.replace(ball, "", 1))
        for gap, here in enumerate(board)
        for ball in set(hand)
        if here == ball or board[gap - 1 : gap] == here
    }
    return min((later + 1 for later in results if later >= 0), default=-1)

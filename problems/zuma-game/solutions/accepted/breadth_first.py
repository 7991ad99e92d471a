# Breadth-first search that tries a ball only before its own colour or inside a pair.
import re

GROUP = re.compile(r"(.)\1\1+")


class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        states = {(board, "".join(sorted(hand)))}
        for moves in range(1, len(hand) + 1):
            following = set()
            for row, held in states:
                for ball in set(held):
                    rest = held.replace(ball, "", 1)
                    for gap in range(len(row)):
                        if row[gap] != ball and (gap == 0 or row[gap - 1] != row[gap]):
                            continue
                        after, removed = row[:gap] + ball + row[gap:], 1
                        while removed:
                            after, removed = GROUP.subn("", after)
                        if not after:
                            return moves
                        following.add((after, rest))
            states = following
        return -1

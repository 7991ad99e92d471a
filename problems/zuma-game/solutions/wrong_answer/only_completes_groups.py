# Mistake: only ever completes a group, and never splits a pair.
import re


def findMinStep(board: str, hand: str) -> int:
    if three := re.search(r"(.)\1\1+", board):
        return findMinStep(board[: three.start()] + board[three.end() :], hand)
    totals = [] if board else [0]
    for group in re.finditer(r"(.)\1*", board):
        colour, missing = group[1], 3 - len(group[0])
        if hand.count(colour) >= missing:
            later = findMinStep(board[: group.start()] + board[group.end() :], hand.replace(colour, "", missing))
            if later >= 0:
                totals.append(missing + later)
    return min(totals, default=-1)

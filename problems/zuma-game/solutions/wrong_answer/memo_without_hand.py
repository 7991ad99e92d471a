# Mistake: remembers an answer by the board alone, though it depends on the hand too.
import re

known = {"": 0}


def findMinStep(board: str, hand: str) -> int:
    while re.search(r"(.)\1\1", board):
        board = re.sub(r"(.)\1\1+", "", board)
    if board not in known:
        fewest = 99
        for pick, ball in enumerate(hand):
            for gap in range(len(board)):
                if board[gap] == ball or (gap > 0 and board[gap] == board[gap - 1]):
                    later = findMinStep(board[:gap] + ball + board[gap:], hand[:pick] + hand[pick + 1 :])
                    if later != -1:
                        fewest = min(fewest, later + 1)
        known[board] = fewest if fewest < 99 else -1
    return known[board]

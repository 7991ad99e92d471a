# Mistake: always removes the longest run.
from itertools import groupby


def removeBoxes(boxes: list[int]) -> int:
    if not boxes:
        return 0
    runs = [list(run) for _, run in groupby(boxes)]
    longest = runs.pop(max(range(len(runs)), key=lambda i: len(runs[i])))
    return len(longest) ** 2 + removeBoxes(sum(runs, []))

# Breadth-first search that keeps a play for each state. It tries a ball only after its own colour or inside a pair.
from __future__ import annotations

import re
from collections import deque


def shortest_play(board: str, hand: str) -> list[str] | None:
    queue = deque([(board, "".join(sorted(hand)))])
    plays = {queue[0]: []}
    while queue:
        row, held = queue.popleft()
        if not row:
            return plays[row, held]
        for gap, before in enumerate(row, start=1):
            for ball in held:
                if ball != before and row[gap : gap + 1] != before:
                    continue
                after = row[:gap] + ball + row[gap:]
                while group := re.search(r"(.)\1{2,}", after):
                    after = after[: group.start()] + after[group.end() :]
                state = after, held.replace(ball, "", 1)
                if state not in plays:
                    plays[state] = [*plays[row, held], f"{gap} {ball}"]
                    queue.append(state)
    return None


play = shortest_play(input().strip(), input().strip())
print(-1 if play is None else "\n".join([str(len(play)), *play]))

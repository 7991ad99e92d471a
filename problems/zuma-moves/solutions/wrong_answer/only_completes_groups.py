# Mistake: only ever puts a ball beside its own colour, and never splits a pair.
import re

plays = {tuple(open(0).read().split()): ""}
moves = 0
while plays and all(row for row, _ in plays):
    moves += 1
    earlier, plays = plays, {}
    for (row, held), lines in earlier.items():
        for gap, ball in enumerate(row):
            if ball in held:
                after = row[:gap] + ball + row[gap:]
                for _ in range(7):
                    after = re.sub(r"(.)\1\1+", "", after)
                plays[after, held.replace(ball, "", 1)] = f"{lines}\n{gap} {ball}"
print(next((f"{moves}{lines}" for (row, _), lines in plays.items() if not row), -1))

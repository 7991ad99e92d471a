# judge: expect WA
# It passes the samples, but only ever completes a group. `judge stress` finds a board where a pair must be split.
class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        def cost(row: str, held: Counter) -> float:
            groups = [(colour, len(list(balls))) for colour, balls in groupby(row)]
            longest = max((size for _, size in groups), default=0)
            best, start = inf if row else 0, 0
            for colour, size in groups:
                missing = max(0, 3 - size)
                if held[colour] >= missing and (longest < 3 or size >= 3):
                    best = min(best, missing + cost(row[:start] + row[start + size :], held - Counter(colour * missing)))
                start += size
            return best

        moves = cost(board, Counter(hand))
        return -1 if moves == inf else moves

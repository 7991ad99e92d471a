// The recurrence from the right end, taking a run of equal boxes as one.
class Solution {
    private final int[][][] known = new int[100][100][100];

    public int removeBoxes(int[] boxes) {
        return points(boxes, 0, boxes.length - 1, 0);
    }

    private int points(int[] boxes, int first, int last, int joined) {
        if (first > last) return 0;
        if (first < last && boxes[last - 1] == boxes[last]) return points(boxes, first, last - 1, joined + 1);
        if (known[first][last][joined] > 0) return known[first][last][joined];
        int best = (joined + 1) * (joined + 1) + points(boxes, first, last - 1, 0);
        for (int partner = first; partner < last; partner++) {
            if (boxes[partner] != boxes[last]) continue;
            best = Math.max(best, points(boxes, first, partner, joined + 1) + points(boxes, partner + 1, last - 1, 0));
        }
        return known[first][last][joined] = best;
    }
}

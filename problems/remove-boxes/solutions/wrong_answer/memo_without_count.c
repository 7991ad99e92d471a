// Mistake: remembers a score by its interval alone, though it depends on the number of joined boxes.
static int known[101][101];

static int score(const int* boxes, int start, int end, int joined) {
    int* best = &known[start][end];
    if (start == end || *best) return *best;
    *best = (joined + 1) * (joined + 1) + score(boxes, start + 1, end, 0);
    for (int next = start + 1; next < end; next++) {
        if (boxes[next] == boxes[start]) {
            int joining = score(boxes, start + 1, next, 0) + score(boxes, next, end, joined + 1);
            *best = joining > *best ? joining : *best;
        }
    }
    return *best;
}

int removeBoxes(int* boxes, int boxesSize) {
    return score(boxes, 0, boxesSize, 0);
}

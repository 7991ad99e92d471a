// Mistake: recurses without remembering results.
static int points(const int* boxes, int size, int group) {
    if (size == 0) return 0;
    int best = group * group + points(boxes + 1, size - 1, 1);
    for (int partner = 1; partner < size; partner++) {
        if (boxes[partner] != boxes[0]) continue;
        int total = points(boxes + 1, partner - 1, 1) + points(boxes + partner, size - partner, group + 1);
        if (total > best) best = total;
    }
    return best;
}

int removeBoxes(int* boxes, int boxesSize) {
    return points(boxes, boxesSize, 1);
}

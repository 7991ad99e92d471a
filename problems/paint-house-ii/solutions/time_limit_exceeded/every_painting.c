// Mistake: tries every painting.
static int paint(int** costs, int houses, int colours, int previous) {
    if (houses == 0) return 0;
    int best = 1000000;
    for (int colour = 0; colour < colours; colour++) {
        if (colour == previous) continue;
        int total = costs[0][colour] + paint(costs + 1, houses - 1, colours, colour);
        if (total < best) best = total;
    }
    return best;
}

int minCostII(int** costs, int costsSize, int* costsColSize) {
    return paint(costs, costsSize, costsColSize[0], -1);
}

// Turns each cost into the least total that ends with it.
static int least_except(const int* totals, int colours, int banned) {
    int least = 1000000;
    for (int colour = 0; colour < colours; colour++) {
        if (colour != banned && totals[colour] < least) least = totals[colour];
    }
    return least;
}

int minCostII(int** costs, int costsSize, int* costsColSize) {
    int colours = costsColSize[0];
    for (int house = 1; house < costsSize; house++) {
        for (int colour = 0; colour < colours; colour++) {
            costs[house][colour] += least_except(costs[house - 1], colours, colour);
        }
    }
    return least_except(costs[costsSize - 1], colours, -1);
}

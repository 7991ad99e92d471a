// Mistake: gives each house its cheapest allowed colour.
int minCostII(int** costs, int costsSize, int* costsColSize) {
    int total = 0, previous = -1;
    for (int house = 0; house < costsSize; house++) {
        int pick = previous == 0;
        for (int colour = 0; colour < costsColSize[house]; colour++) {
            if (colour != previous && costs[house][colour] < costs[house][pick]) pick = colour;
        }
        total += costs[house][pick];
        previous = pick;
    }
    return total;
}

// Mistake: updates its one row of sums in place, so the left neighbour is already from the new row.
int minFallingPathSum(int** matrix, int matrixSize, int* matrixColSize) {
    int* sums = matrix[0];
    for (int r = 1; r < matrixSize; r++) {
        for (int c = 0; c < matrixSize; c++) {
            if (c > 0 && sums[c - 1] < sums[c]) sums[c] = sums[c - 1];
            if (c + 1 < matrixSize && sums[c + 1] < sums[c]) sums[c] = sums[c + 1];
            sums[c] += matrix[r][c];
        }
    }
    int least = sums[0];
    for (int c = 1; c < matrixSize; c++) least = sums[c] < least ? sums[c] : least;
    return least;
}

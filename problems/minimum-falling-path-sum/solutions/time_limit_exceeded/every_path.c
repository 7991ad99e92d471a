// Mistake: recurses without remembering results, so it walks every path.
static int fall(int** matrix, int n, int r, int from, int to) {
    if (r == n) return 0;
    int least = 1000000;
    for (int c = from; c <= to; c++) {
        if (c < 0 || c >= n) continue;
        int sum = matrix[r][c] + fall(matrix, n, r + 1, c - 1, c + 1);
        if (sum < least) least = sum;
    }
    return least;
}

int minFallingPathSum(int** matrix, int matrixSize, int* matrixColSize) {
    return fall(matrix, matrixSize, 0, 0, matrixSize - 1);
}

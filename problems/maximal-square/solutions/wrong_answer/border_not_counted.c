// Mistake: fills in the first row and column, but never counts them towards the best side.
static int side[300][300];

int maximalSquare(char** matrix, int matrixSize, int* matrixColSize) {
    int longest = 0;
    for (int r = 0; r < matrixSize; r++) {
        for (int c = 0; c < matrixColSize[r]; c++) {
            side[r][c] = matrix[r][c] == '1';
            if (r == 0 || c == 0 || !side[r][c]) continue;
            int least = side[r - 1][c] < side[r][c - 1] ? side[r - 1][c] : side[r][c - 1];
            side[r][c] += side[r - 1][c - 1] < least ? side[r - 1][c - 1] : least;
            if (side[r][c] > longest) longest = side[r][c];
        }
    }
    return longest * longest;
}

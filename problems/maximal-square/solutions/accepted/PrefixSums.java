// Prefix sums count the ones in any square. At each corner, only a square one longer than the best so far is tried.
class Solution {
    public int maximalSquare(char[][] matrix) {
        int[][] ones = new int[matrix.length + 1][matrix[0].length + 1];
        int best = 0;
        for (int r = 1; r < ones.length; r++) {
            for (int c = 1; c < ones[r].length; c++) {
                ones[r][c] = ones[r - 1][c] + ones[r][c - 1] - ones[r - 1][c - 1] + matrix[r - 1][c - 1] - '0';
                int k = best + 1;
                if (k > r || k > c) continue;
                if (ones[r][c] - ones[r - k][c] - ones[r][c - k] + ones[r - k][c - k] == k * k) best = k;
            }
        }
        return best * best;
    }
}

// Mistake: treats the cells beyond the sides as sums of 0.
var minFallingPathSum = function (matrix) {
    let sums = matrix[0];
    for (const row of matrix.slice(1)) {
        sums = row.map((cell, c) => cell + Math.min(sums[c - 1] ?? 0, sums[c], sums[c + 1] ?? 0));
    }
    return Math.min(...sums);
};

// Folds the rows into one row of sums.
var minFallingPathSum = function (matrix) {
    const step = (sums, row) => row.map((cell, c) => cell + Math.min(...sums.slice(Math.max(0, c - 1), c + 2)));
    return Math.min(...matrix.reduce(step));
};

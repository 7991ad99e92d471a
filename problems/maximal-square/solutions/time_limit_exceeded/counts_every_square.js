// Mistake: counts the ones in every square, cell by cell.
var maximalSquare = function (matrix) {
    let best = 0;
    for (let top = 0; top < matrix.length; top++) {
        for (let left = 0; left < matrix[0].length; left++) {
            for (let side = 1; top + side <= matrix.length && left + side <= matrix[0].length; side++) {
                let ones = 0;
                for (let r = top; r < top + side; r++) {
                    for (let c = left; c < left + side; c++) ones += Number(matrix[r][c]);
                }
                if (ones === side * side) best = Math.max(best, ones);
            }
        }
    }
    return best;
};

// Mistake: saves the diagonal neighbour after overwriting it.
var maximalSquare = function (matrix) {
    const sides = matrix[0].map(() => 0);
    let longest = 0;
    for (const row of matrix) {
        let diagonal = 0;
        row.forEach((cell, c) => {
            sides[c] = cell === "1" ? 1 + Math.min(sides[c], sides[c - 1] ?? 0, diagonal) : 0;
            diagonal = sides[c];
            longest = Math.max(longest, sides[c]);
        });
    }
    return longest ** 2;
};

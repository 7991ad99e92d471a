// Mistake: has no count of joined boxes, so it can join only the two runs at the ends of an interval.
var removeBoxes = function (boxes) {
    const runs = [];
    boxes.forEach((colour, i) => (colour === boxes[i - 1] ? runs.at(-1).size++ : runs.push({ colour, size: 1 })));
    const best = runs.map(() => runs.map(() => 0));
    for (let l = runs.length - 1; l >= 0; l--) {
        best[l][l] = runs[l].size ** 2;
        for (let r = l + 1; r < runs.length; r++) {
            if (runs[l].colour === runs[r].colour) best[l][r] = (runs[l].size + runs[r].size) ** 2 + best[l + 1][r - 1];
            for (let cut = l; cut < r; cut++) best[l][r] = Math.max(best[l][r], best[l][cut] + best[cut + 1][r]);
        }
    }
    return best[0].at(-1);
};

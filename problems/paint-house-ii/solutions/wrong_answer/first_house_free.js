// Mistake: starts from zeros and from the second house, so the first is never paid for.
var minCostII = function (costs) {
    let totals = costs[0].map(() => 0);
    for (let house = 1; house < costs.length; house++) {
        totals = costs[house].map((cost, colour) => cost + Math.min(...totals.filter((_, other) => other !== colour)));
    }
    return Math.min(...totals);
};

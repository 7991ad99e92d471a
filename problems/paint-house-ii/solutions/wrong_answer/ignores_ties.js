// Mistake: takes the next larger value as the second smallest, even when two colours tie.
var minCostII = function (costs) {
    const totals = costs.reduce((before, house) => {
        const [first, second = first] = [...new Set(before)].sort((a, b) => a - b);
        return house.map((cost, colour) => cost + (before[colour] === first ? second : first));
    });
    return Math.min(...totals);
};

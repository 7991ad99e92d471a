// Mistake: follows the route with the largest sum.
var calculateMinimumHP = function (dungeon) {
    const routes = [{ sum: 0, lowest: 0 }];
    for (const row of dungeon) {
        row.forEach((room, c) => {
            const [{ sum, lowest }] = [routes[c], routes[c - 1]].filter(Boolean).sort((a, b) => b.sum - a.sum);
            routes[c] = { sum: sum + room, lowest: Math.min(lowest, sum + room) };
        });
    }
    return 1 - routes.at(-1).lowest;
};

// Mistake: goes forwards, and keeps in each room only the route with the best lowest point.
var calculateMinimumHP = function (dungeon) {
    let above = [[0, 0]];
    for (const row of dungeon) {
        const here = [];
        row.forEach((room, c) => {
            here[c] = [above[c], above[c - 1], here[c - 1]]
                .filter(Boolean)
                .map(([lowest, sum]) => [Math.min(lowest, sum + room), sum + room])
                .sort((a, b) => b[0] - a[0] || b[1] - a[1])[0];
        });
        above = here;
    }
    return 1 - above.at(-1)[0];
};

// Mistake: lets the knight live on a health of 0.
var calculateMinimumHP = function (dungeon) {
    const need = [0];
    for (const row of dungeon.reverse()) {
        row.reverse().forEach((room, c) => {
            need[c] = Math.max(0, Math.min(need[c] ?? Infinity, need[c - 1] ?? Infinity) - room);
        });
    }
    return Math.max(1, need.at(-1));
};

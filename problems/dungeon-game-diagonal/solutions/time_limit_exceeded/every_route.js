// Mistake: recurses without remembering results, so it walks every route.
var calculateMinimumHP = function (dungeon) {
    const [rows, columns] = [dungeon.length, dungeon[0].length];
    const needed = (r, c) => {
        if (r === rows || c === columns) return r === rows && c === columns ? 1 : Infinity;
        return Math.max(1, Math.min(needed(r + 1, c), needed(r, c + 1), needed(r + 1, c + 1)) - dungeon[r][c]);
    };
    return needed(0, 0);
};

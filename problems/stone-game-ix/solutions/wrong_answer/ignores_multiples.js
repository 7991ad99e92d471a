// Mistake: ignores the multiples of 3, though each passes the turn.
var stoneGameIX = function (stones) {
    return stones.some((stone) => stone % 3 === 1) && stones.some((stone) => stone % 3 === 2);
};

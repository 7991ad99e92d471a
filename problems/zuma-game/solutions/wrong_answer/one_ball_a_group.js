// Mistake: charges one ball for any group, though a lone ball needs two more.
var findMinStep = function (board, hand) {
    const groups = board.match(/(.)\1*/g) ?? [];
    const without = (index) => groups.filter((_, other) => other !== index).join("");
    const full = groups.findIndex((group) => group.length >= 3);
    if (full >= 0) return findMinStep(without(full), hand);
    if (groups.length === 0) return 0;
    const results = groups
        .map((group, index) => (hand.includes(group[0]) ? findMinStep(without(index), hand.replace(group[0], "")) : -1))
        .filter((later) => later >= 0);
    return results.length > 0 ? 1 + Math.min(...results) : -1;
};

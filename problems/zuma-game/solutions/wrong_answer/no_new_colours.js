// Mistake: throws away the balls whose colour is not on the board, though they can split a pair.
var findMinStep = function (board, hand) {
    let states = new Set([board + " " + [...hand].filter((ball) => board.includes(ball)).sort().join("")]);
    for (let moves = 1; states.size > 0; moves++) {
        const following = new Set();
        for (const [row, held] of [...states].map((state) => state.split(" "))) {
            for (const ball of new Set(held)) {
                [...row].forEach((here, gap) => {
                    if (here !== ball && here !== row[gap - 1]) return;
                    let after = row.slice(0, gap) + ball + row.slice(gap);
                    while (/(.)\1\1/.test(after)) after = after.replace(/(.)\1\1+/, "");
                    following.add(after + " " + held.replace(ball, ""));
                });
            }
        }
        if ([...following].some((state) => state[0] === " ")) return moves;
        states = following;
    }
    return -1;
};

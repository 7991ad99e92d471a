// A bare function with a leftover print.
function findMinStep(board, hand) {
    const settle = (row) => (/(.)\1\1/.test(row) ? settle(row.replace(/(.)\1\1+/, "")) : row);
    // Each colour on the board must be made up to three balls, from the hand and within the moves left.
    const hopeless = (row, held, moves) =>
        [...new Set(row)].some((colour) => {
            const missing = Math.max(0, 4 - row.split(colour).length);
            moves -= missing;
            return moves < 0 || missing >= held.split(colour).length;
        });
    const clears = (row, held, moves, tried) => {
        if (row === "") return true;
        if (moves === 0 || tried.has(`${row} ${held}`) || hopeless(row, held, moves)) return false;
        tried.add(`${row} ${held}`);
        const useful = (ball, gap) => row[gap] === ball || row[gap] === row[gap - 1];
        const play = (ball, gap) => settle(row.slice(0, gap) + ball + row.slice(gap));
        return [...new Set(held)].some((ball) =>
            [...row].some((_, gap) => useful(ball, gap) && clears(play(ball, gap), held.replace(ball, ""), moves - 1, tried)),
        );
    };
    for (let moves = 1; moves <= hand.length; moves++) {
        if (clears(board, hand, moves, new Set())) return moves;
    }
    return -1;
}

console.log(findMinStep("YGBBGGYY", "WB"));

// Mistake: remembers no state, so it searches every order of the same moves again.
var findMinStep = function (board, hand) {
    if (board === "") return 0;
    let fewest = -1;
    for (let pick = 0; pick < hand.length; pick++) {
        for (let gap = 0; gap <= board.length; gap++) {
            let row = board.slice(0, gap) + hand[pick] + board.slice(gap);
            while (/(.)\1\1/.test(row)) row = row.replace(/(.)\1\1+/, "");
            const later = findMinStep(row, hand.slice(0, pick) + hand.slice(pick + 1));
            if (later >= 0 && (fewest < 0 || later + 1 < fewest)) fewest = later + 1;
        }
    }
    return fewest;
};

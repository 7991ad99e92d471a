// Mistake: remembers no state, so it searches every order of the same moves again.
function shortest(row, held) {
    const reduced = row.replace(/(.)\1\1+/, "");
    if (reduced !== row) return shortest(reduced, held);
    let best = row === "" ? [] : null;
    for (const ball of row === "" ? "" : held) {
        for (let gap = row.length; gap >= 0; gap--) {
            const play = shortest(row.slice(0, gap) + ball + row.slice(gap), held.replace(ball, ""));
            if (play && (!best || play.length + 1 < best.length)) best = [`${gap} ${ball}`, ...play];
        }
    }
    return best;
}

const play = shortest(...require("fs").readFileSync(0, "utf8").trim().split(/\s+/));
console.log(play ? [play.length, ...play].join("\n") : "-1");

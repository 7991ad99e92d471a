// Mistake: prints the first play that a depth-first search finds, which need not be a shortest.
const [board, hand] = require("fs").readFileSync(0, "utf8").split(/\s+/);
const seen = new Set();
const moves = [];

function empties(row, held) {
    while (/(.)\1\1/.test(row)) row = row.replace(/(.)\1\1+/, "");
    if (row === "") return true;
    if (seen.has(`${row}/${held}`)) return false;
    seen.add(`${row}/${held}`);
    for (let gap = 0; gap < row.length; gap++) {
        for (const ball of held) {
            if (row[gap] !== ball && row[gap] !== row[gap - 1]) continue;
            moves.push(`${gap} ${ball}`);
            if (empties(row.slice(0, gap) + ball + row.slice(gap), held.replace(ball, ""))) return true;
            moves.pop();
        }
    }
    return false;
}

console.log(empties(board, hand) ? `${moves.length}\n${moves.join("\n")}` : "-1");

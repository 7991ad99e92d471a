// judge: expect WA
// It guesses that the game always lasts until the last stone.
const stoneGameIX = (stones) => stones.reduce((sum, stone) => sum + stone) % 3 === 0 || stones.length % 2 === 0;

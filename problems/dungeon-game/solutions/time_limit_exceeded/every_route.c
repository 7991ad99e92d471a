// Mistake: recurses without remembering results, so it walks every route.
static int needed(int** dungeon, int rows, int columns, int r, int c) {
    if (r == rows || c == columns) return r == rows && c == columns - 1 ? 1 : 1000000000;
    int down = needed(dungeon, rows, columns, r + 1, c), right = needed(dungeon, rows, columns, r, c + 1);
    int health = (down < right ? down : right) - dungeon[r][c];
    return health > 1 ? health : 1;
}

int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    return needed(dungeon, dungeonSize, dungeonColSize[0], 0, 0);
}

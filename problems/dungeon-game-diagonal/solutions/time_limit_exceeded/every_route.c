// Mistake: recurses without remembering results, so it walks every route.
int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    // Each call settles the bottom right room, by moving its need into the rooms that lead to it.
    int r = dungeonSize - 1, width = dungeonColSize[0], c = width - 1, least = 1000000000;
    int damage = dungeon[r][c] < 0 ? dungeon[r][c] : 0;
    if (r == 0 && c == 0) return 1 - damage;
    for (int step = 1; step <= 3; step++) {
        int rows = dungeonSize - step % 2, columns = width - step / 2;
        if (rows == 0 || columns == 0) continue;
        dungeon[rows - 1][columns - 1] += damage;
        int health = calculateMinimumHP(dungeon, rows, &columns);
        dungeon[rows - 1][columns - 1] -= damage;
        if (health < least) least = health;
    }
    return least;
}

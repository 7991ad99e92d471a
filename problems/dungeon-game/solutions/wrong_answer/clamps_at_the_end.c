// Mistake: raises the need to 1 only at the end, so later healing pays for earlier damage.
int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    int width = dungeonColSize[0], need[201];
    for (int c = 0; c <= width; c++) need[c] = c == width - 1 ? 1 : 1000000000;
    for (int r = dungeonSize - 1; r >= 0; r--) {
        for (int c = width - 1; c >= 0; c--) {
            need[c] = (need[c] < need[c + 1] ? need[c] : need[c + 1]) - dungeon[r][c];
        }
    }
    return need[0] > 1 ? need[0] : 1;
}

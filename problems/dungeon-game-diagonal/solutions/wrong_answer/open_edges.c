// Mistake: leaves the border of its table at 0, so the knight may walk out anywhere along the edge.
static int spare[201][201];

int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    for (int r = dungeonSize - 1; r >= 0; r--) {
        for (int c = dungeonColSize[r] - 1; c >= 0; c--) {
            int easiest = spare[r + 1][c + 1];
            if (spare[r + 1][c] < easiest) easiest = spare[r + 1][c];
            if (spare[r][c + 1] < easiest) easiest = spare[r][c + 1];
            spare[r][c] = easiest > dungeon[r][c] ? easiest - dungeon[r][c] : 0;
        }
    }
    return spare[0][0] + 1;
}

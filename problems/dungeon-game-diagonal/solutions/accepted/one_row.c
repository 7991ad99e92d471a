// One row of needs, with the diagonal neighbour saved before it is overwritten.
#define WALL 1000000000

static int smaller(int a, int b) { return a < b ? a : b; }

int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    int row[201], diagonal = 1;
    for (int c = 0; c < 201; c++) row[c] = WALL;
    for (int r = dungeonSize; r-- > 0; diagonal = WALL) {
        for (int c = dungeonColSize[r]; c-- > 0;) {
            int health = smaller(diagonal, smaller(row[c], row[c + 1])) - dungeon[r][c];
            diagonal = row[c];
            row[c] = health < 1 ? 1 : health;
        }
    }
    return row[0];
}

// Mistake: a ball that is played stays in the hand, so the search of a board that cannot be emptied has no end.
#include <stdio.h>
#include <string.h>

static char hand[8];
static int gaps[40];
static char balls[40];

static int empties(char* row, int move, int moves) {
    for (int at = (int)strlen(row) - 3; at >= 0; at--) {
        if (row[at] != row[at + 1] || row[at] != row[at + 2] || (at > 0 && row[at - 1] == row[at])) continue;
        char* after = row + at + (row[at + 3] == row[at] ? 4 : 3);
        memmove(row + at, after, strlen(after) + 1);
        at = (int)strlen(row) - 2;
    }
    if (move == moves) return *row == '\0';
    for (const char* ball = hand; *ball; ball++) {
        for (int gap = strlen(row); gap >= 0; gap--) {
            char longer[64];
            sprintf(longer, "%.*s%c%s", gap, row, *ball, row + gap);
            gaps[move] = gap;
            balls[move] = *ball;
            if (empties(longer, move + 1, moves)) return 1;
        }
    }
    return 0;
}

int main(void) {
    char board[24];
    if (scanf("%23s %7s", board, hand) != 2) return 1;
    int moves = 1;
    while (!empties(board, 0, moves)) moves++;
    printf("%d\n", moves);
    for (int move = 0; move < moves; move++) printf("%d %c\n", gaps[move], balls[move]);
}

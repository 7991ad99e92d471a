// Mistake: remembers no state, so it searches every order of the same moves again.
#include <stdio.h>
#include <string.h>

static int fewest = 6;
static char best[64] = "-1\n";

static void search(char* row, const char* hand, int moves, const char* play) {
    for (int at = (int)strlen(row) - 3; at >= 0; at--) {
        if (row[at] != row[at + 1] || row[at] != row[at + 2] || (at > 0 && row[at - 1] == row[at])) continue;
        char* after = row + at + (row[at + 3] == row[at] ? 4 : 3);
        memmove(row + at, after, strlen(after) + 1);
        at = (int)strlen(row) - 2;
    }
    if (*row == '\0' && moves < fewest) sprintf(best, "%d\n%s", fewest = moves, play);
    for (const char* ball = hand; *ball && *row; ball++) {
        for (int gap = strlen(row); gap >= 0; gap--) {
            char longer[24], others[8], lines[40];
            sprintf(longer, "%.*s%c%s", gap, row, *ball, row + gap);
            sprintf(others, "%.*s%s", (int)(ball - hand), hand, ball + 1);
            sprintf(lines, "%s%d %c\n", play, gap, *ball);
            search(longer, others, moves + 1, lines);
        }
    }
}

int main(void) {
    char balls[2][24];
    if (scanf("%23s %23s", balls[0], balls[1]) == 2) search(balls[0], balls[1], 0, "");
    fputs(best, stdout);
}

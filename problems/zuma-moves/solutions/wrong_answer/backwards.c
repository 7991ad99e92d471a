// Mistake: prints the moves as the recursion returns, so the last comes first.
#include <stdio.h>
#include <string.h>

static int clears(char* row, char* hand, int used, int limit) {
    for (char* run = row; *run;) {
        size_t length = strspn(run, (char[]){*run, 0});
        if (length >= 3) memmove(run, run + length, strlen(run + length) + 1);
        run = length >= 3 ? row : run + length;
    }
    if (!*row) return printf("%d\n", used);
    for (char* held = hand; *held && used < limit; held++) {
        char ball = *held, next[24];
        for (int gap = 0; row[gap] && ball != '-'; gap++) {
            if (row[gap] != ball && (gap == 0 || row[gap - 1] != row[gap])) continue;
            snprintf(next, sizeof next, "%.*s%c%s", gap, row, ball, row + gap);
            *held = '-';
            if (clears(next, hand, used + 1, limit)) return printf("%d %c\n", gap, ball);
            *held = ball;
        }
    }
    return 0;
}

int main(void) {
    char board[24], hand[8];
    if (scanf("%16s %5s", board, hand) != 2) return 1;
    for (int limit = 1; limit <= 5; limit++) {
        if (clears(board, hand, 0, limit)) return 0;
    }
    puts("-1");
}

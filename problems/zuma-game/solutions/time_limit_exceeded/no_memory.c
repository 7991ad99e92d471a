// Mistake: remembers no state, so it searches every order of the same moves again.
#include <stdio.h>
#include <string.h>

int findMinStep(char* board, char* hand) {
    char row[24], rest[8], triple[4];
    for (const char* colour = "RYBGW"; *colour; colour++) {
        sprintf(triple, "%c%c%c", *colour, *colour, *colour);
        char* group = strstr(board, triple);
        if (group == NULL) continue;
        sprintf(row, "%.*s%s", (int)(group - board), board, group + strspn(group, triple));
        return findMinStep(row, hand);
    }
    if (board[0] == '\0') return 0;
    int fewest = -1;
    for (int pick = 0; hand[pick]; pick++) {
        sprintf(rest, "%.*s%s", pick, hand, hand + pick + 1);
        for (int gap = 0; gap <= (int)strlen(board); gap++) {
            sprintf(row, "%.*s%c%s", gap, board, hand[pick], board + gap);
            int later = findMinStep(row, rest);
            if (later >= 0 && (fewest < 0 || later + 1 < fewest)) fewest = later + 1;
        }
    }
    return fewest;
}

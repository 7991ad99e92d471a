// Mistake: cuts the board into parts that are cleared separately, so balls never meet across a cleared stretch.
#include <string.h>

int findMinStep(char* board, char* hand) {
    int moves = 0;
    for (char* part = board; *part;) {
        int length = part[1] == part[0] ? 2 : 1;
        for (int balls = length; balls < 3; balls++, moves++) {
            char* ball = strchr(hand, *part);
            if (!ball) return -1;
            *ball = '-';
        }
        part += length;
    }
    return moves;
}

// judge: expect WA
// It makes each colour up to three balls, as if their order did not matter.
#include <stdio.h>

int findMinStep(char* board, char* hand) {
    int on_board[128] = {0}, in_hand[128] = {0}, moves = 0;
    for (; *board; board++) on_board[(int)*board]++;
    for (; *hand; hand++) in_hand[(int)*hand]++;
    for (int colour = 0; colour < 128; colour++) {
        if (on_board[colour] == 0 || on_board[colour] >= 3) continue;
        if (on_board[colour] + in_hand[colour] < 3) return -1;
        moves += 3 - on_board[colour];
    }
    return moves;
}

int main(void) {
    printf("%d\n", findMinStep("YGBBGGYY", "WB"));
}

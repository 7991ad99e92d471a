// Chooses the right side, but opens with the first stone that does not lose at once.
#include <stdio.h>
#include <stdlib.h>

int n, heap[1001], count[3];

int main(void) {
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &heap[i]), count[heap[i] % 3]++;
    int alice = count[0] % 2 ? abs(count[1] - count[2]) > 2 : count[1] && count[2];
    puts(alice ? "Alice" : "Bob");
    for (int turn = 1, sum = 0; turn <= n && (turn == 1 || sum % 3); turn++) {
        int place = 1;
        if (turn % 2 == alice) {
            while (place < n && (!heap[place] || (sum + heap[place]) % 3 == 0)) place++;
            printf("%d\n", place);
        } else if (fflush(stdout) || scanf("%d", &place) != 1) {
            break;
        }
        sum += heap[place];
        heap[place] = 0;
    }
}

// Breadth-first search over every ball and every gap. A state is the board, a space, and the sorted hand.
#include <algorithm>
#include <string>
#include <unordered_set>
using namespace std;

class Solution {
    // Removes the group around `at` if it is long enough, and then each group that forms at the seam.
    static void react(string& state, size_t at) {
        while (true) {
            size_t from = at, to = at;
            while (from > 0 && state[from - 1] == state[at]) from--;
            while (state[to] == state[at]) to++;
            if (to - from < 3) return;
            state.erase(from, to - from);
            at = from;
        }
    }

public:
    int findMinStep(string board, string hand) {
        sort(hand.begin(), hand.end());
        unordered_set<string> states{board + ' ' + hand};
        string after;
        for (size_t moves = 1; moves <= hand.size(); moves++) {
            unordered_set<string> following;
            for (const string& state : states) {
                size_t length = state.find(' ');
                for (size_t pick = length + 1; pick < state.size(); pick++) {
                    for (size_t gap = 0; gap <= length; gap++) {
                        // The last ball is of use only if it removes something.
                        if (moves == hand.size() && state[gap] != state[pick]) continue;
                        after = state;
                        after.erase(pick, 1).insert(gap, 1, state[pick]);
                        react(after, gap);
                        if (after[0] == ' ') return moves;
                        if (moves < hand.size()) following.insert(after);
                    }
                }
            }
            states.swap(following);
        }
        return -1;
    }
};

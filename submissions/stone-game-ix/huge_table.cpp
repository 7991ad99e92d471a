// judge: expect MLE
// The recurrence is right, but its table has a cell for every count of ones and twos that the bounds allow.
class Solution {
    vector<vector<char>> known;

    // Whether Alice wins when the next safe stone is one of `needed`, and `other` stones of the other kind remain.
    bool aliceWins(int needed, int other, bool alicesTurn) {
        if (needed == 0) return other > 0 && !alicesTurn;
        char& cell = known[needed][other];
        if (cell == '?') cell = aliceWins(other, needed - 1, !alicesTurn);
        return cell;
    }

public:
    bool stoneGameIX(vector<int>& stones) {
        int count[3] = {};
        for (int stone : stones) count[stone % 3]++;
        for (int opening : {1, 2}) {
            known.assign(100001, vector<char>(100001, '?'));
            if (count[opening] > 0 && aliceWins(count[opening] - 1, count[3 - opening], count[0] % 2)) return true;
        }
        return false;
    }
};

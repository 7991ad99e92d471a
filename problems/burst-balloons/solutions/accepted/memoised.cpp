// Recursion that remembers its results.
#include <algorithm>
#include <vector>
using namespace std;

class Solution {
    vector<vector<int>> known;

    int between(const vector<int>& row, int left, int right) {
        int& best = known[left][right];
        if (best >= 0) return best;
        best = 0;
        for (int last = left + 1; last < right; last++) {
            int sides = between(row, left, last) + between(row, last, right);
            best = max(best, sides + row[left] * row[last] * row[right]);
        }
        return best;
    }

public:
    int maxCoins(vector<int>& nums) {
        nums.insert(nums.begin(), 1);
        nums.push_back(1);
        known.assign(nums.size(), vector<int>(nums.size(), -1));
        return between(nums, 0, nums.size() - 1);
    }
};

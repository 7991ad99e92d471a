class Solution {
public:
    int ends(vector<int>& nums) { return nums.front() ^ nums.back(); }
};

// Mistake: always bursts the smallest number, sparing the two at the ends for as long as it can.
var maxCoins = function (nums) {
    let total = 0;
    while (nums.length > 0) {
        const skip = nums.length > 2 ? 1 : 0;
        const at = nums.indexOf(Math.min(...nums.slice(skip, nums.length - skip)), skip);
        total += (nums[at - 1] ?? 1) * nums[at] * (nums[at + 1] ?? 1);
        nums.splice(at, 1);
    }
    return total;
};

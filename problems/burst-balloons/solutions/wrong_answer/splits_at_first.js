// Mistake: splits at the balloon that bursts first, and pays it by its original neighbours.
var maxCoins = function (nums) {
    const known = Array.from({ length: nums.length + 1 }, () => []);
    const stretch = (from, to) => {
        if (known[from][to] !== undefined) return known[from][to];
        let most = 0;
        for (let first = from; first < to; first++) {
            const coins = (nums[first - 1] ?? 1) * nums[first] * (nums[first + 1] ?? 1);
            most = Math.max(most, coins + stretch(from, first) + stretch(first + 1, to));
        }
        return (known[from][to] = most);
    };
    return stretch(0, nums.length);
};

var ends = function (nums) {
    return nums[0] ^ nums[nums.length - 1];
};

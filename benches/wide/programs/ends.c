int ends(int* nums, int numsSize) { return nums[0] ^ nums[numsSize - 1]; }

/** LeetCode's list with random pointers. A submission gets it under the name Node. */
class RandomNode {
    public int val;
    public RandomNode next;
    public RandomNode random;

    public RandomNode() {}

    public RandomNode(int val) {
        this.val = val;
    }

    public RandomNode(int val, RandomNode next, RandomNode random) {
        this(val);
        this.next = next;
        this.random = random;
    }
}

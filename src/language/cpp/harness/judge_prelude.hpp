// The node types that LeetCode gives a C++ submission. The generated code asks for those that it does not define.

#ifdef JUDGE_WANTS_ListNode
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};
#endif

#ifdef JUDGE_WANTS_TreeNode
struct TreeNode {
    int val;
    TreeNode *left;
    TreeNode *right;
    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {}
};
#endif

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

// A problem has at most one of the types called `Node`.
#ifdef JUDGE_WANTS_NaryNode
#include <vector>
struct Node {
    int val;
    std::vector<Node *> children;
    Node(int value = 0, const std::vector<Node *> &links = {}) : val(value), children(links) {}
};
#endif

#ifdef JUDGE_WANTS_GraphNode
#include <vector>
struct Node {
    int val;
    std::vector<Node *> neighbors;
    Node(int value = 0, const std::vector<Node *> &links = {}) : val(value), neighbors(links) {}
};
#endif

#ifdef JUDGE_WANTS_RandomNode
struct Node {
    int val;
    Node *next;
    Node *random;
    Node(int value = 0, Node *rest = nullptr, Node *any = nullptr) : val(value), next(rest), random(any) {}
};
#endif

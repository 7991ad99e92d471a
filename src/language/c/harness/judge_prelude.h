/* What LeetCode gives a C submission before its first line. The generated code asks for the optional parts. */
#ifdef JUDGE_PRELOADS_NOTHING
/* Otherwise the compiler would make up a declaration for a function whose header is missing. */
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#else
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif

#include "judge_arrays.h"

#ifdef JUDGE_WANTS_UT_hash_handle
#if __has_include(<uthash.h>)
#include <uthash.h>
#else
/* Unlike #error, a missing header ends the build, so no errors follow that would hide the reason. */
#include "uthash.h (on Debian: apt install uthash-dev)"
#endif
#endif

#ifdef JUDGE_WANTS_ListNode
struct ListNode {
    int val;
    struct ListNode *next;
};
#endif

#ifdef JUDGE_WANTS_TreeNode
struct TreeNode {
    int val;
    struct TreeNode *left;
    struct TreeNode *right;
};
#endif

#ifdef JUDGE_WANTS_NaryNode
struct Node {
    int val;
    int numChildren;
    struct Node **children;
};
#endif

#ifdef JUDGE_WANTS_GraphNode
struct Node {
    int val;
    int numNeighbors;
    struct Node **neighbors;
};
#endif

#ifdef JUDGE_WANTS_RandomNode
struct Node {
    int val;
    struct Node *next;
    struct Node *random;
};
#endif

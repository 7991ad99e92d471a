/* The part of the harness that only C needs: strings that end in NUL, and arrays with their sizes beside them. */
#ifndef JUDGE_ARRAYS_H
#define JUDGE_ARRAYS_H

#include "judge_wire.h"

enum { JUDGE_MAX_DEPTH = 16 };

enum judge_kind { judge_integer, judge_real, judge_bool, judge_char, judge_string, judge_list, judge_tree };

struct judge_array {
    /* What the innermost items are. */
    enum judge_kind kind;
    const struct judge_nodes *nodes;
    int depth;
    /* The width of the submission's type for an item, and for the sizes at each depth. */
    judge_size item_width, size_widths[JUDGE_MAX_DEPTH];
    void *items;
    /* The length, then the rows' lengths, then their rows' lengths, and so on. */
    union {
        long long length;
        void *rows;
    } sizes[JUDGE_MAX_DEPTH];
};

/* Fills in `items` and `sizes`, and gives the length. */
long long judge_read_array(struct judge_array *array);
void judge_write_array(struct judge_array *array);
void judge_write_prefix(struct judge_array *array, long long length);
char *judge_read_string(void);
void judge_write_string(const char *text);

#define JUDGE_MAKE_AND_VALUE(name, Node)                                                                               \
    static void *name##_make(long long judge_value) {                                                                  \
        Node *judge_node = judge_allocate(1, sizeof(Node));                                                            \
        judge_node->val = judge_value;                                                                                 \
        return judge_node;                                                                                             \
    }                                                                                                                  \
    static long long name##_value(void *judge_node) { return ((Node *)judge_node)->val; }

/* Defines `name`, the `judge_nodes` for a node type with these links. */
#define JUDGE_NODES(name, Node, first, second)                                                                         \
    JUDGE_MAKE_AND_VALUE(name, Node)                                                                                   \
    static void **name##_link(void *judge_node, signed judge_side) {                                                   \
        return (void **)(judge_side ? &((Node *)judge_node)->second : &((Node *)judge_node)->first);                   \
    }                                                                                                                  \
    static const struct judge_nodes name = {name##_make, name##_value, name##_link, 0, 0};

/* The same, for a node type with an array of links and their count. */
#define JUDGE_BRANCHING_NODES(name, Node, links, count)                                                                \
    JUDGE_MAKE_AND_VALUE(name, Node)                                                                                   \
    static void **name##_link(void *judge_node, signed judge_side) {                                                   \
        return (void **)&((Node *)judge_node)->links[judge_side];                                                      \
    }                                                                                                                  \
    static signed name##_degree(void *judge_node) { return ((Node *)judge_node)->count; }                              \
    static void name##_set_degree(void *judge_node, signed judge_degree) {                                             \
        ((Node *)judge_node)->count = judge_degree;                                                                    \
        ((Node *)judge_node)->links = judge_allocate(judge_degree, sizeof(Node *));                                    \
    }                                                                                                                  \
    static const struct judge_nodes name = {name##_make, name##_value, name##_link, name##_degree, name##_set_degree};

#endif

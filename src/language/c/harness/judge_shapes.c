/* The types called `Node`, and lists and trees that a case links up. It builds as C and as C++. */
#include <stdint.h>
#include <stdlib.h>

#include "judge_wire.h"

#define ABSENT SIZE_MAX
/* In place of a count of links: as many as the node says that it has. */
#define OWN_DEGREE 0

/* Distinct nodes in order, with a hash table of their places plus one. */
struct node_set {
    void **nodes;
    size_t count, *slots, slot_count;
};

/* The input's nodes that a result is held against. */
static struct node_set known;
static void *junction;

static void clear(struct node_set *set) {
    const struct node_set empty = {NULL, 0, NULL, 0};
    free(set->nodes);
    free(set->slots);
    *set = empty;
}

static size_t *slot_of(const struct node_set *set, const void *node) {
    size_t at = (size_t)((uintptr_t)node * 0x9E3779B97F4A7C15ULL >> 32);
    while (set->slots[at &= set->slot_count - 1] && set->nodes[set->slots[at] - 1] != node) at++;
    return &set->slots[at];
}

static size_t place_of(const struct node_set *set, const void *node) {
    return set->count ? *slot_of(set, node) - 1 : ABSENT;
}

static void add(struct node_set *set, void *node) {
    if (!node || place_of(set, node) != ABSENT) return;
    if (2 * set->count == set->slot_count) {
        size_t slot_count = set->count ? 2 * set->slot_count : 16;
        struct node_set larger = {(void **)judge_allocate(slot_count / 2, sizeof(void *)), 0,
                                  (size_t *)judge_allocate(slot_count, sizeof(size_t)), slot_count};
        for (size_t index = 0; index < set->count; index++) add(&larger, set->nodes[index]);
        clear(set);
        *set = larger;
    }
    set->nodes[set->count] = node;
    size_t *slot = slot_of(set, node);
    *slot = ++set->count;
}

/* The nodes that `root` leads to by the first `sides` links of each, nearest first. They last until the next call. */
static struct node_set *reach(const struct judge_nodes *nodes, void *root, int sides) {
    static struct node_set reached;
    clear(&reached);
    add(&reached, root);
    for (size_t index = 0; index < reached.count; index++) {
        void *node = reached.nodes[index];
        for (int side = 0, end = sides ? sides : nodes->degree(node); side < end; side++)
            add(&reached, *nodes->link(node, side));
    }
    return &reached;
}

/* Links */

void *judge_find(const struct judge_nodes *nodes, void *root, int sides, long long value) {
    void **node = reach(nodes, root, sides)->nodes;
    while (nodes->value(*node) != value) node++;
    return *node;
}

static void *after(const struct judge_nodes *nodes, void *node, long long steps) {
    while (steps--) node = *nodes->link(node, 0);
    return node;
}

void judge_close_cycle(const struct judge_nodes *nodes, void *head, long long position) {
    if (position < 0) return;
    void *entry = after(nodes, head, position), **end = &head;
    while (*end) end = nodes->link(*end, 0);
    *end = entry;
}

void *judge_join(const struct judge_nodes *nodes, void *list, long long skip, void *other, long long other_skip) {
    junction = after(nodes, list, skip);
    *(other_skip ? nodes->link(after(nodes, other, other_skip - 1), 0) : &other) = junction;
    return other;
}

/* Returned nodes */

void judge_remember(const struct judge_nodes *nodes, void *head) {
    clear(&known);
    for (; head; head = *nodes->link(head, 0)) add(&known, head);
}

void judge_write_node_value(const struct judge_nodes *nodes, void *node) {
    judge_keep(node);
    if (node)
        judge_write_integer(nodes->value(node));
    else
        judge_write_raw("null");
}

static void write_place(const struct node_set *set, void *node) {
    if (place_of(set, node) != ABSENT)
        judge_write_integer(place_of(set, node));
    else
        judge_write_raw(node ? "<some other node>" : "null");
}

void judge_write_node_index(void *node) { write_place(&known, node); }

void judge_write_junction(const struct judge_nodes *nodes, void *node) {
    if (node && node != junction)
        judge_write_raw("<some other node>");
    else
        judge_write_node_value(nodes, node);
}

/* The types called `Node` */

/* Makes the input's nodes, which hold 1 to `count` for now. Gives the first. */
static void *make_known(const struct judge_nodes *nodes, size_t count) {
    clear(&known);
    while (known.count < count) add(&known, nodes->make((long long)known.count + 1));
    return count ? known.nodes[0] : NULL;
}

/* Writes `flaw` as the result if it is there. */
static int refuse(int has_flaw, const char *flaw) {
    if (has_flaw) judge_write_raw(flaw);
    return has_flaw;
}

/* The nodes of a result, or null if one of them is the input's. That is then the result. */
static struct node_set *copied(const struct judge_nodes *nodes, void *root, int sides) {
    struct node_set *reached = reach(nodes, root, sides);
    for (size_t index = 0; index < known.count; index++)
        if (refuse(place_of(reached, known.nodes[index]) != ABSENT, "<a node of the input, not a copy>")) return NULL;
    return reached;
}

void *judge_read_nary(const struct judge_nodes *nodes) {
    size_t length = judge_read_length(), parents = 0, first_child = 1;
    clear(&known);
    /* The end of the array closes the last family, as a null does. */
    for (size_t index = 0; length && index <= length; index++) {
        if (index < length && !judge_read_null()) {
            add(&known, nodes->make(judge_read_integer()));
        } else if (parents++) {
            void *parent = known.nodes[parents - 2];
            nodes->set_degree(parent, (int)(known.count - first_child));
            for (int side = 0; first_child < known.count; side++)
                *nodes->link(parent, side) = known.nodes[first_child++];
        }
    }
    return length ? known.nodes[0] : NULL;
}

void judge_write_nary(const struct judge_nodes *nodes, void *root) {
    judge_keep(root);
    const struct node_set *tree = copied(nodes, root, OWN_DEGREE);
    if (!tree) return;
    size_t unwritten = 0;
    for (size_t index = 0; index < tree->count; index++) unwritten += (size_t)nodes->degree(tree->nodes[index]);
    if (refuse(root && unwritten != tree->count - 1, "<a child that is null or has two parents>")) return;
    judge_write_raw("[");
    if (root) judge_write_node_value(nodes, root);
    for (void **parent = tree->nodes; unwritten; parent++) {
        judge_write_raw(",null");
        for (int side = 0; side < nodes->degree(*parent); side++, unwritten--) {
            judge_write_raw(",");
            judge_write_node_value(nodes, *nodes->link(*parent, side));
        }
    }
    judge_write_raw("]");
}

void *judge_read_graph(const struct judge_nodes *nodes) {
    void *first = make_known(nodes, judge_read_length());
    for (size_t index = 0; index < known.count; index++) {
        int degree = (int)judge_read_length();
        nodes->set_degree(known.nodes[index], degree);
        for (int side = 0; side < degree; side++)
            *nodes->link(known.nodes[index], side) = known.nodes[judge_read_integer() - 1];
    }
    return first;
}

static int ascending(const void *one, const void *other) {
    long long left = *(const long long *)one, right = *(const long long *)other;
    return (left > right) - (left < right);
}

static void write_neighbors(const struct judge_nodes *nodes, void *node) {
    int degree = nodes->degree(node) < 0 ? 0 : nodes->degree(node);
    long long *row = (long long *)judge_allocate((size_t)degree, sizeof *row);
    for (int side = 0; side < degree; side++)
        if (*nodes->link(node, side)) row[side] = nodes->value(*nodes->link(node, side));
    qsort(row, (size_t)degree, sizeof *row, ascending);
    judge_write_raw("[");
    for (int side = 0; side < degree; side++) {
        if (side) judge_write_raw(",");
        judge_write_integer(row[side]);
    }
    judge_write_raw("]");
    free(row);
}

void judge_write_graph(const struct judge_nodes *nodes, void *first) {
    judge_keep(first);
    const struct node_set *graph = copied(nodes, first, OWN_DEGREE);
    if (!graph) return;
    void **by_value = (void **)judge_allocate(graph->count, sizeof *by_value);
    size_t placed = 0;
    for (; placed < graph->count; placed++) {
        size_t index = (size_t)nodes->value(graph->nodes[placed]) - 1;
        if (index >= graph->count || by_value[index]) break;
        by_value[index] = graph->nodes[placed];
    }
    if (!refuse(placed < graph->count || by_value[0] != first, "<not node 1 of a graph of 1 to n>")) {
        judge_write_raw("[");
        for (size_t index = 0; index < graph->count; index++) {
            if (index) judge_write_raw(",");
            write_neighbors(nodes, by_value[index]);
        }
        judge_write_raw("]");
    }
    free(by_value);
}

void *judge_read_random(const struct judge_nodes *nodes) {
    size_t length = judge_read_length();
    size_t *targets = (size_t *)judge_allocate(length, sizeof *targets);
    clear(&known);
    for (size_t index = 0; index < length; index++) {
        judge_read_length();
        add(&known, nodes->make(judge_read_integer()));
        targets[index] = judge_read_null() ? ABSENT : (size_t)judge_read_integer();
    }
    for (size_t index = 0; index < length; index++) {
        if (index) *nodes->link(known.nodes[index - 1], 0) = known.nodes[index];
        if (targets[index] != ABSENT) *nodes->link(known.nodes[index], 1) = known.nodes[targets[index]];
    }
    free(targets);
    return length ? known.nodes[0] : NULL;
}

void judge_write_random(const struct judge_nodes *nodes, void *head) {
    judge_keep(head);
    const struct node_set *list = copied(nodes, head, 2);
    if (!list) return;
    size_t reachable = list->count;
    list = reach(nodes, head, 1);
    if (refuse(head && *nodes->link(list->nodes[list->count - 1], 0), "<list with a cycle>") ||
        refuse(reachable > list->count, "<a random pointer that leaves the list>"))
        return;
    judge_write_raw("[");
    for (size_t index = 0; index < list->count; index++) {
        judge_write_raw(index ? ",[" : "[");
        judge_write_node_value(nodes, list->nodes[index]);
        judge_write_raw(",");
        write_place(list, *nodes->link(list->nodes[index], 1));
        judge_write_raw("]");
    }
    judge_write_raw("]");
}

/* What the C and C++ harnesses share: reading a case's values, and writing its result. */
#ifndef JUDGE_WIRE_H
#define JUDGE_WIRE_H

/* This header includes no other, so that it adds only names with our prefix to a submission. */
typedef __SIZE_TYPE__ judge_size;

/* The generated code defines this. It reads one case and writes its result. */
void judge_case(void);

/* Enters an array and gives its length. Reading its last item leaves it. */
judge_size judge_read_length(void);
long long judge_read_integer(void);
double judge_read_real(void);
int judge_read_bool(void);
char judge_read_char(void);
/* Reads the next value only if it is null. */
int judge_read_null(void);
/* The text may hold NULs, and lasts as long as the program. */
const char *judge_read_text(judge_size *length);

void judge_write_raw(const char *json);
void judge_write_integer(__int128 value);
void judge_write_real(double value);
void judge_write_bool(long long value);
void judge_write_char(char value);
void judge_write_text(const char *text, judge_size length);
/* Whether an array of `size` items has a prefix of this length. If not, writes that as the result. */
int judge_has_prefix(long long size, long long length);

/* How to work with a node type, which may be the submission's own. */
struct judge_nodes {
    void *(*make)(long long value);
    long long (*value)(void *node);
    /* The address of a link: `next` and `random`, `left` and `right`, or the children or neighbors, from side 0. */
    void **(*link)(void *node, int side);
    /* Only for a node with any number of links. */
    int (*degree)(void *node);
    void (*set_degree)(void *node, int degree);
};

void *judge_read_list(const struct judge_nodes *nodes);
void *judge_read_tree(const struct judge_nodes *nodes);
void judge_write_list(const struct judge_nodes *nodes, void *head);
void judge_write_tree(const struct judge_nodes *nodes, void *root);

/* These are in judge_shapes.c. */
void *judge_read_nary(const struct judge_nodes *nodes);
void *judge_read_graph(const struct judge_nodes *nodes);
void *judge_read_random(const struct judge_nodes *nodes);
void judge_write_nary(const struct judge_nodes *nodes, void *root);
void judge_write_graph(const struct judge_nodes *nodes, void *first);
void judge_write_random(const struct judge_nodes *nodes, void *head);
void *judge_find(const struct judge_nodes *nodes, void *root, int sides, long long value);
void judge_close_cycle(const struct judge_nodes *nodes, void *head, long long position);
/* Gives the head of `other`, and notes the first shared node for `judge_write_junction`. */
void *judge_join(const struct judge_nodes *nodes, void *list, long long skip, void *other, long long other_skip);
/* Notes the order of a list's nodes, for `judge_write_node_index`. */
void judge_remember(const struct judge_nodes *nodes, void *head);
void judge_write_node_value(const struct judge_nodes *nodes, void *node);
void judge_write_node_index(void *node);
void judge_write_junction(const struct judge_nodes *nodes, void *node);

/* Starts a class's case. The constructor's arguments are read next. */
void judge_begin_calls(void);
/* Moves to the next call's arguments, or ends the case's result and gives 0. */
int judge_next_call(void);
int judge_call_is(const char *method);

/* Tells the leak check that this memory, and all that it points to, is the harness's to free. */
#ifdef JUDGE_FINDS_LEAKS
void judge_keep(const void *memory);
#else
#define judge_keep(memory) ((void)(memory))
#endif

/* Zeroed memory from `calloc`, so a submission may free or resize it. Never null. */
void *judge_allocate(judge_size count, judge_size size);

#endif

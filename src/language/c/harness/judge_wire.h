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
/* The text may hold NULs, and lasts as long as the program. */
const char *judge_read_text(judge_size *length);

void judge_write_raw(const char *json);
void judge_write_integer(__int128 value);
void judge_write_real(double value);
void judge_write_bool(long long value);
void judge_write_char(char value);
void judge_write_text(const char *text, judge_size length);

/* How to work with a node type, which may be the submission's own. */
struct judge_nodes {
    void *(*make)(long long value);
    long long (*value)(void *node);
    /* The address of a list node's `next`, or of a tree node's `left` (side 0) or `right` (side 1). */
    void **(*link)(void *node, int side);
};

void *judge_read_list(const struct judge_nodes *nodes);
void *judge_read_tree(const struct judge_nodes *nodes);
void judge_write_list(const struct judge_nodes *nodes, void *head);
void judge_write_tree(const struct judge_nodes *nodes, void *root);

/* Starts a class's case. The constructor's arguments are read next. */
void judge_begin_calls(void);
/* Moves to the next call's arguments, or ends the case's result and gives 0. */
int judge_next_call(void);
int judge_call_is(const char *method);

/* Zeroed memory from `calloc`, so a submission may free or resize it. Never null. */
void *judge_allocate(judge_size count, judge_size size);

#endif

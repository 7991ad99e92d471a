/* Runs the cases on stdin, and writes a line of JSON for each to descriptor 3. It builds as C and as C++.
 *
 * The judge has checked the input, so nothing here does. All I/O goes through stdio, because a submission may define
 * its own `read` or `write`. */
#include "judge_wire.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *cursor;
static const char *call_name;
static char *result;
static size_t result_length, result_capacity;

static void *or_abort(void *memory) {
    if (!memory) {
        fputs("cannot allocate memory for the case\n", stderr);
        abort();
    }
    return memory;
}

void *judge_allocate(size_t count, size_t size) {
    void *memory = or_abort(calloc(count ? count : 1, size));
    judge_keep(memory);
    return memory;
}

/* Makes room for `count` items in a buffer that grows. */
static void *reserve(void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) return items;
    *capacity = 2 * count;
    return or_abort(realloc(items, *capacity * size));
}

/* Scalars */

/* Lengths are known ahead, so a closing bracket is only one more separator. */
static char *next_value(void) {
    char *at = cursor;
    while (*at == ',' || *at == ']' || *at == '\n') at++;
    return cursor = at;
}

/* Blocks of a fixed size let the compiler use vector instructions. */
static size_t count_commas(const char *at, const char *end) {
    size_t count = 0;
    for (; end - at >= 64; at += 64) {
        unsigned char in_block = 0;
        for (int index = 0; index < 64; index++) in_block = (unsigned char)(in_block + (at[index] == ','));
        count += in_block;
    }
    for (; at < end; at++) count += *at == ',';
    return count;
}

size_t judge_read_length(void) {
    cursor = next_value() + 1;
    if (*cursor == ']') return 0;
    size_t length = 1, depth = 1;
    for (const char *at = cursor; depth; at++) {
        const char *stop = at + strcspn(at, "[]\"");
        if (depth == 1) length += count_commas(at, stop);
        at = stop;
        if (*at == '"')
            for (at++; *at != '"'; at++) at += *at == '\\';
        else if (*at == '[')
            depth++;
        else
            depth--;
    }
    return length;
}

long long judge_read_integer(void) {
    char *at = next_value();
    int negative = *at == '-';
    unsigned long long magnitude = 0;
    for (at += negative; *at >= '0' && *at <= '9'; at++) magnitude = magnitude * 10 + (unsigned)(*at - '0');
    cursor = at;
    return (long long)(negative ? 0 - magnitude : magnitude);
}

double judge_read_real(void) { return strtod(next_value(), &cursor); }

static int read_word(const char *word) {
    if (*next_value() != *word) return 0;
    cursor += strlen(word);
    return 1;
}

int judge_read_null(void) { return read_word("null"); }

int judge_read_bool(void) { return !read_word("false") && read_word("true"); }

/* Unescapes in place. Only control characters come as \u escapes. */
const char *judge_read_text(size_t *length) {
    static const char escapes[] = "b\bf\fn\nr\rt\t\"\"\\\\";
    char *text = next_value() + 1, *end = text, *at = text;
    for (; *at != '"'; at++) {
        if (*at != '\\') {
            *end++ = *at;
        } else if (*++at == 'u') {
            const char digits[] = {at[3], at[4], 0};
            *end++ = (char)strtol(digits, NULL, 16);
            at += 4;
        } else {
            *end++ = strchr(escapes, *at)[1];
        }
    }
    cursor = at + 1;
    *length = (size_t)(end - text);
    return text;
}

char judge_read_char(void) {
    size_t length;
    return *judge_read_text(&length);
}

static void append(const char *bytes, size_t length) {
    result = (char *)reserve(result, &result_capacity, result_length + length, 1);
    memcpy(result + result_length, bytes, length);
    result_length += length;
}

void judge_write_raw(const char *json) { append(json, strlen(json)); }

/* The wide parameter takes any signed or unsigned 64-bit value as it is. */
void judge_write_integer(__int128 value) {
    char digits[24], *end = digits + sizeof digits, *at = end;
    unsigned long long magnitude = (unsigned long long)(value < 0 ? -value : value);
    do *--at = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0) *--at = '-';
    append(at, (size_t)(end - at));
}

void judge_write_real(double value) {
    if (!isfinite(value)) {
        judge_write_raw(isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value) snprintf(text, sizeof text, "%.17g", value);
    judge_write_raw(text);
    if (!strpbrk(text, ".e")) judge_write_raw(".0");
}

void judge_write_bool(long long value) { judge_write_raw(value ? "true" : "false"); }

void judge_write_char(char value) { judge_write_text(&value, 1); }

void judge_write_text(const char *text, size_t length) {
    judge_keep(text);
    append("\"", 1);
    for (const char *at = text; at < text + length; at++) {
        if ((unsigned char)*at < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*at);
            judge_write_raw(escape);
            continue;
        }
        if (*at == '"' || *at == '\\') append("\\", 1);
        append(at, 1);
    }
    append("\"", 1);
}

int judge_has_prefix(long long size, long long length) {
    if (length >= 0 && length <= size) return 1;
    char text[80];
    snprintf(text, sizeof text, "<length %lld, in an array of %lld>", length, size);
    judge_write_raw(text);
    return 0;
}

/* Lists and trees. Nothing recurses, since they may be a million deep. */

void *judge_read_list(const struct judge_nodes *nodes) {
    void *head = NULL, **tail = &head;
    for (size_t left = judge_read_length(); left; left--) {
        *tail = nodes->make(judge_read_integer());
        tail = nodes->link(*tail, 0);
    }
    return head;
}

void *judge_read_tree(const struct judge_nodes *nodes) {
    size_t length = judge_read_length(), made = 0;
    void **queue = (void **)judge_allocate(length, sizeof *queue);
    for (size_t index = 0; index < length; index++) {
        if (judge_read_null()) continue;
        queue[made] = nodes->make(judge_read_integer());
        if (index) *nodes->link(queue[(index - 1) / 2], (int)((index - 1) % 2)) = queue[made];
        made++;
    }
    void *root = queue[0];
    free(queue);
    return root;
}

struct visit {
    void *node;
    size_t depth;
};

/* Brent's method along each path from the root: a node is compared with its ancestor at the last depth that is a power
 * of two. Subtrees that are only shared are no cycle. */
static int has_cycle(const struct judge_nodes *nodes, void *root, int sides) {
    void *ancestors[64] = {NULL};
    struct visit *stack = NULL, visit = {root, 1};
    size_t size = 0, capacity = 0;
    while (visit.node) {
        int level = 63 - __builtin_clzll(visit.depth);
        if (visit.depth == (size_t)1 << level)
            ancestors[level] = visit.node;
        else if (ancestors[level] == visit.node)
            break;
        stack = (struct visit *)reserve(stack, &capacity, size + 2, sizeof *stack);
        for (int side = 0; side < sides; side++) {
            struct visit child = {*nodes->link(visit.node, side), visit.depth + 1};
            if (child.node) stack[size++] = child;
        }
        visit.node = NULL;
        if (size) visit = stack[--size];
    }
    free(stack);
    return visit.node != NULL;
}

void judge_write_list(const struct judge_nodes *nodes, void *head) {
    judge_keep(head);
    if (has_cycle(nodes, head, 1)) {
        judge_write_raw("<list with a cycle>");
        return;
    }
    append("[", 1);
    for (void *node = head; node; node = *nodes->link(node, 0)) {
        if (node != head) append(",", 1);
        judge_write_integer(nodes->value(node));
    }
    append("]", 1);
}

void judge_write_tree(const struct judge_nodes *nodes, void *root) {
    judge_keep(root);
    if (has_cycle(nodes, root, 2)) {
        judge_write_raw("<tree with a cycle>");
        return;
    }
    size_t size = 1, capacity = 0, unwritten = root != NULL;
    void **queue = (void **)reserve(NULL, &capacity, size, sizeof *queue);
    queue[0] = root;
    append("[", 1);
    for (size_t index = 0; unwritten; index++) {
        void *node = queue[index];
        if (index) append(",", 1);
        if (!node) {
            judge_write_raw("null");
            continue;
        }
        judge_write_integer(nodes->value(node));
        unwritten--;
        queue = (void **)reserve(queue, &capacity, size + 2, sizeof *queue);
        for (int side = 0; side < 2; side++) unwritten += (queue[size++] = *nodes->link(node, side)) != NULL;
    }
    append("]", 1);
    free(queue);
}

/* Classes. The names of the calls are one line, and their arguments the next. */

void judge_begin_calls(void) {
    call_name = next_value() + strlen("[\"");
    cursor = strchr(cursor, '\n') + strlen("\n[[");
    judge_write_raw("[null");
}

int judge_next_call(void) {
    const char *after = strchr(call_name, '"') + 1;
    append(after, 1);
    if (*after == ']') return 0;
    call_name = after + strlen(",\"");
    cursor = next_value() + 1;
    return 1;
}

int judge_call_is(const char *method) {
    size_t length = strlen(method);
    return strncmp(call_name, method, length) == 0 && call_name[length] == '"';
}

/* The program */

#ifndef __SANITIZE_ADDRESS__
static void flush_and_crash(int number) {
    signal(number, SIG_DFL);
    fflush(stdout);
    raise(number);
}
#endif

/* Runs ahead of the submission's static initialisers, which might read stdin or crash. */
__attribute__((constructor(101))) static void prepare(void) {
    size_t length = 0, capacity = 0, got;
    do {
        cursor = (char *)reserve(cursor, &capacity, length + 32768, 1);
        length += got = fread(cursor + length, 1, capacity - length - 1, stdin);
    } while (got);
    cursor[length] = 0;

    /* What was printed just before a crash is what its author most wants to see. */
#ifdef __SANITIZE_ADDRESS__
    setvbuf(stdout, NULL, _IONBF, 0);
#else
    const int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
    for (size_t index = 0; index < sizeof crashes / sizeof *crashes; index++) signal(crashes[index], flush_and_crash);
#endif
}

/* The linker's `--wrap=main` starts the program here, so a leftover `main` is never run. */
int judge_main(void) __asm__("__wrap_main");

int judge_main(void) {
    FILE *results = fdopen(3, "w");
    if (!results) {
        perror("descriptor 3");
        return 1;
    }
    while (*next_value()) {
        result_length = 0;
        judge_case();
        append("\n", 1);
        fflush(stdout);
        fwrite(result, 1, result_length, results);
        fflush(results);
    }
    return fclose(results) != 0;
}

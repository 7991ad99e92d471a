/* Lays out arrays as C submissions take and return them. Each row is an allocation of its own, and none is freed: the
 * submission may have freed, resized or kept it. */
#include "judge_arrays.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *judge_read_string(void) {
    size_t length;
    const char *text = judge_read_text(&length);
    return memcpy(judge_allocate(length + 1, 1), text, length);
}

void judge_write_string(const char *text) {
    if (text)
        judge_write_text(text, strlen(text));
    else
        judge_write_raw("null");
}

static void store_integer(void *place, size_t width, long long value) {
    switch (width) {
    case 1: *(int8_t *)place = (int8_t)value; break;
    case 2: *(int16_t *)place = (int16_t)value; break;
    case 4: *(int32_t *)place = (int32_t)value; break;
    default: *(long long *)place = value;
    }
}

static long long load_integer(const void *place, size_t width) {
    switch (width) {
    case 1: return *(const int8_t *)place;
    case 2: return *(const int16_t *)place;
    case 4: return *(const int32_t *)place;
    default: return *(const long long *)place;
    }
}

static void store_real(void *place, size_t width, double value) {
    switch (width) {
    case sizeof(float): *(float *)place = (float)value; break;
    case sizeof(double): *(double *)place = value; break;
    default: *(long double *)place = value;
    }
}

static double load_real(const void *place, size_t width) {
    switch (width) {
    case sizeof(float): return *(const float *)place;
    case sizeof(double): return *(const double *)place;
    default: return (double)*(const long double *)place;
    }
}

static void read_item(const struct judge_array *array, void *place) {
    switch (array->kind) {
    case judge_integer: store_integer(place, array->item_width, judge_read_integer()); break;
    case judge_real: store_real(place, array->item_width, judge_read_real()); break;
    case judge_bool: store_integer(place, array->item_width, judge_read_bool()); break;
    case judge_char: store_integer(place, array->item_width, judge_read_char()); break;
    case judge_string: *(char **)place = judge_read_string(); break;
    case judge_list: *(void **)place = judge_read_list(array->nodes); break;
    case judge_tree: *(void **)place = judge_read_tree(array->nodes); break;
    }
}

static void write_item(const struct judge_array *array, void *place) {
    switch (array->kind) {
    case judge_integer: judge_write_integer(load_integer(place, array->item_width)); break;
    case judge_real: judge_write_real(load_real(place, array->item_width)); break;
    case judge_bool: judge_write_bool(load_integer(place, array->item_width)); break;
    case judge_char: judge_write_char((char)load_integer(place, array->item_width)); break;
    case judge_string: judge_write_string(*(char **)place); break;
    case judge_list: judge_write_list(array->nodes, *(void **)place); break;
    case judge_tree: judge_write_tree(array->nodes, *(void **)place); break;
    }
}

/* One array at some level of the nesting: where its items pointer is kept, and where its sizes are, by depth. */
struct row {
    int level;
    void *items;
    void *sizes[JUDGE_MAX_DEPTH];
};

static struct row outermost(struct judge_array *array) {
    struct row row = {.items = &array->items};
    for (int depth = 0; depth < array->depth; depth++) row.sizes[depth] = &array->sizes[depth];
    return row;
}

static size_t item_stride(const struct judge_array *array, int level) {
    return level + 1 == array->depth ? array->item_width : sizeof(void *);
}

static size_t size_stride(const struct judge_array *array, int level, int depth) {
    return depth == level + 1 ? array->size_widths[depth] : sizeof(void *);
}

static void *element(void *holder, size_t index, size_t stride) {
    char *start = *(char **)holder;
    if (!start) {
        fputs("error: the result has a size above 0, but it or its column sizes are a null pointer\n", stderr);
        exit(1);
    }
    return start + index * stride;
}

/* Calls `on_row` or `on_item` for the element of `row` at `index`. */
static void visit(const struct judge_array *array, const struct row *row, size_t index,
                  void (*on_row)(const struct judge_array *, const struct row *),
                  void (*on_item)(const struct judge_array *, void *)) {
    void *place = element(row->items, index, item_stride(array, row->level));
    if (row->level + 1 == array->depth) {
        on_item(array, place);
        return;
    }
    struct row inner = {.level = row->level + 1, .items = place};
    for (int depth = inner.level; depth < array->depth; depth++)
        inner.sizes[depth] = element(row->sizes[depth], index, size_stride(array, row->level, depth));
    on_row(array, &inner);
}

static void read_row(const struct judge_array *array, const struct row *row) {
    size_t length = judge_read_length();
    store_integer(row->sizes[row->level], array->size_widths[row->level], (long long)length);
    /* A row of characters gets a NUL after it, since many submissions treat it as a string. */
    *(void **)row->items = judge_allocate(length + (array->kind == judge_char), item_stride(array, row->level));
    for (int depth = row->level + 1; depth < array->depth; depth++)
        *(void **)row->sizes[depth] = judge_allocate(length, size_stride(array, row->level, depth));
    for (size_t index = 0; index < length; index++) visit(array, row, index, read_row, read_item);
}

static void write_row(const struct judge_array *array, const struct row *row) {
    long long length = load_integer(row->sizes[row->level], array->size_widths[row->level]);
    judge_keep(*(void **)row->items);
    for (int depth = row->level + 1; depth < array->depth; depth++) judge_keep(*(void **)row->sizes[depth]);
    judge_write_raw("[");
    for (long long index = 0; index < length; index++) {
        if (index) judge_write_raw(",");
        visit(array, row, (size_t)index, write_row, write_item);
    }
    judge_write_raw("]");
}

long long judge_read_array(struct judge_array *array) {
    struct row row = outermost(array);
    read_row(array, &row);
    return load_integer(row.sizes[0], array->size_widths[0]);
}

void judge_write_array(struct judge_array *array) {
    struct row row = outermost(array);
    write_row(array, &row);
}

void judge_write_prefix(struct judge_array *array, long long length) {
    if (!judge_has_prefix(load_integer(&array->sizes[0], array->size_widths[0]), length)) return;
    store_integer(&array->sizes[0], array->size_widths[0], length);
    judge_write_array(array);
}

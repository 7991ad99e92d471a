/* Finds the memory that a program has lost by the time it ends. It builds as C and as C++.
 *
 * LeakSanitizer would do this from a second process that traces the first, and the sandbox allows neither. So this
 * file notes each block that AddressSanitizer hands out. At the end it follows pointers from the global variables, as a
 * garbage collector does, and a block that it does not reach is a leak.
 *
 * It uses little of the C library, since a submission may define its own `qsort` or `memset`. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

#ifdef __cplusplus
extern "C" {
#endif
/* Not every compiler installs the headers that declare these. */
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
size_t __sanitizer_get_allocated_size(const volatile void *block);
void __sanitizer_symbolize_pc(void *address, const char *format, char *text, size_t room);
size_t __asan_get_alloc_stack(void *block, void **stack, size_t room, int *thread);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *fake_stack, void *address, void **start, void **end);
extern void *__libc_stack_end;
extern char __executable_start[], __etext[];

/* Options in the environment would not reach a program that this one starts. */
UNCHECKED const char *__asan_default_options(void) {
    return "detect_leaks=0:exitcode=86:handle_abort=1:print_legend=0:quarantine_size_mb=64:allocator_may_return_null=1:"
           "detect_stack_use_after_return=1:max_uar_stack_size_log=16:detect_odr_violation=0";
}
#ifdef __cplusplus
}
#endif

enum {
    EXIT_CODE = 86,
    MAX_FRAMES = 30,
    /* Finding who called the C library is slow, so it is done only for this many allocations. */
    TRACED_ALLOCATIONS = 2000,
/* The size of glibc's record of a thread, which holds the values of `pthread_setspecific`. */
#ifdef __x86_64__
    THREAD_RECORD = 2304,
#else
    THREAD_RECORD = 1776,
#endif
};

struct block {
    uintptr_t start;
    /* The innermost call in the program's own code that led to it, or 0. */
    uintptr_t caller;
};

/* While the program runs, a hash table with linear probing. At its end, a sorted array. */
static struct block *blocks;
static size_t capacity, count, allocations;
static char is_locked, has_ended;
static pid_t first_process;

/* What the harness has allocated, or has been given as a result. */
static uintptr_t *kept;
static size_t kept_count, kept_capacity;

UNCHECKED static void *pages(size_t size) {
    void *memory = mmap(0, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) _exit(EXIT_CODE);
    return memory;
}

UNCHECKED static int is_in_program(uintptr_t address) {
    return address >= (uintptr_t)__executable_start && address < (uintptr_t)__etext;
}

/* Noting allocations */

struct search {
    int has_left_program;
    uintptr_t found;
};

UNCHECKED static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *state) {
    struct search *search = (struct search *)state;
    uintptr_t address = _Unwind_GetIP(frame);
    if (!is_in_program(address))
        search->has_left_program = 1;
    else if (search->has_left_program)
        search->found = address;
    return search->found ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/* Where the program called the library that has called this file. The sanitizer's own stacks end at `getline`. */
UNCHECKED static uintptr_t caller_of_library(void) {
    struct search search = {0, 0};
    _Unwind_Backtrace(visit_frame, &search);
    return search.found;
}

UNCHECKED static size_t home_of(uintptr_t start) { return (size_t)(start * 0x9e3779b97f4a7c15u >> 32) & (capacity - 1); }

/* The slot that holds this block, or else the free one where it belongs. */
UNCHECKED static size_t slot_of(uintptr_t start) {
    size_t slot = home_of(start);
    while (blocks[slot].start && blocks[slot].start != start) slot = (slot + 1) & (capacity - 1);
    return slot;
}

UNCHECKED static void grow(void) {
    struct block *old = blocks;
    size_t old_capacity = capacity;
    capacity = capacity ? 2 * capacity : 1024;
    blocks = (struct block *)pages(capacity * sizeof *blocks);
    for (size_t slot = 0; slot < old_capacity; slot++)
        if (old[slot].start) blocks[slot_of(old[slot].start)] = old[slot];
    if (old) munmap(old, old_capacity * sizeof *old + 1);
}

UNCHECKED static void lock(void) {
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield();
}

UNCHECKED static void unlock(void) { __atomic_clear(&is_locked, __ATOMIC_RELEASE); }

UNCHECKED static void note_allocation(const volatile void *memory, size_t size) {
    (void)size;
    if (has_ended) return;
    int is_traced = __atomic_fetch_add(&allocations, 1, __ATOMIC_RELAXED) < TRACED_ALLOCATIONS;
    struct block block = {(uintptr_t)memory, is_traced ? caller_of_library() : 0};
    lock();
    if (4 * ++count > 3 * capacity) grow();
    blocks[slot_of(block.start)] = block;
    unlock();
}

UNCHECKED static void note_release(const volatile void *memory) {
    if (has_ended || !capacity) return;
    lock();
    size_t gap = slot_of((uintptr_t)memory), mask = capacity - 1;
    if (blocks[gap].start) {
        count--;
        /* A later block moves up if the gap would hide it from a search. */
        for (size_t slot = (gap + 1) & mask; blocks[slot].start; slot = (slot + 1) & mask) {
            if (((slot - home_of(blocks[slot].start)) & mask) < ((slot - gap) & mask)) continue;
            blocks[gap] = blocks[slot];
            gap = slot;
        }
        blocks[gap].start = 0;
    }
    unlock();
}

UNCHECKED static void start_noting(void) { __sanitizer_install_malloc_and_free_hooks(note_allocation, note_release); }

/* Ahead of the libraries' constructors, whose blocks may come to hold pointers. */
__attribute__((section(".preinit_array"), used)) static void (*start_early)(void) = start_noting;

/* A child that another thread's lock was copied into would wait for ever. */
UNCHECKED static void stop_noting(void) { has_ended = 1; }

__attribute__((constructor(101))) static void watch_forks(void) {
    first_process = getpid();
    pthread_atfork(0, 0, stop_noting);
}

UNCHECKED void judge_keep(const void *memory) {
    if (kept_count == kept_capacity) {
        size_t size = kept_capacity * sizeof *kept;
        kept_capacity = kept ? 2 * kept_capacity : 1024;
        kept = (uintptr_t *)(kept ? mremap(kept, size + 1, 2 * size + 1, MREMAP_MAYMOVE) : pages(1024 * sizeof *kept));
    }
    kept[kept_count++] = (uintptr_t)memory;
}

/* Following pointers */

static char *is_reached;
static size_t *waiting, waiting_count;

UNCHECKED static void sift_down(size_t parent, size_t end) {
    struct block moved = blocks[parent];
    for (size_t child; (child = 2 * parent + 1) < end; parent = child) {
        child += child + 1 < end && blocks[child + 1].start > blocks[child].start;
        if (blocks[child].start < moved.start) break;
        blocks[parent] = blocks[child];
    }
    blocks[parent] = moved;
}

UNCHECKED static void sort_blocks(void) {
    count = 0;
    for (size_t slot = 0; slot < capacity; slot++)
        if (blocks[slot].start) blocks[count++] = blocks[slot];
    for (size_t parent = count / 2; parent-- > 0;) sift_down(parent, count);
    for (size_t end = count; end-- > 1;) {
        struct block largest = blocks[0];
        blocks[0] = blocks[end];
        blocks[end] = largest;
        sift_down(0, end);
    }
}

UNCHECKED static size_t size_of(size_t index) { return __sanitizer_get_allocated_size((void *)blocks[index].start); }

/* A pointer into a block, or just past its end, keeps the block. */
UNCHECKED static void reach(uintptr_t address) {
    size_t low = 0, high = count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(blocks[middle].start <= address ? &low : &high) = middle;
    }
    if (is_reached[low] || address - blocks[low].start > size_of(low)) return;
    is_reached[low] = 1;
    waiting[waiting_count++] = low;
}

UNCHECKED static void scan(uintptr_t start, size_t size) {
    const uintptr_t word = sizeof(uintptr_t), lowest = blocks[0].start;
    const uintptr_t highest = blocks[count - 1].start + size_of(count - 1);
    for (uintptr_t at = (start + word - 1) & ~(word - 1); at + word <= start + size; at += word) {
        uintptr_t value = *(uintptr_t *)at;
        if (value >= lowest && value <= highest) reach(value);
    }
}

UNCHECKED static void scan_waiting(void) {
    while (waiting_count) {
        size_t index = waiting[--waiting_count];
        scan(blocks[index].start, size_of(index));
    }
}

static uintptr_t loader_start, loader_end;

UNCHECKED static int scan_globals(struct dl_phdr_info *module, size_t size, void *unused) {
    (void)size, (void)unused;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        uintptr_t start = module->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_TLS && module->dlpi_tls_data) scan((uintptr_t)module->dlpi_tls_data, part->p_memsz);
        if (part->p_type != PT_LOAD) continue;
        if (part->p_flags & PF_W) scan(start, part->p_memsz);
        if (module->dlpi_addr == loader_start) loader_end = start + part->p_memsz;
    }
    return 0;
}

/* The sanitizer keeps some local variables in frames of its own, to which the real stack points. */
UNCHECKED __attribute__((noinline)) static void scan_stack(void) {
    void **top = (void **)__builtin_frame_address(0), *start, *end;
    for (void **at = top; at < (void **)__libc_stack_end; at++) {
        if (__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), *at, &start, &end))
            scan((uintptr_t)start, (uintptr_t)end - (uintptr_t)start);
    }
    scan((uintptr_t)top, (uintptr_t)__libc_stack_end - (uintptr_t)top);
}

/* The loader keeps each thread's variables in blocks to which only that thread's stack points. */
UNCHECKED static int is_the_loaders(size_t index) {
    void *stack[2] = {0, 0};
    int thread;
    __asan_get_alloc_stack((void *)blocks[index].start, stack, 2, &thread);
    return (uintptr_t)stack[1] >= loader_start && (uintptr_t)stack[1] < loader_end;
}

/* The end of the program */

/* A thread that has just been joined may still be listed. */
static int is_only_thread(void) {
    struct stat folder;
    for (int tries = 0; tries < 50; tries++) {
        if (fstatat(AT_FDCWD, "/proc/self/task", &folder, 0) == 0 && folder.st_nlink <= 3) return 1;
        usleep(1000);
    }
    return 0;
}

static void print_frame(size_t number, uintptr_t address) {
    char text[4096];
    __sanitizer_symbolize_pc((void *)address, "%p %F %L", text, sizeof text);
    /* An address in inlined code gives several frames, each ended by a NUL. */
    for (char *frame = text; frame < text + sizeof text && *frame;)
        frame += fprintf(stderr, "    #%zu %s\n", number, frame) - snprintf(0, 0, "    #%zu \n", number) + 1;
}

static void report(size_t index, size_t lost_blocks, size_t lost_bytes) {
    void *stack[MAX_FRAMES];
    int thread, has_own_frame = 0;
    size_t depth = __asan_get_alloc_stack((void *)blocks[index].start, stack, MAX_FRAMES, &thread);
    fflush(0);
    fprintf(stderr, "\nERROR: LeakCheck: memory leak: %zu bytes in %zu %s allocated\n", lost_bytes, lost_blocks,
            lost_blocks == 1 ? "block were never freed," : "blocks were never freed, one of them");
    for (size_t frame = 0; frame < depth; frame++) has_own_frame |= is_in_program((uintptr_t)stack[frame]);
    if (!has_own_frame && blocks[index].caller) print_frame(0, blocks[index].caller);
    for (size_t frame = 0; frame < depth; frame++) print_frame(frame, (uintptr_t)stack[frame] + 1);
    fflush(stderr);
    _exit(EXIT_CODE);
}

/* The optimiser may keep a pointer where no scan of the stack finds it. */
#ifdef __OPTIMIZE__
#define SEES_LOCALS 0
#else
#define SEES_LOCALS 1
#endif

/* After the program's own destructors and `atexit` functions. Where pointers may be out of sight, it claims nothing. */
UNCHECKED __attribute__((destructor(101))) static void find_leaks(void) {
    /* Once `main` has returned, the only frame of the program's is that of its first few instructions. */
    int has_returned = caller_of_library() - getauxval(AT_ENTRY) < 64;
    if (!has_returned && !SEES_LOCALS) return;
    if (!count || getpid() != first_process || !is_only_thread()) return;
    stop_noting();
    sort_blocks();
    is_reached = (char *)pages(count);
    waiting = (size_t *)pages(count * sizeof *waiting);
    loader_start = getauxval(AT_BASE);

    dl_iterate_phdr(scan_globals, 0);
    scan((uintptr_t)pthread_self(), THREAD_RECORD);
    scan((uintptr_t)kept, kept_count * sizeof *kept);
    if (!has_returned) scan_stack();
    scan_waiting();
    for (size_t index = 0; index < count; index++)
        if (!is_reached[index] && is_the_loaders(index)) reach(blocks[index].start);
    scan_waiting();

    size_t lost_blocks = 0, lost_bytes = 0, outermost = 0;
    for (size_t index = 0; index < count; index++)
        if (!is_reached[index]) lost_blocks++, lost_bytes += size_of(index);
    /* The one to show is a lost block that no other leads to, such as the head of a list. */
    for (size_t index = 0; index < count; index++) {
        if (is_reached[index]) continue;
        reach(blocks[outermost = index].start);
        scan_waiting();
    }
    if (lost_blocks) report(outermost, lost_blocks, lost_bytes);
}

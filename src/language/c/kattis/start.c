/* Starts the harness on a judge that knows only stdin and stdout. It builds as C and as C++, at the driver's end. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int judge_main(void) __asm__("__wrap_main");

/* Ahead of any static initialiser: results get the real stdout, and the submission's prints go to stderr. */
__attribute__((constructor(102))) static void judge_redirect(void) {
    if (dup2(1, 3) < 0 || dup2(2, 1) < 0) abort();
}

/* It runs before `main`, which may be one that was left in the submission. */
#ifndef __cplusplus
__attribute__((constructor))
#endif
static int judge_start(void) {
    _Exit(judge_main());
}

#ifdef __cplusplus
/* The last of this file's initialisers, so the submission's have run. */
[[maybe_unused]] static int judge_started = judge_start();
#endif

__attribute__((weak)) int main(void) { return 1; }

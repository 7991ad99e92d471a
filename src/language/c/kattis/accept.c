/* Kattis takes 42 for "valid", where this validator may end with 0. This builds as C and as C++. */
int judge_on_exit(void (*handler)(int, void *), void *argument) __asm__("on_exit");
void judge_exit(int code) __asm__("_exit");

static void judge_accept(int code, void *unused) {
    (void)unused;
    if (code == 0) judge_exit(42);
}

__attribute__((constructor)) static void judge_watch_exit(void) { judge_on_exit(judge_accept, 0); }

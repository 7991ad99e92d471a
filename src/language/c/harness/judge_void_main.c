/* Ends a program that has `void main` with exit code 0, in place of whatever its last call left in a register. */

void judge_own_main(int count, char **arguments) __asm__("__real_main");
int judge_main(int count, char **arguments) __asm__("__wrap_main");

int judge_main(int count, char **arguments) {
    judge_own_main(count, arguments);
    return 0;
}

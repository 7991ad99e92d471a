/* Preloaded into compilers under Landlock 1, which refuses every move of a file from one folder to another. It moves
 * the file by copying, as `mv` does between disks, and so gains no right that the compiler did not have. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

int rename(const char *from, const char *to) {
    struct stat facts;
    if (renameat(AT_FDCWD, from, AT_FDCWD, to) == 0) return 0;
    if (errno != EXDEV || lstat(from, &facts) != 0 || !S_ISREG(facts.st_mode)) return -1;
    unlink(to);
    int in = open(from, O_RDONLY | O_CLOEXEC);
    int out = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, facts.st_mode);
    ssize_t moved;
    while ((moved = sendfile(out, in, NULL, 1 << 30)) > 0) {
    }
    close(in);
    close(out);
    return moved < 0 ? -1 : unlink(from);
}

/* Preloaded, it kills the process just before its CUT_AT-th change to a file in PUZZLEKIOSK_HOME.
   A write is torn: half of it is done. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int is_cut(const char *path) {
    static int changes;
    const char *cut_at = getenv("CUT_AT"), *home = getenv("PUZZLEKIOSK_HOME");
    return cut_at && !strncmp(path, home, strlen(home)) && ++changes == atoi(cut_at);
}

static int is_cut_in(int file) {
    char link[64], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return getenv("CUT_AT") && readlink(link, path, sizeof path - 1) > 0 && is_cut(path);
}

static int cut(void) { return kill(getpid(), SIGKILL); }

ssize_t write(int file, const void *data, size_t size) {
    return is_cut_in(file) ? REAL(write)(file, data, size / 2), cut() : REAL(write)(file, data, size);
}

ssize_t pwrite64(int file, const void *data, size_t size, off64_t at) {
    return is_cut_in(file) ? REAL(pwrite64)(file, data, size / 2, at), cut() : REAL(pwrite64)(file, data, size, at);
}

/* Only the process dies, so there is no need to wait for the disk. */
int fsync(int file) { return is_cut_in(file) ? cut() : 0; }
int fdatasync(int file) { return fsync(file); }
int rename(const char *from, const char *to) { return is_cut(from) ? cut() : REAL(rename)(from, to); }
int unlink(const char *path) { return is_cut(path) ? cut() : REAL(unlink)(path); }

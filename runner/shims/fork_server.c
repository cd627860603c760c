/* Linked or preloaded into a program, this forks it once for each request, before any of the
 * program's own constructors has run. Without GRIDIFF_SERVE it does nothing.
 * runner/src/process/protocol.rs describes the protocol. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 198, REPLIES = 199 };

/* By number, since a program may have a `read` or a `close` of its own. */
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)

/* From persistent.c, which only a static program has. */
__attribute__((weak)) void gridiff_persist(void);

/* Writes the file over the argument, which is long enough. */
static void gridiff_take_argument(const char *name, char *argument) {
    long room = 0;
    while (argument[room]) room++;
    const long file = CALL(openat, AT_FDCWD, name, O_RDONLY);
    const long length = CALL(read, file, argument, room);
    if (length < 0) CALL(exit_group, 127);
    argument[length] = 0;
    CALL(close, file);
}

/* Only glibc gives a constructor the arguments. */
__attribute__((constructor(101))) static void gridiff_serve(int count, char **arguments) {
    if (!getenv("GRIDIFF_SERVE")) return;
    const char *const argument_file = getenv("GRIDIFF_ARGUMENT");
#ifndef __GLIBC__
    if (argument_file) CALL(exit_group, 0);
#endif
    unsetenv("GRIDIFF_SERVE");
    unsetenv("LD_PRELOAD");
    char reply[80] = "ready\n", request;
    long length = 6;
    /* The persistent fork, while it is stopped. */
    pid_t paused = 0;
    /* Whether that fork has read a request for a new one, which is still to be answered. */
    int is_pending = 0;
    while (is_pending || (CALL(write, REPLIES, reply, length) == length && CALL(read, REQUESTS, &request, 1L) == 1)) {
        const int persists = !is_pending && request == 'p' && gridiff_persist;
        pid_t child = persists ? paused : 0;
        if (child) {
            CALL(kill, child, SIGCONT);
            paused = 0;
        } else if (!(child = fork())) {
            if (persists) {
                gridiff_persist();
            } else {
                CALL(close, REQUESTS);
                CALL(close, REPLIES);
                if (argument_file) gridiff_take_argument(argument_file, arguments[count - 1]);
            }
            return;
        }
        int status;
        struct rusage used;
        if (child < 0 || CALL(wait4, child, &status, persists ? WUNTRACED : 0, &used) < 0) break;
        const long long micros = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000LL +
                                 used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        is_pending = WIFSTOPPED(status);
        if (is_pending) {
            paused = child;
        } else {
            length = snprintf(reply, sizeof reply, "%d %lld %ld%s\n", status, persists ? 0 : micros, used.ru_maxrss,
                              persists ? " spent" : "");
        }
    }
    CALL(exit_group, 0);
}

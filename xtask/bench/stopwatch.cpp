// Runs its arguments, then prints their wall nanoseconds and peak kilobytes. A child's peak memory
// starts at its parent's, so the parent must be this small.
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

int main(int, char **argv) {
    timespec start, end;
    rusage used;
    pid_t child;
    int status;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (posix_spawn(&child, argv[1], nullptr, nullptr, argv + 1, environ) || wait4(child, &status, 0, &used) < 0) return 1;
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%lld %ld\n", (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec, used.ru_maxrss);
    return status != 0;
}

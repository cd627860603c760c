/* The persistent mode of a static program: it runs again and again in one fork of its server.
 *
 * All writable memory is saved before the program's constructors run, and put back after each run. The C library is
 * part of that memory, so its heap, streams and exit handlers start afresh along with the program's globals.
 * The linker's --wrap=_exit makes the end of each run come here. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { SAVED_STREAMS = 195, REQUESTS = 198, REPLIES = 199, MOST_REGIONS = 16, CURRENT_FOLDER = -100 };

/* A fork ends after this much CPU time. That bounds what it cannot take back: clock() starts at up to this. */
enum { LIFETIME_MICROS = 100000 };

/* By number, since a program may have a `read` or a `close` of its own. */
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)

struct region {
    char *start, *saved;
    /* A byte for each page: whether it is in memory. Any other page is still zero. */
    char *resident;
    size_t size;
};

/* Lies outside the regions, and has a stack of its own, since the program's is among them. */
static struct keeper {
    ucontext_t program, own;
    struct region regions[MOST_REGIONS];
    int region_count, status;
    size_t page;
    long pid, heap_end;
    /* Where the stack may grow beyond its region. */
    char *deep_stack;
    size_t deep_stack_size;
    char stack[64 << 10];
} *keeper;

static char *map_zeros(size_t size) {
    const long start = CALL(mmap, 0L, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0L);
    return start == -1 ? NULL : (char *)start;
}

/* Contest programs declare far more memory than a small input touches. */
static void copy_resident(const struct region *region, char *to, const char *from) {
    char *const first = region->resident, *const end = first + region->size / keeper->page;
    if (CALL(mincore, region->start, region->size, first)) memset(first, 1, end - first);
    for (char *flag = first; (flag = memchr(flag, 1, end - flag)); ++flag) {
        const size_t offset = (flag - first) * keeper->page;
        memcpy(to + offset, from + offset, keeper->page);
    }
}

/* Takes a line of /proc/self/maps: `start-end permissions offset device inode name`. */
static int add_region(char *line) {
    char *const start = (char *)strtoul(line, &line, 16), *const end = (char *)strtoul(line + 1, &line, 16);
    if (strncmp(line, " rw-p", 5)) return 1;
    const size_t size = end - start;
    char *const saved = map_zeros(size + size / keeper->page);
    if (!saved || keeper->region_count == MOST_REGIONS) return 0;
    keeper->regions[keeper->region_count++] = (struct region){start, saved, saved + size, size};
    /* A page of a file is not zero even if it is not in memory. */
    if (!strstr(line, " 00:00 ")) memcpy(saved, start, size);
    struct rlimit stack;
    if (strstr(line, "[stack]") && !CALL(prlimit64, 0, RLIMIT_STACK, NULL, &stack)) {
        if (stack.rlim_cur == RLIM_INFINITY) return 0;
        keeper->deep_stack_size = (stack.rlim_cur - size) / keeper->page * keeper->page;
        keeper->deep_stack = start - keeper->deep_stack_size;
    }
    return 1;
}

/* Puts back what the kernel holds for the program, and then its memory. */
static int restore(void) {
    if (!__libc_single_threaded || CALL(close_range, 3, SAVED_STREAMS - 1, 0)) return 0;
    for (int fd = 0; fd < 3; ++fd) CALL(dup3, SAVED_STREAMS + fd, fd, 0);
    CALL(brk, keeper->heap_end);
    CALL(madvise, keeper->deep_stack, keeper->deep_stack_size, MADV_DONTNEED);
    for (struct region *region = keeper->regions; region < keeper->regions + keeper->region_count; ++region) {
        copy_resident(region, region->start, region->saved);
    }
    return 1;
}

static void keep(void) {
    for (struct region *region = keeper->regions; region < keeper->regions + keeper->region_count; ++region) {
        copy_resident(region, region->saved, region->start);
    }
    for (long long before = 0;;) {
        swapcontext(&keeper->own, &keeper->program);
        struct rusage used;
        CALL(getrusage, RUSAGE_SELF, &used);
        const long long micros = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000LL +
                                 used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        if (micros > LIFETIME_MICROS || !restore()) CALL(exit_group, keeper->status);
        char reply[80], request;
        const long length = snprintf(reply, sizeof reply, "%d %lld %ld kept %ld\n", (keeper->status & 0xff) << 8,
                                     micros - before, used.ru_maxrss, keeper->pid);
        before = micros;
        if (CALL(write, REPLIES, reply, length) != length || CALL(read, REQUESTS, &request, 1L) != 1) CALL(exit_group, 0);
        if (request != 'p') CALL(kill, keeper->pid, SIGSTOP);
    }
}

void __wrap__exit(int status) {
    if (!keeper || !__libc_single_threaded || syscall(SYS_getpid) != keeper->pid) CALL(exit_group, status);
    keeper->status = status;
    setcontext(&keeper->own);
}

/* Returns once for each run. If the memory cannot be saved, it returns only once, and the run ends the fork. */
void gridiff_persist(void) {
    /* Putting back a huge page would take longer than a run. */
    CALL(prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    /* All allocations go to the heap, and most runs fit into the part that is saved. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    void *volatile room = malloc(2 << 20);
    free(room);

    /* Not on the stack, where it would become the value of the program's uninitialized variables. */
    static char maps[16 << 10];
    const long file = CALL(openat, CURRENT_FOLDER, "/proc/self/maps", 0);
    long length = 0;
    for (long more; (more = CALL(read, file, maps + length, sizeof maps - 1 - length)) > 0;) length += more;
    CALL(close, file);
    if (!length || !(keeper = (struct keeper *)map_zeros(sizeof *keeper))) return;
    keeper->page = sysconf(_SC_PAGESIZE);
    for (char *line = maps, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        if (!add_region(line)) return;
    }
    for (int fd = 0; fd < 3; ++fd) CALL(dup3, fd, SAVED_STREAMS + fd, 0);
    keeper->pid = syscall(SYS_getpid);
    keeper->heap_end = CALL(brk, 0L);
    getcontext(&keeper->own);
    keeper->own.uc_stack = (stack_t){.ss_sp = keeper->stack, .ss_size = sizeof keeper->stack};
    makecontext(&keeper->own, keep, 0);
    swapcontext(&keeper->program, &keeper->own);
}

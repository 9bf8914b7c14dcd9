#include "support/os.h"

#include "support/cgroup.h"
#include "support/frame.h"
#include "support/poison.h"
#include "support/recycler.h"
#include "support/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

uint64_t sg_random_bits(void) {
    uint64_t bits = 0;
    while (getentropy(&bits, sizeof bits) && errno == EINTR)
        continue;
    return bits;
}

double sg_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

struct timespec sg_end_of_wait_slice(void) {
    enum { BILLION = 1000000000 };
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long nanoseconds = now.tv_nsec + (long)(SG_WAIT_SLICE_SECONDS * BILLION);
    return (struct timespec){now.tv_sec + nanoseconds / BILLION, nanoseconds % BILLION};
}

void sg_yield_thread(void) {
    sched_yield();
}

int sg_available_cores(void) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t quota = sg_cgroup_cores();
    return (int)SG_MIN_OF((uint64_t)SG_MAX_OF(cores, 1), quota);
}

static bool create_thread(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *context) {
    sigset_t all, hosts;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &hosts);
    bool is_started = pthread_create(thread, attributes, body, context) == 0;
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);
    return is_started;
}

bool sg_start_thread(void *(*body)(void *), void *context) {
    pthread_t thread;
    bool is_started = create_thread(&thread, NULL, body, context);
    if (is_started)
        pthread_detach(thread);
    return is_started;
}

struct sg_thread {
    pthread_t handle;
};

sg_thread *sg_start_joinable_thread(void *(*body)(void *), void *context) {
    sg_thread *thread = malloc(sizeof *thread);
    if (thread && create_thread(&thread->handle, NULL, body, context))
        return thread;
    free(thread);
    return NULL;
}

void sg_join_thread(sg_thread *thread) {
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

void *sg_run_on_stack(size_t bytes, void *(*body)(void *), void *context) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;
    if (pthread_attr_init(&attributes) != 0)
        return NULL;
    if (pthread_attr_setstacksize(&attributes, bytes) == 0 &&
        create_thread(&thread, &attributes, body, context))
        pthread_join(thread, &result);
    pthread_attr_destroy(&attributes);
    return result;
}

#if defined(__x86_64__)
enum { DEFAULT_MXCSR = 0x1f80, MXCSR_FLAGS = 0x3f };

uint64_t sg_float_mode_enter(void) {
    unsigned saved = __builtin_ia32_stmxcsr();
    if ((saved & ~(unsigned)MXCSR_FLAGS) != DEFAULT_MXCSR)
        __builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
    return saved;
}

void sg_float_mode_leave(uint64_t saved) {
    if (__builtin_ia32_stmxcsr() != saved)
        __builtin_ia32_ldmxcsr((unsigned)saved);
}
#elif defined(__aarch64__)
uint64_t sg_float_mode_enter(void) {
    uint64_t saved;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    sg_float_mode_leave(0);
    return saved;
}

void sg_float_mode_leave(uint64_t saved) {
    __asm__ volatile("msr fpcr, %0" : : "r"(saved));
}
#else
uint64_t sg_float_mode_enter(void) {
    int saved = fegetround();
    fesetround(FE_TONEAREST);
    return (uint64_t)saved;
}

void sg_float_mode_leave(uint64_t saved) {
    fesetround((int)saved);
}
#endif

// Large blocks come straight from the kernel, in huge pages where it has them. Faulting fresh pages
// in costs more than most kernels that fill them, so a few freed blocks are kept for reuse.
enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, SPARE_BLOCKS = 8, SPARE_BYTES = 512 << 20 };

static struct {
    void *data;
    size_t size;
} spares[SPARE_BLOCKS]; // oldest first
static size_t spare_count, spare_bytes;

static void *take_spare(size_t at) {
    void *data = spares[at].data;
    spare_bytes -= spares[at].size;
    memmove(&spares[at], &spares[at + 1], (--spare_count - at) * sizeof spares[0]);
    return data;
}

static void free_oldest_spare(void) {
    size_t size = spares[0].size;
    munmap(take_spare(0), size);
}

uint64_t sg_physical_memory(void) {
    static uint64_t bytes;
    if (!bytes) {
        uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
        uint64_t limit = sg_cgroup_memory();
        bytes = SG_MIN_OF(machine, limit);
    }
    return bytes;
}

static void *take_huge_pages(size_t size) {
    for (size_t at = spare_count; at-- > 0;)
        if (spares[at].size == size)
            return take_spare(at);
    for (;; free_oldest_spare()) {
        void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (data != MAP_FAILED) {
            madvise(data, size, MADV_HUGEPAGE);
            return data;
        }
        if (!spare_count)
            return NULL;
    }
}

static sg_recycler freed_lines;

static void *take_lines(size_t size) {
    void *data = sg_reuse(&freed_lines, size);
    return data ? data : aligned_alloc(CACHE_LINE, size);
}

static size_t size_taken_for(size_t size) {
    _Static_assert(CACHE_LINE % SG_GRAIN == 0, "lines can be recycled");
    return size >= HUGE_PAGE ? sg_round_up(size, HUGE_PAGE)
                             : sg_round_up(size ? size : 1, CACHE_LINE);
}

void *sg_pages_allocate(size_t size) {
    size_t taken = size_taken_for(size);
    char *data = size >= HUGE_PAGE ? take_huge_pages(taken) : take_lines(taken);
    if (data)
        SG_POISON(data + size, taken - size);
    return data;
}

void sg_pages_free(void *data, size_t size) {
    if (!data)
        return;
    if (size < HUGE_PAGE) {
        sg_recycle(&freed_lines, data, size_taken_for(size));
        return;
    }
    size = size_taken_for(size);
    SG_UNPOISON(data, size);
    if (size > SPARE_BYTES) {
        munmap(data, size);
        return;
    }
    while (spare_count == SPARE_BLOCKS || spare_bytes + size > SPARE_BYTES)
        free_oldest_spare();
    spares[spare_count].data = data;
    spares[spare_count++].size = size;
    spare_bytes += size;
}

static void close_file(void *file) {
    fclose(file);
}

char *sg_read_file(const char *path, size_t limit, size_t *size) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    sg_defer(close_file, file);
    sg_text content = {0};
    char piece[16384];
    size_t count;
    do {
        count = fread(piece, 1, sizeof piece, file);
        if (ferror(file))
            return NULL;
        sg_text_put(&content, piece, count);
        if (content.length > limit) {
            errno = EFBIG;
            return NULL;
        }
    } while (count == sizeof piece);
    *size = content.length;
    return content.data;
}

FILE *sg_open_regular_file(const char *path, uint64_t *size) {
    struct stat found;
    if (stat(path, &found) != 0)
        return NULL;
    errno = S_ISDIR(found.st_mode) ? EISDIR : ESPIPE;
    FILE *file = S_ISREG(found.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    sg_defer(close_file, file);
    if (fstat(fileno(file), &found) != 0) // as the path may have been given to another file since
        return NULL;
    *size = (uint64_t)found.st_size;
    return file;
}

static bool write_and_close(FILE *file, const void *data, size_t size) {
    if (!file)
        return false;
    bool is_whole = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

bool sg_write_file(const char *path, const void *data, size_t size) {
    return write_and_close(fopen(path, "wbe"), data, size);
}

// A link is followed, and a device or a pipe is written as it is.
bool sg_replace_file(const char *path, const void *data, size_t size) {
    struct stat old;
    char resolved[PATH_MAX];
    bool exists = realpath(path, resolved) && stat(resolved, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || access(resolved, W_OK) != 0))
        return sg_write_file(path, data, size);
    const char *target = exists ? resolved : path;
    const char *draft = sg_format("%s.%08x", target, (unsigned)sg_random_bits());
    if (write_and_close(fopen(draft, "wbxe"), data, size) &&
        (!exists || chmod(draft, old.st_mode) == 0) && rename(draft, target) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

void sg_raise_for_file(const char *verb, const char *path) {
    int cause = errno;
    sg_raise_at(cause == ENOENT ? SG_NO_FILE_ERROR : SG_FILE_ERROR, cause, 0,
                sg_format("cannot %s %s: %s", verb, path, strerror(cause)));
}

static void end_process(int status, void *unused) {
    (void)unused;
    fflush(NULL);
    _exit(status);
}

void sg_close_descriptor(int descriptor) {
    close(descriptor);
}

void sg_skip_earlier_exit_handlers(void) {
    on_exit(end_process, NULL); // they run latest first
}

void sg_call_in_forked_children(void (*function)(void)) {
    pthread_atfork(NULL, NULL, function);
}

void *sg_shared_object_open(const char *name) {
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

const char *sg_shared_object_failure(void) {
    const char *failure = dlerror(), *reason = failure ? strrchr(failure, ':') : NULL;
    return reason ? reason + 2 : "unknown reason";
}

void sg_shared_object_close(void *library) {
    if (library)
        dlclose(library);
}

void (*sg_shared_object_function(void *library, const char *name))(void) {
    void *symbol = dlsym(library, name);
    void (*function)(void);
    memcpy(&function, &symbol, sizeof function); // ISO C has no cast between the two
    return function;
}

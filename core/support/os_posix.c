// os.h for Linux and macOS.
#include "support/os.h"

#include "support/cgroup.h"
#include "support/frame.h"
#include "support/text.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BILLION = 1000000000 };

// Where the two differ

#ifdef __APPLE__
#include <crt_externs.h>
#include <xlocale.h>

#define ENVIRONMENT (*_NSGetEnviron())
#define CHANGED_AT st_mtimespec
#define CACHES_IN_HOME "Library/Caches"

// The loader first, and then MoltenVK itself. dlopen() does not look in Homebrew's folder.
static const char *const vulkan_libraries[] = {"libvulkan.1.dylib",
                                               "/usr/local/lib/libvulkan.1.dylib",
                                               "/opt/homebrew/lib/libvulkan.1.dylib",
                                               "libMoltenVK.dylib",
                                               "/usr/local/lib/libMoltenVK.dylib",
                                               "/opt/homebrew/lib/libMoltenVK.dylib",
                                               NULL};
#define VULKAN_ADVICE "install MoltenVK, as with `brew install molten-vk`"
#define LIBRARY_FLAGS "-dynamiclib"

static long allowed_cores(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

bool sg_is_main_thread(void) {
    return pthread_main_np();
}

static void ask_for_huge_pages(void *data, size_t size) {
    (void)data;
    (void)size;
}
#else
#include <sys/syscall.h>

#define ENVIRONMENT environ
#define CHANGED_AT st_mtim
#define CACHES_IN_HOME ".cache"

static const char *const vulkan_libraries[] = {"libvulkan.so.1", NULL};
#define VULKAN_ADVICE "on Debian and Ubuntu, install libvulkan1 and your GPU's driver"
#define LIBRARY_FLAGS "-fPIC -shared"

static long allowed_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : sysconf(_SC_NPROCESSORS_ONLN);
}

bool sg_is_main_thread(void) {
    return syscall(SYS_gettid) == getpid();
}

static void ask_for_huge_pages(void *data, size_t size) {
    madvise(data, size, MADV_HUGEPAGE);
}
#endif

const sg_system_names sg_system = {.separators = "/",
                                   .list_separator = ":",
                                   .program_suffix = "",
                                   .compiler = "cc",
                                   .library_flags = LIBRARY_FLAGS,
                                   .vulkan_libraries = vulkan_libraries,
                                   .vulkan_advice = VULKAN_ADVICE,
                                   .cuda_library = "libcuda.so.1"};

// The machine

double sg_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint64_t sg_random_bits(void) {
    uint64_t bits = 0;
    while (getentropy(&bits, sizeof bits) && errno == EINTR)
        continue;
    return bits;
}

int sg_available_cores(void) {
    long cores = allowed_cores();
    uint64_t quota = sg_cgroup_cores();
    return (int)SG_MIN_OF((uint64_t)SG_MAX_OF(cores, 1), quota);
}

uint64_t sg_physical_memory(void) {
    static _Atomic uint64_t bytes;
    if (!bytes) {
        uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
        uint64_t limit = sg_cgroup_memory();
        bytes = SG_MIN_OF(machine, limit);
    }
    return bytes;
}

// Numbers as text

static locale_t plain_locale;

__attribute__((constructor)) static void make_plain_locale(void) {
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

double sg_parse_plainly(const char *digits, bool single) {
    return single ? strtof_l(digits, NULL, plain_locale) : strtod_l(digits, NULL, plain_locale);
}

void sg_print_plainly(char *out, size_t size, bool has_exponent, int decimals, double value) {
    locale_t hosts = uselocale(plain_locale);
    snprintf(out, size, has_exponent ? "%.*e" : "%.*f", decimals, value);
    uselocale(hosts);
}

// Memory

void *sg_map_pages(size_t size) {
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED)
        return NULL;
    ask_for_huge_pages(data, size);
    return data;
}

void sg_unmap_pages(void *data, size_t size) {
    munmap(data, size);
}

void *sg_aligned_allocate(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

void sg_aligned_free(void *data) {
    free(data);
}

// Threads

struct sg_thread {
    pthread_t handle;
    void (*body)(void *);
    void *context;
    atomic_int holders; // the thread itself, and whoever started it
};

static void let_go(sg_thread *thread) {
    if (--thread->holders == 0)
        free(thread);
}

static void *run_thread(void *context) {
    sg_thread *thread = context;
    thread->body(thread->context);
    let_go(thread);
    return NULL;
}

static bool create_with_signals_blocked(sg_thread *thread, const pthread_attr_t *attributes) {
    sigset_t all, hosts;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &hosts);
    bool is_started = pthread_create(&thread->handle, attributes, run_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);
    return is_started;
}

sg_thread *sg_start_thread(size_t stack, void (*body)(void *), void *context) {
    pthread_attr_t attributes;
    sg_thread *thread = malloc(sizeof *thread);
    if (!thread || pthread_attr_init(&attributes) != 0) {
        free(thread);
        return NULL;
    }
    *thread = (sg_thread){.body = body, .context = context, .holders = 2};
    size_t whole_pages = sg_round_up(stack, (size_t)sysconf(_SC_PAGESIZE));
    bool is_started = pthread_attr_setstacksize(&attributes, whole_pages) == 0 &&
                      create_with_signals_blocked(thread, &attributes);
    pthread_attr_destroy(&attributes);
    if (is_started)
        return thread;
    free(thread);
    return NULL;
}

void sg_join_thread(sg_thread *thread) {
    if (!thread)
        return;
    pthread_join(thread->handle, NULL);
    let_go(thread);
}

void sg_detach_thread(sg_thread *thread) {
    if (!thread)
        return;
    pthread_detach(thread->handle);
    let_go(thread);
}

void sg_yield_thread(void) {
    sched_yield();
}

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(sg_mutex), "a mutex fits");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(sg_wakeup), "a condition fits");

void sg_reset_mutex(sg_mutex *mutex) {
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void sg_lock_mutex(sg_mutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void sg_unlock_mutex(sg_mutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void sg_reset_wakeup(sg_wakeup *wakeup) {
    pthread_cond_init((pthread_cond_t *)wakeup, NULL);
}

void sg_wake_one(sg_wakeup *wakeup) {
    pthread_cond_signal((pthread_cond_t *)wakeup);
}

void sg_wake_all(sg_wakeup *wakeup) {
    pthread_cond_broadcast((pthread_cond_t *)wakeup);
}

void sg_wait(sg_wakeup *wakeup, sg_mutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)wakeup, (pthread_mutex_t *)mutex);
}

void sg_wait_a_slice(sg_wakeup *wakeup, sg_mutex *mutex) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long nanoseconds = now.tv_nsec + (long)(SG_WAIT_SLICE_SECONDS * BILLION);
    struct timespec until = {now.tv_sec + nanoseconds / BILLION, nanoseconds % BILLION};
    pthread_cond_timedwait((pthread_cond_t *)wakeup, (pthread_mutex_t *)mutex, &until);
}

// Ctrl-C

static struct sigaction hosts_action;
static void (*ctrl_c_listener)(void);

static void on_ctrl_c(int number, siginfo_t *info, void *context) {
    if (hosts_action.sa_flags & SA_SIGINFO)
        hosts_action.sa_sigaction(number, info, context);
    else
        hosts_action.sa_handler(number);
    ctrl_c_listener();
}

bool sg_start_overhearing_ctrl_c(void (*listener)(void)) {
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) != 0 || action.sa_handler == SIG_DFL ||
        action.sa_handler == SIG_IGN)
        return false;
    if (action.sa_sigaction == on_ctrl_c) // the host saved it while it stood, and put it back
        return true;
    ctrl_c_listener = listener;
    hosts_action = action;
    action.sa_flags |= SA_SIGINFO;
    action.sa_sigaction = on_ctrl_c;
    return sigaction(SIGINT, &action, NULL) == 0;
}

// The host's handler may have put another in its place, as Lua's does.
void sg_stop_overhearing_ctrl_c(void) {
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) == 0 && action.sa_sigaction == on_ctrl_c)
        sigaction(SIGINT, &hosts_action, NULL);
}

// Processes

void sg_call_around_forks(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
    pthread_atfork(before, in_parent, in_child);
}

#ifdef __GLIBC__
static void end_process(int status, void *unused) {
    (void)unused;
    fflush(NULL);
    _exit(status);
}

void sg_skip_earlier_exit_handlers(void) {
    on_exit(end_process, NULL); // they run latest first
}
#else
// No other C library tells a handler the exit status, which would be lost.
void sg_skip_earlier_exit_handlers(void) {
}
#endif

const char *sg_variable(const char *name) {
    return getenv(name);
}

const char *const *sg_all_variables(void) {
    return (const char *const *)ENVIRONMENT;
}

bool sg_spawn(intptr_t *child, const char *const *command, FILE *input, FILE *output) {
    fcntl(fileno(input), F_SETFD, FD_CLOEXEC);
    fcntl(fileno(output), F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output), STDERR_FILENO);
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGCHLD);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    pid_t id = 0;
    int failure =
        posix_spawn(&id, command[0], &files, &attributes, (char *const *)command, ENVIRONMENT);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    *child = id;
    errno = failure;
    return !failure;
}

// A host that ignores SIGCHLD, or waits for any child, takes the status away.
bool sg_await_child(intptr_t child) {
    int status = 0;
    while (waitpid((pid_t)child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

// Libraries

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

// Files

FILE *sg_open_file(const char *path, sg_file_use use) {
    int flags = use == SG_READ_FILE    ? O_RDONLY
                : use == SG_WRITE_FILE ? O_WRONLY | O_CREAT | O_TRUNC
                                       : O_WRONLY | O_CREAT | O_EXCL;
    int descriptor = open(path, flags | O_CLOEXEC, use == SG_NEW_PRIVATE_FILE ? 0600 : 0666);
    if (descriptor < 0)
        return NULL;
    FILE *file = fdopen(descriptor, use == SG_READ_FILE ? "rb" : "wb");
    if (!file)
        close(descriptor);
    return file;
}

int64_t sg_seek_file(FILE *file, int64_t offset, int origin) {
    return fseeko(file, offset, origin) == 0 ? ftello(file) : -1;
}

void sg_close_descriptor(int descriptor) {
    close(descriptor);
}

bool sg_examine_file(const char *path, sg_file_facts *facts) {
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    facts->kind = S_ISREG(found.st_mode)   ? SG_REGULAR_FILE
                  : S_ISDIR(found.st_mode) ? SG_FOLDER
                                           : SG_SPECIAL_FILE;
    facts->size = found.st_size;
    facts->changed_at =
        (int64_t)((uint64_t)found.CHANGED_AT.tv_sec * BILLION + (uint64_t)found.CHANGED_AT.tv_nsec);
    return true;
}

bool sg_is_absolute(const char *path) {
    return *path == '/';
}

bool sg_may_run(const char *path) {
    return access(path, X_OK) == 0;
}

bool sg_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

const char *sg_resolve_links(const char *path) {
    return realpath(path, SG_SCRATCH(char, PATH_MAX));
}

void sg_touch_file(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool sg_copy_permissions(const char *from, const char *to) {
    struct stat found;
    return stat(from, &found) == 0 && chmod(to, found.st_mode) == 0;
}

bool sg_rename_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool sg_remove_file(const char *path) {
    return unlink(path) == 0;
}

// Folders

const char *sg_users_cache_folder(void) {
    const char *xdg = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (xdg && sg_is_absolute(xdg))
        return xdg;
    return home && *home ? sg_format("%s/" CACHES_IN_HOME, home) : NULL;
}

void sg_make_private_folder(const char *path) {
    mkdir(path, 0700);
}

bool sg_is_private_folder(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0 && S_ISDIR(found.st_mode) && found.st_uid == geteuid() &&
           !(found.st_mode & (S_IWGRP | S_IWOTH));
}

bool sg_may_others_replace_files(const char *path) {
    struct stat found;
    return stat(path, &found) != 0 || ((found.st_mode & S_IWOTH) && !(found.st_mode & S_ISVTX));
}

static void close_listing(void *listing) {
    closedir(listing);
}

const char *const *sg_list_folder(const char *path) {
    SG_LIST(const char *) names = {0};
    DIR *listing = opendir(path);
    if (listing)
        sg_defer(close_listing, listing);
    for (const struct dirent *file; listing && (file = readdir(listing));)
        SG_PUSH(sg_scratch(), names, sg_format("%s", file->d_name));
    SG_PUSH(sg_scratch(), names, NULL);
    return names.items;
}

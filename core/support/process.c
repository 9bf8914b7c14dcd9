#include "support/process.h"

#include "support/interrupt.h"
#include "support/lock.h"
#include "support/os.h"
#include "support/text.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 4096 };

// A thread waits for each, so that no zombie is left for the host's own wait() to find.
struct sg_process {
    pid_t id, parent;
    int output;
    bool has_failed;
    atomic_bool is_done;
    atomic_int holders;
    sem_t finished;
};

static atomic_int running;

static void forget_processes(void) {
    running = 0;
}

__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(NULL, NULL, forget_processes);
}

static bool is_program(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && access(path, X_OK) == 0;
}

// Unlike a shell, it never looks in the current folder.
const char *sg_find_program(const char *name) {
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        size_t length = strcspn(folder, ":");
        const char *path = sg_format("%.*s/%s", (int)length, folder, name);
        if (*folder == '/' && is_program(path))
            return path;
        folder += length + (folder[length] != '\0');
    }
    return NULL;
}

sg_uint128 sg_file_identity(const char *path) {
    struct stat facts = {0};
    stat(path, &facts);
    const int64_t identity[] = {facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec};
    return sg_digest(0, identity, sizeof identity);
}

void sg_process_drop(sg_process *process) {
    if (!process || --process->holders)
        return;
    close(process->output);
    sem_destroy(&process->finished);
    free(process);
}

// A host that ignores SIGCHLD, or waits for any child, takes the status away.
static void *wait_for(void *context) {
    sg_process *process = context;
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
        continue;
    process->has_failed = status != 0;
    running--;
    process->is_done = true;
    sem_post(&process->finished);
    sg_process_drop(process);
    return NULL;
}

// In a group of its own, so that a Ctrl-C that the host survives does not end it. Gives an errno.
static int spawn(pid_t *id, const char *const *command, int input, int output) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &child);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    int failure = posix_spawn(id, command[0], &files, &attributes, (char *const *)command, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static int spawn_with_input(sg_process *process, const char *const *command, const char *text) {
    int input = memfd_create("input", MFD_CLOEXEC);
    if (input < 0)
        return errno;
    ssize_t length = (ssize_t)strlen(text);
    int failure = pwrite(input, text, (size_t)length, 0) == length
                      ? spawn(&process->id, command, input, process->output)
                      : ENOSPC;
    close(input);
    return failure;
}

sg_process *sg_process_start(const char *const *command, const char *input) {
    sg_process *process = calloc(1, sizeof *process);
    if (!process)
        sg_raise(SG_MEMORY_ERROR, "out of host memory");
    *process = (sg_process){
        .parent = getpid(), .output = memfd_create("output", MFD_CLOEXEC), .holders = 1};
    sem_init(&process->finished, 0, 0);
    int failure = process->output < 0 ? errno : spawn_with_input(process, command, input);
    if (failure) {
        sg_process_drop(process);
        sg_raise(SG_FILE_ERROR, "%.100s cannot be run: %s", command[0], strerror(failure));
    }
    running++;
    process->holders++;
    if (!sg_start_thread(wait_for, process))
        wait_for(process);
    return process; // NOLINT(clang-analyzer-unix.Malloc): the caller still holds it
}

bool sg_process_is_ours(const sg_process *process) {
    return process->parent == getpid();
}

bool sg_process_is_done(const sg_process *process) {
    return process->is_done;
}

// The signal is passed on, for any other call that waits.
static void wait_for_a_slice(void *context) {
    sg_process *process = context;
    struct timespec until = sg_end_of_wait_slice();
    if (sem_timedwait(&process->finished, &until) == 0)
        sem_post(&process->finished);
}

void sg_process_wait(sg_process *process) {
    while (!process->is_done) {
        sg_will_take_long();
        sg_raise_if_interrupted();
        sg_park(wait_for_a_slice, process);
    }
}

bool sg_process_has_failed(const sg_process *process, const char **output) {
    char *text = SG_SCRATCH(char, MOST_OUTPUT + 1);
    *output = pread(process->output, text, MOST_OUTPUT, 0) > 0 ? text : "";
    return process->has_failed;
}

int sg_processes_running(void) {
    return running;
}

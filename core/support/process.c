#include "support/process.h"

#include "support/files.h"
#include "support/interrupt.h"
#include "support/lock.h"
#include "support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OUTPUT = 4096 };

// A thread waits for each, so that no zombie is left for the host's own wait() to find.
struct sg_process {
    intptr_t child;
    FILE *output; // until it is done
    unsigned generation;
    bool has_failed;
    atomic_bool is_done;
    atomic_int holders;
    char first_output[MOST_OUTPUT + 1];
};

static atomic_int running;
static unsigned generation; // A forked child has another.
static sg_mutex finishing;
static sg_wakeup one_is_done;

static void forget_processes(void) {
    running = 0;
    generation++;
    sg_reset_mutex(&finishing);
    sg_reset_wakeup(&one_is_done);
}

__attribute__((constructor)) static void set_up(void) {
    forget_processes();
    sg_call_around_forks(NULL, NULL, forget_processes);
}

static bool is_program(const char *path) {
    sg_file_facts facts;
    return sg_examine_file(path, &facts) && facts.kind == SG_REGULAR_FILE && sg_may_run(path);
}

static const char *program_at(const char *path) {
    if (is_program(path))
        return path;
    const char *in_full = sg_format("%s%s", path, sg_system.program_suffix);
    return *sg_system.program_suffix && is_program(in_full) ? in_full : NULL;
}

// Unlike a shell, it never looks in the current folder.
const char *sg_find_program(const char *name) {
    if (strpbrk(name, sg_system.separators))
        return program_at(name);
    for (const char *folder = sg_variable("PATH"); folder && *folder;) {
        size_t length = strcspn(folder, sg_system.list_separator);
        const char *path = sg_join_path(sg_copy(sg_scratch(), folder, length), name);
        if (length && sg_is_absolute(path) && (path = program_at(path)))
            return path;
        folder += length + (folder[length] != '\0');
    }
    return NULL;
}

sg_uint128 sg_file_identity(const char *path) {
    sg_file_facts facts = {0};
    sg_examine_file(path, &facts);
    const int64_t identity[] = {facts.size, facts.changed_at};
    return sg_digest(0, identity, sizeof identity);
}

void sg_process_drop(sg_process *process) {
    if (process && --process->holders == 0)
        free(process);
}

static void wait_for(void *context) {
    sg_process *process = context;
    process->has_failed = !sg_await_child(process->child);
    rewind(process->output);
    size_t length = fread(process->first_output, 1, MOST_OUTPUT, process->output);
    process->first_output[length] = '\0';
    fclose(process->output);
    running--;
    sg_lock_mutex(&finishing);
    process->is_done = true;
    sg_wake_all(&one_is_done);
    sg_unlock_mutex(&finishing);
    sg_process_drop(process);
}

// Files, since a pipe would stay open in any child that the host forks meanwhile.
typedef struct {
    const char *const *command;
    const char *text;
    FILE *input, *output;
    sg_process *process;
} launch;

static void spawn(void *context) {
    launch *l = context;
    if (!(l->process = calloc(1, sizeof *l->process)))
        sg_raise(SG_MEMORY_ERROR, "out of host memory");
    bool is_started = (l->input = tmpfile()) && (l->output = tmpfile()) &&
                      fputs(l->text, l->input) >= 0 && fflush(l->input) == 0 &&
                      fseek(l->input, 0, SEEK_SET) == 0 &&
                      sg_spawn(&l->process->child, l->command, l->input, l->output);
    if (!is_started)
        sg_raise(SG_FILE_ERROR, "%.100s cannot be run: %s", l->command[0], strerror(errno));
}

sg_process *sg_process_start(const char *const *command, const char *input) {
    launch l = {.command = command, .text = input};
    bool is_started = sg_try(spawn, &l);
    if (l.input)
        fclose(l.input);
    if (!is_started) {
        if (l.output)
            fclose(l.output);
        free(l.process);
        sg_raise_again();
    }
    l.process->output = l.output;
    l.process->generation = generation;
    l.process->holders = 2; // the caller and the thread
    running++;
    sg_thread *waiter = sg_start_thread(SG_USUAL_STACK, wait_for, l.process);
    if (!waiter)
        wait_for(l.process);
    sg_detach_thread(waiter);
    return l.process; // NOLINT(clang-analyzer-unix.Malloc): the caller still holds it
}

bool sg_process_is_ours(const sg_process *process) {
    return process->generation == generation;
}

bool sg_process_is_done(const sg_process *process) {
    return process->is_done;
}

static void wait_for_a_slice(void *context) {
    const sg_process *process = context;
    sg_lock_mutex(&finishing);
    if (!process->is_done)
        sg_wait_a_slice(&one_is_done, &finishing);
    sg_unlock_mutex(&finishing);
}

void sg_process_wait(sg_process *process) {
    while (!process->is_done) {
        sg_will_take_long();
        sg_raise_if_interrupted();
        sg_park(wait_for_a_slice, process);
    }
}

bool sg_process_has_failed(const sg_process *process, const char **output) {
    *output = process->first_output;
    return process->has_failed;
}

int sg_processes_running(void) {
    return running;
}

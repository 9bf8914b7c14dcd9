// Other programs, run in the background with no shell.
#pragma once

#include "support/table.h"

#include <stdbool.h>

typedef struct sg_process sg_process;

const char *sg_find_program(const char *name); // as a shell would; NULL if there is none
sg_uint128 sg_file_identity(const char *path); // a hash that changes with the file

// `command` ends with NULL, and starts with a path. Raises SG_FILE_ERROR if it cannot be started.
sg_process *sg_process_start(const char *const *command, const char *input);
bool sg_process_is_ours(const sg_process *process); // false in a forked child
bool sg_process_is_done(const sg_process *process);
void sg_process_wait(sg_process *process); // parked. After Ctrl-C the process runs on.
// Once it is done: whether it is known to have failed, and the start of all that it wrote.
bool sg_process_has_failed(const sg_process *process, const char **output);
void sg_process_drop(sg_process *process); // Does not stop it. NULL is ignored.
int sg_processes_running(void);

// Reading and writing whole files. A failure gives NULL or false, with errno set.
#pragma once

#include "support/os.h"

const char *sg_join_path(const char *folder, const char *name);

// The file's bytes and a NUL in scratch memory. The failure is EFBIG past `limit`.
char *sg_read_file(const char *path, size_t limit, size_t *size);
// It is closed as the call ends. A folder or a pipe is a failure.
FILE *sg_open_regular_file(const char *path, uint64_t *size);

// A failure leaves any old file as it was.
bool sg_replace_file(const char *path, const void *data, size_t size);

// A file that is to appear whole or not at all is written under another name first.
#define SG_DRAFT_SUFFIX ".XXXXXX" // what that name adds, with a digit for each X
const char *sg_draft_name(const char *path);
bool sg_write_new_file(const char *path, sg_file_use use, const void *data, size_t size);
bool sg_publish_draft(const char *draft, const char *path); // A failure removes the draft.

void sg_make_private_folders(const char *path); // those along the path that are not there

_Noreturn void sg_raise_for_file(const char *verb, const char *path); // with errno's reason

// The disk cache. It is disposable: anything wrong with it is a miss, never an error.
#pragma once

#include "support/value.h"

// The entry's bytes in scratch memory, aligned for any type, or NULL.
const void *sg_cache_get(sg_uint128 key, size_t *size);
void sg_cache_put(sg_uint128 key, const void *data, size_t size);

// The folder's `path`, and the `entries` and `bytes` that it has. `clears` then removes them.
sg_value sg_cache_survey(bool clears);

// Files with names of their own, which are never trimmed.

const char *sg_cache_file(const char *name); // its path, or NULL if there is no folder
void sg_cache_write_file(const char *name, const void *data, size_t size); // whole, or it raises

// Entries that are loaded as libraries. They lie in a folder that only the user can write, and
// these raise SG_FILE_ERROR if there can be none.

const char *sg_cache_find_code(sg_uint128 key);  // the path of a whole entry, or NULL
const char *sg_cache_draft_code(sg_uint128 key); // a path for a compiler to write
// Turns the draft into the entry and gives its path. NULL if it is empty or known to be bad.
const char *sg_cache_publish_code(sg_uint128 key, const char *draft, bool is_bad);

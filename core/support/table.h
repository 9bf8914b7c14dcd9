// Hashes, and a table from byte strings to pointers.
#pragma once

#include "support/arena.h"

__extension__ typedef __int128 sg_int128;
__extension__ typedef unsigned __int128 sg_uint128;

uint64_t sg_hash(const void *data, size_t size);

// 128-bit FNV-1a, for names of cache entries and their checksums. Start from 0.
sg_uint128 sg_digest(sg_uint128 digest, const void *data, size_t size);

typedef struct {
    const void *key;
    size_t size;
    void *value;
} sg_table_entry;

// A zeroed sg_table is empty and ready. Keys are not copied.
typedef struct {
    sg_table_entry *entries;
    size_t count, capacity;
} sg_table;

void *sg_table_get(const sg_table *table, const void *key, size_t size);
void sg_table_set(sg_table *table, sg_arena *arena, const void *key, size_t size, void *value);

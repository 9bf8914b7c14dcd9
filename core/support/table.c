#include "support/table.h"

#include <string.h>

static uint64_t mix(uint64_t state, uint64_t word) {
    sg_uint128 product = (sg_uint128)(state ^ word) * 0x9e3779b97f4a7c15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t sg_hash(const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t state = mix(1, size), word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = mix(state, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | *bytes++;
    return mix(state, word);
}

sg_uint128 sg_digest(sg_uint128 digest, const void *data, size_t size) {
    const sg_uint128 basis = (sg_uint128)0x6c62272e07bb0142U << 64 | 0x62b821756295c58dU;
    const sg_uint128 prime = (sg_uint128)1 << 88 | 0x13b;
    const unsigned char *bytes = data;
    digest ^= basis;
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ bytes[i]) * prime;
    return digest;
}

static sg_table_entry *find(const sg_table *table, const void *key, size_t size) {
    for (size_t at = sg_hash(key, size);; at++) {
        sg_table_entry *entry = &table->entries[at & (table->capacity - 1)];
        if (!entry->key || (entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

void *sg_table_get(const sg_table *table, const void *key, size_t size) {
    return table->capacity ? find(table, key, size)->value : NULL;
}

static void grow(sg_table *table, sg_arena *arena) {
    sg_table larger = {.count = table->count,
                       .capacity = table->capacity ? table->capacity * 2 : 16};
    larger.entries = SG_NEW(arena, sg_table_entry, larger.capacity);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key)
            *find(&larger, table->entries[i].key, table->entries[i].size) = table->entries[i];
    *table = larger;
}

void sg_table_set(sg_table *table, sg_arena *arena, const void *key, size_t size, void *value) {
    if (table->count * 2 >= table->capacity)
        grow(table, arena);
    sg_table_entry *entry = find(table, key, size);
    table->count += !entry->key;
    *entry = (sg_table_entry){key, size, value};
}

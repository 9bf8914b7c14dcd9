#include "cpu/snapshot.h"

#include "support/copy.h"
#include "support/pages.h"

static char *start_of(const sg_span *span) {
    return (char *)span->memory + span->offset;
}

static bool overlap(const sg_span *a, const sg_span *b) {
    uintptr_t a_start = (uintptr_t)start_of(a), b_start = (uintptr_t)start_of(b);
    return a_start < b_start + b->size && b_start < a_start + a->size;
}

static bool needs_saving(const sg_launch *launch, uint32_t buffer) {
    const sg_ir *ir = &launch->program->ir;
    if (!sg_writes_span(launch, buffer) || !launch->buffers[buffer].size)
        return false;
    if (!launch->program->is_repeatable)
        return true;
    for (uint32_t i = 0; i < ir->buffer_count; i++) {
        const sg_memory *memory = &ir->memories.items[i];
        if ((memory->is_read || memory->is_atomic) &&
            overlap(&launch->buffers[i], &launch->buffers[buffer]))
            return true;
    }
    return false;
}

uint64_t sg_snapshot_size(const sg_launch *launch) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < launch->program->ir.buffer_count; i++)
        if (needs_saving(launch, i))
            size += launch->buffers[i].size;
    return size;
}

typedef enum { SAVE, RESTORE } direction;

static void copy_buffers(const sg_snapshot *snapshot, direction way) {
    const sg_launch *launch = snapshot->launch;
    char *saved = snapshot->bytes;
    for (uint32_t i = 0; i < launch->program->ir.buffer_count; i++) {
        const sg_span *span = &launch->buffers[i];
        if (!needs_saving(launch, i))
            continue;
        if (way == SAVE)
            sg_copy_bytes_parked(saved, start_of(span), span->size);
        else
            sg_copy_bytes_parked(start_of(span), saved, span->size);
        saved += span->size;
    }
}

bool sg_take_snapshot(sg_snapshot *snapshot, const sg_launch *launch) {
    *snapshot = (sg_snapshot){.launch = launch, .size = sg_snapshot_size(launch)};
    if (!(snapshot->bytes = sg_pages_allocate(snapshot->size)))
        return false;
    copy_buffers(snapshot, SAVE);
    return true;
}

void sg_restore_snapshot(const sg_snapshot *snapshot) {
    copy_buffers(snapshot, RESTORE);
}

void sg_free_snapshot(sg_snapshot *snapshot) {
    sg_pages_free(snapshot->bytes, snapshot->size);
    snapshot->bytes = NULL;
}

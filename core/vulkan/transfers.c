// Copies between ordinary memory and the device, through a ring of mapped buffers, so that the
// CPU's threads fill or empty one piece while the bus carries another.
#include "support/copy.h"
#include "vulkan/context.h"

// A stage has a huge page for each thread that copies.
enum { STAGES = 4, STAGE_BYTES = 32 << 20, ALIGNMENT = 64 };

// Only the first and last pieces of a transfer overlap nothing, but each costs a submission.
enum { PIECES = 4, LEAST_PIECE = 2 << 20 };

static struct {
    sg_block *block;
    uint64_t used_until; // a batch number
} stages[STAGES];
static int current;
static uint64_t filled; // bytes of the current stage

typedef struct {
    sg_block *block;
    uint64_t offset, size;
    uint64_t batch_number;
} piece;

void sg_vk_forget_stages(void) {
    for (int i = 0; i < STAGES; i++) {
        if (stages[i].block)
            sg_vk_release(stages[i].block);
        stages[i].block = NULL;
    }
}

static piece next_piece(uint64_t total, uint64_t done) {
    uint64_t usual = SG_MIN_OF(sg_round_up(sg_divide_up(total, PIECES), LEAST_PIECE), STAGE_BYTES);
    uint64_t size = SG_MIN_OF(total - done, usual);
    // Small transfers would otherwise walk through all the stages, and make them resident.
    if (!done && sg_vk_is_known_done(stages[current].used_until))
        filled = 0;
    if (filled + size > STAGE_BYTES) {
        sg_vk_wait(stages[(current + 1) % STAGES].used_until);
        current = (current + 1) % STAGES;
        filled = 0;
    }
    if (!stages[current].block)
        stages[current].block = sg_vk_allocate(STAGE_BYTES, SG_SHARED);
    sg_counters.staged_bytes += size;
    sg_vk_commands();
    piece p = {stages[current].block, filled, size, sg_vk_batch_number()};
    stages[current].used_until = p.batch_number;
    filled += sg_round_up(size, ALIGNMENT);
    return p;
}

static void prepare_copy(sg_block *block, bool writes) {
    if (sg_vk_must_wait(block, writes))
        sg_vk_barrier(sg_vk_commands());
}

static void stage_upload(sg_block *block, uint64_t offset, const char *data, uint64_t size,
                         char *kept) {
    for (uint64_t done = 0; done < size;) {
        piece p = next_piece(size, done);
        if (kept)
            sg_copy_bytes_twice(kept + done, p.block->mapped + p.offset, data + done, p.size);
        else
            sg_copy_bytes(p.block->mapped + p.offset, data + done, p.size);
        VkBufferCopy copy = {p.block->offset + p.offset, block->offset + offset + done, p.size};
        sg_vk.CmdCopyBuffer(sg_vk_commands(), p.block->buffer, block->buffer, 1, &copy);
        sg_vk_note_use(block, true);
        if (p.size >= LEAST_PIECE)
            sg_vk_flush();
        done += p.size;
    }
}

void sg_vk_upload(void *block, uint64_t offset, const void *data, uint64_t size) {
    prepare_copy(block, true);
    sg_vk_range done = sg_vk_upload_by_import(block, offset, data, size);
    stage_upload(block, offset, data, done.first, NULL);
    stage_upload(block, offset + done.end, (const char *)data + done.end, size - done.end, NULL);
}

void sg_vk_upload_and_copy(void *block, const void *data, uint64_t size, void *copy) {
    prepare_copy(block, true);
    stage_upload(block, 0, data, size, copy);
}

static piece ask_for(sg_block *block, uint64_t offset, uint64_t total, uint64_t done) {
    piece p = next_piece(total, done);
    VkBufferCopy copy = {block->offset + offset + done, p.block->offset + p.offset, p.size};
    sg_vk.CmdCopyBuffer(sg_vk_commands(), block->buffer, p.block->buffer, 1, &copy);
    sg_vk_note_use(block, false);
    sg_vk_flush();
    return p;
}

void sg_vk_download(void *memory, uint64_t offset, void *data, uint64_t size) {
    sg_block *block = memory;
    prepare_copy(block, false);
    piece next = ask_for(block, offset, size, 0);
    for (uint64_t done = 0; done < size;) {
        piece p = next;
        if (done + p.size < size)
            next = ask_for(block, offset, size, done + p.size);
        sg_vk_wait(p.batch_number);
        sg_copy_bytes((char *)data + done, p.block->mapped + p.offset, p.size);
        done += p.size;
    }
}

void *sg_vk_fetch(void *memory, uint64_t size) {
    sg_block *block = memory;
    sg_vk_commands(); // so that nothing below the allocation is likely to raise
    sg_block *copy = sg_vk_allocate(size, SG_ON_HOST);
    prepare_copy(block, false);
    prepare_copy(copy, true);
    VkBufferCopy region = {block->offset, copy->offset, size};
    sg_vk.CmdCopyBuffer(sg_vk_commands(), block->buffer, copy->buffer, 1, &region);
    sg_vk_note_use(block, false);
    sg_vk_note_use(copy, true);
    sg_counters.staged_bytes += size;
    return copy;
}

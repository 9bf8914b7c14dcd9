// Cleaning up a backward kernel.
#include "adjoint/reverse.h"
#include "adjoint/rewriting.h"

static bool names_memory(const sg_instruction *i) {
    return sg_op_class_of(i->op) == SG_CLASS_ACCESS || i->op == SG_OP_CLEAR;
}

void sg_put_buffers_first(sg_ir *ir) {
    sg_memory *sorted = SG_SCRATCH(sg_memory, ir->memories.count);
    uint32_t *moved_to = SG_SCRATCH(uint32_t, ir->memories.count), count = 0;
    for (int is_buffer = 1; is_buffer >= 0; is_buffer--) {
        for (uint32_t i = 0; i < ir->memories.count; i++)
            if ((ir->memories.items[i].space == SG_IN_BUFFER) == is_buffer)
                sorted[moved_to[i] = count++] = ir->memories.items[i];
        ir->buffer_count = is_buffer ? count : ir->buffer_count;
    }
    ir->memories.items = sorted;
    ir->memories.capacity = count;
    for (sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++)
        if (names_memory(i))
            i->target = moved_to[i->target];
}

static void note_accesses(sg_ir *ir) {
    size_t size = ir->memories.count * sizeof(sg_memory);
    sg_memory *memories = ir->memories.items = sg_copy(sg_scratch(), ir->memories.items, size);
    ir->memories.capacity = ir->memories.count;
    for (uint32_t i = 0; i < ir->memories.count; i++)
        memories[i].is_read = memories[i].is_written = memories[i].is_atomic = false;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++) {
        if (!names_memory(i))
            continue;
        memories[i->target].is_read |= i->op == SG_OP_LOAD || i->op == SG_OP_ATOMIC;
        memories[i->target].is_written |= i->op != SG_OP_LOAD;
        memories[i->target].is_atomic |= i->op == SG_OP_ATOMIC;
    }
}

sg_ir sg_without_slopes(const sg_ir *ir) {
    sg_rewriter r;
    sg_start_rewriting(&r, ir);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        if (sg_old(&r, at)->op == SG_OP_HOLD || sg_old(&r, at)->op == SG_OP_SLOPE)
            r.splice.values[at] = sg_copied_operand(&r, at, 0);
        else
            sg_copy_instruction(&r, at);
    }
    return r.out.ir;
}

static const bool *find_private(const sg_adjoint *adjoint) {
    bool *is_private = SG_SCRATCH(bool, adjoint->ir.memories.count);
    for (uint32_t i = 0; i < adjoint->ir.memories.count; i++) {
        sg_buffer_role role = i < adjoint->buffers.count ? adjoint->buffers.items[i].role : SG_WORK;
        is_private[i] = role == SG_WORK || role == SG_MARKS || role == SG_STACK;
    }
    return is_private;
}

// What one round drops lets the next forward more variables, and so find more that is dead.
void sg_tidy(sg_adjoint *adjoint, bool keeps_slopes) {
    enum { ROUNDS = 3 };
    sg_ir *ir = &adjoint->ir;
    const bool *is_private = find_private(adjoint);
    *ir = sg_ir_drop_unseen_work(ir, is_private);
    *ir = keeps_slopes ? *ir : sg_without_slopes(ir);
    for (int round = 0; round < ROUNDS; round++) {
        note_accesses(ir);
        *ir = sg_ir_optimize(ir);
        *ir = sg_ir_drop_unseen_work(ir, is_private);
    }
    note_accesses(ir);
}

bool sg_uses_buffer(const sg_adjoint *adjoint, uint32_t memory) {
    return adjoint->ir.memories.items[memory].is_read ||
           adjoint->ir.memories.items[memory].is_written;
}

bool sg_has_stacks(const sg_adjoint *adjoint) {
    for (uint32_t i = 0; i < adjoint->buffers.count; i++)
        if (adjoint->buffers.items[i].role == SG_STACK && sg_uses_buffer(adjoint, i))
            return true;
    return false;
}

sg_ref sg_flat_id(sg_builder *b, uint32_t grid) {
    sg_ref flat = sg_build_id(b, SG_OP_GLOBAL_ID, SG_U32, 2);
    for (uint32_t axis = 2; axis-- > 0;) {
        sg_ref rows = sg_build_binary(b, SG_OP_MUL, flat, sg_build_argument(b, grid + axis));
        flat = sg_build_binary(b, SG_OP_ADD, rows, sg_build_id(b, SG_OP_GLOBAL_ID, SG_U32, axis));
    }
    return flat;
}

void sg_ids_from_flat(sg_builder *b, uint32_t grid, sg_ref flat, sg_ref ids[3]) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        ids[axis] = sg_build_binary(b, SG_OP_REM, flat, sg_build_argument(b, grid + axis));
        flat = sg_build_binary(b, SG_OP_DIV, flat, sg_build_argument(b, grid + axis));
    }
    ids[2] = flat;
}

sg_adjoint sg_in_pieces(const sg_adjoint *adjoint) {
    sg_rewriter r;
    sg_start_rewriting(&r, &adjoint->ir);
    sg_ref thread = sg_build_id(&r.out, SG_OP_GLOBAL_ID, SG_U32, 0), ids[3];
    sg_ref first = sg_build_argument(&r.out, adjoint->piece + SG_PIECE_FIRST);
    sg_ids_from_flat(&r.out, adjoint->grid, sg_build_binary(&r.out, SG_OP_ADD, first, thread), ids);
    for (sg_ref at = 1; at < adjoint->ir.code.count; at++) {
        const sg_instruction *i = sg_old(&r, at);
        if (i->op == SG_OP_GLOBAL_ID)
            r.splice.values[at] = ids[i->target];
        else if (i->op == SG_OP_ARGUMENT && i->target == adjoint->piece + SG_PIECE_THREAD)
            r.splice.values[at] = thread;
        else
            sg_copy_instruction(&r, at);
    }
    sg_adjoint flat = *adjoint;
    flat.ir = sg_ir_drop_dead_code(&r.out.ir);
    return flat;
}

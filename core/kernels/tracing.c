#include "kernels/tracing.h"

#include "adjoint/activity.h"
#include "graph/views.h"
#include "graph/writes.h"
#include "support/text.h"

#include <string.h>

static void destroy_differentiable(sg_object *object) {
    sg_differentiable *kernel = (sg_differentiable *)object;
    for (const sg_derivative *each = kernel->derivatives; each; each = each->next)
        sg_release(each->programs);
    sg_arena_free(&kernel->arena);
}

sg_differentiable *sg_differentiable_new(const sg_ir *ir) {
    static const sg_class class = {"differentiable", destroy_differentiable};
    sg_differentiable *kernel = sg_object_new(&class, sizeof *kernel);
    kernel->ir = sg_ir_copy(&kernel->arena, ir);
    return kernel;
}

sg_adjoint sg_kept_adjoint(sg_arena *arena, const sg_adjoint *adjoint) {
    sg_adjoint kept = *adjoint;
    kept.ir = sg_ir_copy(arena, &adjoint->ir);
    kept.buffers.items =
        sg_copy(arena, adjoint->buffers.items, adjoint->buffers.count * sizeof(sg_buffer_use));
    kept.buffers.capacity = kept.buffers.count;
    return kept;
}

// Derivatives

static void prepare(sg_differentiable *kernel) {
    sg_prepared prepared = sg_prepare_for_reverse(&kernel->ir);
    prepared.ir = sg_ir_copy(&kernel->arena, &prepared.ir);
    prepared.is_dynamic = sg_copy(&kernel->arena, prepared.is_dynamic, prepared.ir.memories.count);
    kernel->prepared = prepared;
}

static bool *find_outputs(sg_differentiable *kernel, const bool *is_wanted) {
    const sg_ir *ir = &kernel->ir;
    sg_activity activity = sg_find_activity(ir, is_wanted, NULL);
    sg_obstacle obstacle = sg_find_obstacle(ir, &activity);
    if (obstacle.site)
        sg_refuse_gradient(sg_site_name(ir, obstacle.site), obstacle.reason);
    bool *is_output = SG_NEW(&kernel->arena, bool, ir->buffer_count);
    for (uint32_t i = 0; i < ir->buffer_count; i++)
        is_output[i] = activity.memories[i] && ir->memories.items[i].is_written;
    return is_output;
}

static bool has_any(const bool *flags, uint32_t count) {
    return memchr(flags, true, count);
}

typedef struct {
    sg_differentiable *kernel;
    sg_derivative *derivative;
} derivation;

// The lengths of loops are measured by the forward code, which may read any buffer.
static void derive(void *context) {
    sg_differentiable *kernel = ((derivation *)context)->kernel;
    sg_derivative *d = ((derivation *)context)->derivative;
    if (!kernel->prepared.is_dynamic)
        prepare(kernel);
    sg_adjoint reverse = sg_reverse(&kernel->prepared, d->is_wanted, d->is_seeded);
    sg_tidy(&reverse, true);
    sg_adjoint finder = sg_depth_finder(&kernel->prepared, &reverse);
    sg_tidy(&finder, false);
    bool *is_needed = SG_NEW(&kernel->arena, bool, kernel->ir.buffer_count);
    for (uint32_t i = 0; i < kernel->ir.buffer_count; i++)
        for (int k = 0; k < 2; k++)
            is_needed[i] |=
                sg_uses_buffer(k ? &finder : &reverse, sg_role_memory(i, SG_OLD_VALUES)) ||
                sg_uses_buffer(k ? &finder : &reverse, sg_role_memory(i, SG_WORK));
    d->reverse = sg_kept_adjoint(&kernel->arena, &reverse);
    d->is_needed = is_needed;
}

sg_derivative *sg_derivative_of(sg_differentiable *kernel, const bool *is_wanted,
                                const bool *is_seeded) {
    uint32_t count = kernel->ir.buffer_count;
    for (sg_derivative *known = kernel->derivatives; known; known = known->next)
        if (memcmp(known->is_wanted, is_wanted, count) == 0 &&
            memcmp(known->is_seeded, is_seeded ? is_seeded : known->is_output, count) == 0)
            return known;
    const bool *is_output = find_outputs(kernel, is_wanted);
    sg_derivative *d = SG_NEW(&kernel->arena, sg_derivative, 1);
    d->is_output = is_output;
    d->is_wanted = sg_copy(&kernel->arena, is_wanted, count);
    d->is_seeded = is_seeded ? sg_copy(&kernel->arena, is_seeded, count) : is_output;
    if (has_any(is_output, count))
        sg_with_own_scratch(derive, &(derivation){kernel, d});
    d->next = kernel->derivatives;
    return kernel->derivatives = d;
}

// Launches

static sg_array *as_operand(sg_array *buffer, bool has_gradient) {
    bool has_floats = buffer->element->kind == SG_TYPE_STRUCT && sg_float_type_in(buffer->element);
    return has_gradient || has_floats ? sg_as_float_words(buffer) : sg_as_words(buffer);
}

static sg_tape_step *new_kernel_step(const sg_traced_launch *launch, const sg_derivative *d,
                                     sg_array **operands) {
    const sg_ir *ir = &launch->kernel->ir;
    sg_tape_step **steps = SG_SCRATCH(sg_tape_step *, ir->buffer_count);
    uint64_t saved = 0;
    for (uint32_t i = 0; i < ir->buffer_count; i++) {
        operands[i] = as_operand(launch->buffers[i], d->is_wanted[i] || d->is_output[i]);
        steps[i] = d->is_wanted[i] ? sg_step_of_array(operands[i]) : NULL;
        saved |= (uint64_t)d->is_needed[i] << SG_MIN_OF(i, 63);
    }
    size_t size = (3 + ir->arguments.count) * sizeof(sg_bits);
    sg_bits *details = sg_alloc(sg_scratch(), 1, size);
    memcpy(details, launch->threads, 3 * sizeof(sg_bits));
    memcpy(details + 3, launch->arguments, size - 3 * sizeof(sg_bits));
    sg_recipe recipe = {SG_STEP_KERNEL,
                        operands,
                        steps,
                        (int)ir->buffer_count,
                        (int64_t)saved,
                        .details = details,
                        .details_size = size,
                        .owner = launch->kernel};
    return sg_new_step(recipe, SG_VOID, &(sg_shape){0});
}

_Noreturn void sg_refuse_host_memory(const char *kernel, const char *parameter) {
    sg_refuse_gradient(sg_format("kernel '%s', argument '%s'", kernel, parameter),
                       "a gradient cannot follow values into the host's memory");
}

void sg_run_traced(const sg_traced_launch *launch) {
    const sg_ir *ir = &launch->kernel->ir;
    uint32_t count = ir->buffer_count;
    bool *is_wanted = SG_SCRATCH(bool, count);
    for (uint32_t i = 0; i < count; i++)
        is_wanted[i] = (ir->memories.items[i].is_read || ir->memories.items[i].is_written) &&
                       sg_is_traced(launch->buffers[i]);
    const sg_derivative *d = sg_derivative_of(launch->kernel, is_wanted, NULL);
    sg_array **operands = SG_SCRATCH(sg_array *, count);
    sg_tape_step *step = has_any(d->is_output, count) ? new_kernel_step(launch, d, operands) : NULL;
    for (uint32_t i = 0; i < count; i++)
        if (d->is_output[i] && sg_storage_is_exposed(launch->buffers[i]->storage))
            sg_refuse_host_memory(ir->name, ir->memories.items[i].name);
    if (ir->is_fast)
        sg_note_fast_maths();
    for (uint32_t i = 0; i < count; i++)
        if (ir->memories.items[i].is_written) // The step has just become one of its readers.
            sg_settle_readers(launch->buffers[i]->storage);
    bool was_paused = sg_pause_tracing();
    launch->run(launch->context);
    sg_resume_tracing(was_paused);
    for (uint32_t i = 0; i < count; i++) {
        if (!d->is_output[i] || !operands[i]->size)
            continue;
        sg_tape_step *result = sg_new_result(step, (int)i, operands[i]);
        sg_finish_traced_write(operands[i], sg_trace_write(operands[i], result));
    }
}

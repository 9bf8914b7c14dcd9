// A backward launch is its gathers and their misses, its main kernel and its reductions, in that
// order. The first read the seeds that the main kernel may change, and the last read its planes.
#include "gradients/kernels.h"

#include "gradients/kernel_programs.h"
#include "kernels/exact_sums.h"
#include "runtime/graph.h"

#include <string.h>

// The stacks of one piece take this much, unless one invocation needs more.
enum { STACK_BYTES = 256 << 20 };

typedef struct {
    const sg_launch_pull *pull;
    sg_forward_launch forward;
    sg_backward_plan plan;
    uint64_t threads;
    bool is_traced;
    sg_array **of_role; // for each of the forward buffers' roles, once it is used
    SG_LIST(struct extra {
        sg_buffer_use use;
        sg_array *array;
    })
    extras;
    uint32_t *depths; // for each section
} backward;

// Buffers

static sg_array *zeros(sg_dtype dtype, int64_t length) {
    return sg_evaluate(sg_array_filled(dtype, &(sg_shape){1, {length}}, 0));
}

static sg_array *floats_like(const backward *w, uint32_t buffer) {
    const sg_tape_step *wanted = w->pull->wanted[buffer];
    if (wanted)
        return sg_evaluate(sg_array_filled(wanted->dtype, &wanted->shape, 0));
    const sg_array *model =
        w->pull->seeds[buffer].values ? w->pull->seeds[buffer].values : w->pull->old_values[buffer];
    return sg_evaluate(sg_array_filled(sg_dtype_of_array(model), &model->shape, 0));
}

static bool has_role(const sg_backward_program *program, uint32_t buffer, sg_buffer_role role) {
    for (uint32_t i = 0; i < program->program->ir.buffer_count; i++)
        if (program->buffers[i].role == role && program->buffers[i].of == buffer)
            return true;
    return false;
}

static sg_array *passed_seeds(const backward *w, uint32_t buffer) {
    sg_cotangent seed = w->pull->seeds[buffer];
    if (!seed.values)
        return floats_like(w, buffer);
    bool is_read_later = w->pull->kernel->ir.memories.items[buffer].is_atomic ||
                         has_role(w->plan.main, buffer, SG_SEEDS);
    return seed.is_owned && !is_read_later ? seed.values : sg_array_copy(seed.values);
}

static sg_array *sums_so_far(const backward *w, uint32_t buffer) {
    sg_cotangent *so_far = &w->pull->of_old_values[buffer];
    sg_array *sums = so_far->values ? so_far->values : floats_like(w, buffer);
    *so_far = (sg_cotangent){0};
    return sums;
}

// A copy that is traced has a mark of its own.
static sg_array *only_read(const backward *w, sg_array *array) {
    array = w->is_traced ? array : sg_without_copy(array);
    return sg_array_is_packed(array) ? sg_evaluate(array) : sg_array_copy(array);
}

static sg_array *new_for_role(const backward *w, uint32_t buffer, sg_buffer_role role) {
    sg_array *old = w->pull->old_values[buffer];
    switch (role) {
    case SG_OLD_VALUES: return only_read(w, old);
    case SG_SEEDS: return only_read(w, w->pull->seeds[buffer].values);
    case SG_PASSED_SEEDS: return passed_seeds(w, buffer);
    case SG_SUMS: return sums_so_far(w, buffer);
    case SG_WORK: return sg_array_copy(old);
    default: return zeros(SG_U32, old ? old->size : floats_like(w, buffer)->size);
    }
}

static sg_array **no_roles(const sg_launch_pull *pull) {
    return SG_SCRATCH(sg_array *, (size_t)pull->kernel->ir.buffer_count * SG_ROLES_OF_BUFFER);
}

static sg_array *extra_for(backward *w, sg_buffer_use use) {
    for (uint32_t i = 0; i < w->extras.count; i++)
        if (w->extras.items[i].use.role == use.role && w->extras.items[i].use.of == use.of)
            return w->extras.items[i].array;
    SG_PUSH(sg_scratch(), w->extras, {use, sg_array_of(use.type, (int64_t)w->threads)});
    return w->extras.items[w->extras.count - 1].array;
}

// A stack that is traced must start with no values of an earlier piece.
static sg_array *array_for(backward *w, sg_buffer_use use, uint64_t threads) {
    if (use.role == SG_STACK) {
        int64_t length = (int64_t)(w->depths[use.of] * threads);
        return w->is_traced ? zeros(use.type, length) : sg_array_of(use.type, length);
    }
    if (use.role == SG_MISSES)
        return w->plan.misses;
    if (use.role > SG_STACK)
        return extra_for(w, use);
    sg_array **kept = &w->of_role[sg_role_memory(use.of, use.role)];
    return *kept ? *kept : (*kept = new_for_role(w, use.of, use.role));
}

// Launches

typedef struct {
    sg_request *request;
    sg_array **buffers;
} start;

static void start_request(void *context) {
    sg_start_with_exact_sums(((start *)context)->request, ((start *)context)->buffers);
}

static void launch(backward *w, const sg_backward_program *program, const uint64_t threads[3]) {
    const sg_ir *ir = &program->program->ir;
    uint64_t count = threads[0] * threads[1] * threads[2];
    start s = {sg_backward_request(&w->forward, program, w->plan.fits, count),
               SG_SCRATCH(sg_array *, ir->buffer_count)};
    for (uint32_t i = 0; i < ir->buffer_count; i++)
        s.buffers[i] = array_for(w, program->buffers[i], count);
    for (uint32_t i = 0; i < ir->buffer_count; i++) {
        if (ir->memories.items[i].is_written)
            sg_settle_readers(s.buffers[i]->storage);
        sg_add_span(s.request, s.buffers[i]->storage, (uint64_t)s.buffers[i]->offset,
                    sg_bytes_of(s.buffers[i]));
    }
    sg_set_grid(s.request, threads[0], threads[1], threads[2]);
    if (program->source && sg_any_is_traced(s.buffers, (int)ir->buffer_count))
        sg_run_traced(&(sg_traced_launch){program->source, threads, s.request->launch.arguments,
                                          s.buffers, start_request, &s});
    else
        start_request(&s);
}

static void launch_group(backward *w, const sg_group_work *work, uint32_t gather_adds) {
    sg_bits *arguments =
        &w->forward.arguments[sg_group_argument(&w->forward.derivative->reverse, 0)];
    for (int i = 0; i < SG_GROUP_ARGUMENTS; i++)
        arguments[i] = work->launch.arguments[i];
    arguments[SG_GATHER_ADDS] |= gather_adds;
    launch(w, work->program,
           (const uint64_t[]){work->launch.threads[0], work->launch.threads[1],
                              work->launch.threads[2]});
}

static void gather(backward *w, const sg_group_work *work) {
    sg_array **sums = &w->of_role[sg_role_memory(work->buffer, SG_SUMS)];
    const sg_tape_step *wanted = w->pull->wanted[work->buffer];
    bool stores = work->covers_buffer && !*sums && !w->pull->of_old_values[work->buffer].values;
    if (stores)
        *sums = sg_array_of_shape(wanted->dtype, &wanted->shape);
    launch_group(w, work, !stores);
}

// Stacks

static void measure_depths(void *context) {
    backward *w = context;
    const sg_backward_program *finder = sg_depth_program(&w->forward);
    launch(w, finder, w->pull->threads);
    sg_arrays deepest = sg_new_arrays(w->extras.count);
    for (size_t i = 0; i < deepest.count; i++)
        deepest.items[i] = sg_max(w->extras.items[i].array, NULL, false);
    uint32_t *found = SG_SCRATCH(uint32_t, deepest.count);
    sg_read_packed(sg_stack(deepest.items, deepest.count, 0), found);
    for (size_t i = 0; i < deepest.count; i++)
        w->depths[w->extras.items[i].use.of] = found[i];
}

static bool reads_data(const sg_backward_program *finder) {
    for (uint32_t i = 0; i < finder->program->ir.buffer_count; i++)
        if (finder->buffers[i].role != SG_DEPTHS)
            return true;
    return false;
}

static void find_depths(backward *w) {
    const char *name = sg_format("kernel '%s'", w->pull->kernel->ir.name);
    if (w->threads > UINT32_MAX)
        sg_refuse_gradient(name, "with loops, a gradient takes fewer than 2^32 invocations");
    if (sg_recording() && reads_data(sg_depth_program(&w->forward)))
        sg_refuse_gradient(
            name, "a graph cannot record the gradient of a loop whose length depends on data");
    backward measuring = *w;
    measuring.of_role = no_roles(w->pull);
    bool was_paused = sg_pause_tracing();
    sg_without_recording(measure_depths, &measuring);
    sg_resume_tracing(was_paused);
}

static uint64_t threads_in_piece(const backward *w) {
    const sg_backward_program *main = w->plan.main;
    uint64_t bytes = 1;
    for (uint32_t i = 0; i < main->program->ir.buffer_count; i++)
        if (main->buffers[i].role == SG_STACK)
            bytes += (uint64_t)w->depths[main->buffers[i].of] * sg_size_of(main->buffers[i].type);
    return SG_MAX_OF(STACK_BYTES / bytes, 1);
}

static void launch_piece(void *context) {
    backward *w = context;
    const sg_bits *piece = &w->forward.arguments[w->forward.derivative->reverse.piece];
    sg_renumber_call();
    launch(w, w->plan.main, (const uint64_t[]){piece[SG_PIECE_THREADS], 1, 1});
}

static void launch_main(backward *w) {
    const sg_backward_program *main = w->plan.main;
    if (!main->has_stacks) {
        launch(w, main, w->pull->threads);
        return;
    }
    for (uint32_t i = 0; i < main->program->ir.buffer_count; i++) // These outlive the pieces.
        if (main->buffers[i].role != SG_STACK)
            array_for(w, main->buffers[i], 0);
    sg_bits *piece = &w->forward.arguments[w->forward.derivative->reverse.piece];
    for (uint64_t first = 0, most = threads_in_piece(w); first < w->threads; first += most) {
        piece[SG_PIECE_FIRST] = first;
        piece[SG_PIECE_THREADS] = SG_MIN_OF(most, w->threads - first);
        sg_with_own_lifetime(launch_piece, w);
    }
}

// The whole

static sg_forward_launch forward_of(const sg_launch_pull *pull) {
    const sg_ir *ir = &pull->kernel->ir;
    bool *is_wanted = SG_SCRATCH(bool, ir->buffer_count),
         *is_seeded = SG_SCRATCH(bool, ir->buffer_count);
    uint64_t *lengths = SG_SCRATCH(uint64_t, ir->buffer_count);
    for (uint32_t i = 0; i < ir->buffer_count; i++) {
        is_wanted[i] = pull->wanted[i];
        is_seeded[i] = pull->seeds[i].values;
        lengths[i] = is_wanted[i] ? (uint64_t)sg_shape_size(&pull->wanted[i]->shape) : 0;
    }
    sg_derivative *derivative = sg_derivative_of(pull->kernel, is_wanted, is_seeded);
    sg_bits *arguments = SG_SCRATCH(
        sg_bits, sg_group_argument(&derivative->reverse, SG_GROUP_ARGUMENTS) + ir->arguments.count);
    memcpy(arguments, pull->arguments, ir->arguments.count * sizeof(sg_bits));
    memcpy(arguments + ir->arguments.count, pull->threads, 3 * sizeof(sg_bits));
    return (sg_forward_launch){pull->kernel, derivative, arguments, lengths};
}

static bool has_traced_input(const sg_launch_pull *pull) {
    for (uint32_t i = 0; i < pull->kernel->ir.buffer_count; i++)
        if (sg_any_is_traced((sg_array *[]){pull->old_values[i], pull->seeds[i].values,
                                            pull->of_old_values[i].values},
                             3))
            return true;
    return false;
}

static void give_cotangents(const backward *w) {
    for (uint32_t i = 0; i < w->pull->kernel->ir.buffer_count; i++) {
        sg_array *passed = w->of_role[sg_role_memory(i, SG_PASSED_SEEDS)],
                 *sums = w->of_role[sg_role_memory(i, SG_SUMS)];
        sg_cotangent *total = &w->pull->of_old_values[i];
        if (!w->pull->wanted[i])
            continue;
        *total = sg_sum_of_cotangents(*total, (sg_cotangent){sums, NULL, true});
        *total = sg_sum_of_cotangents(*total, passed ? (sg_cotangent){passed, NULL, true}
                                                     : w->pull->seeds[i]);
    }
}

void sg_pull_launch(const sg_launch_pull *pull) {
    backward w = {.pull = pull,
                  .forward = forward_of(pull),
                  .threads = pull->threads[0] * pull->threads[1] * pull->threads[2],
                  .is_traced = has_traced_input(pull),
                  .of_role = no_roles(pull),
                  .depths = SG_SCRATCH(uint32_t, pull->kernel->prepared.ir.code.count)};
    if (w.forward.derivative->is_needed) // Else no result depends on what is wanted.
        w.plan = (w.is_traced ? sg_plan_traced_backward : sg_plan_backward)(&w.forward);
    if (w.plan.main && w.plan.main->has_stacks)
        find_depths(&w);
    for (uint32_t i = 0; i < w.plan.gathers.count; i++)
        gather(&w, &w.plan.gathers.items[i]);
    if (w.plan.misses)
        launch(&w, w.plan.for_misses, (const uint64_t[]){(uint64_t)w.plan.misses->size, 1, 1});
    if (w.plan.main)
        launch_main(&w);
    for (uint32_t i = 0; i < w.plan.reductions.count; i++)
        launch_group(&w, &w.plan.reductions.items[i], 0);
    give_cotangents(&w);
}

void sg_pull_kernel(const sg_pull *pull) {
    const sg_tape_step *step = pull->step;
    sg_array **old_values = SG_SCRATCH(sg_array *, step->operand_count);
    const sg_tape_step **wanted = SG_SCRATCH(const sg_tape_step *, step->operand_count);
    for (int i = 0; i < step->operand_count; i++) {
        old_values[i] = step->values[i].saved ? sg_saved(step, i) : NULL;
        wanted[i] = pull->is_wanted[i] ? step->values[i].step : NULL;
    }
    const sg_bits *details = (const sg_bits *)step->details;
    sg_pull_launch(&(sg_launch_pull){(sg_differentiable *)step->owner, details, details + 3,
                                     old_values, wanted, pull->of_results, pull->of_operands});
}

// Runs tiles on the interpreter's machines, one for each thread.
#include "cpu/checker.h"
#include "cpu/cpu.h"
#include "cpu/thread_memory.h"
#include "cpu/tiles.h"
#include "support/lock.h"
#include "support/pool.h"

#define VECTOR_SET(set)                                   \
    extern const sg_arithmetic_steps sg_arithmetic_##set; \
    extern const sg_memory_steps sg_memory_##set;         \
    extern const sg_control_steps sg_control_##set;       \
    static const sg_lanes set = {&sg_arithmetic_##set, &sg_memory_##set, &sg_control_##set}

VECTOR_SET(baseline);
#if defined(SG_WIDE_VECTORS)
VECTOR_SET(avx2);
VECTOR_SET(avx512);
static const sg_lanes *const lanes_by_set[] = {&baseline, &avx2, &avx512};
#else
static const sg_lanes *const lanes_by_set[] = {&baseline};
#endif

static const sg_lanes *chosen_lanes(void) {
    return lanes_by_set[sg_cpu_vector_set()];
}

typedef struct {
    _Alignas(16) sg_machine machine;
    char apart[64]; // keeps the next thread's machine off this one's cache lines
} worker;

typedef struct {
    const sg_launch *launch;
    const sg_bytecode *bytecode;
    sg_tiles *tiles;
    worker *workers;
} job;

static void prepare_machine(const job *j, int thread) {
    const sg_ir *ir = &j->launch->program->ir;
    sg_machine *m = &j->workers[thread].machine;
    *m = (sg_machine){.registers = sg_thread_memory(thread, j->bytecode->register_size),
                      .memories = SG_SCRATCH(char *, ir->memories.count),
                      .launch = j->launch,
                      .bytecode = j->bytecode,
                      .lanes = chosen_lanes(),
                      .stop = j->tiles->stop,
                      .tiles = j->tiles};
    m->mask = sg_chunk(m, j->bytecode->mask, 0);
    for (uint32_t i = 0; i < ir->memories.count; i++) {
        if (i < ir->buffer_count)
            m->memories[i] = sg_buffer_of_thread(j->launch, i, thread);
        else
            m->memories[i] = ir->memories.items[i].data
                                 ? (char *)ir->memories.items[i].data
                                 : m->registers + j->bytecode->memory_offsets[i];
    }
}

static void run_steps(const sg_step *step, sg_machine *m) {
    while (step)
        step = step->run(step, m);
}

static void start_tile(const job *j, sg_machine *m, uint64_t tile) {
    const sg_ir *ir = &j->launch->program->ir;
    uint64_t row = tile / j->tiles->along[0];
    m->origin[0] =
        (uint32_t)(tile % j->tiles->along[0]) * (ir->is_cooperative ? 1 : j->bytecode->lanes);
    m->origin[1] = (uint32_t)(row % j->tiles->along[1]);
    m->origin[2] = (uint32_t)(row / j->tiles->along[1]);
    uint32_t count = ir->is_cooperative
                         ? sg_workgroup_size(ir)
                         : SG_MIN_OF(j->bytecode->lanes, j->launch->threads[0] - m->origin[0]);
    m->first = 0;
    m->end = m->chunks = (uint32_t)sg_divide_up(count, SG_CHUNK);
    m->is_full = count % SG_CHUNK == 0;
    memset(m->mask, 1, count);
    memset(m->mask + count, 0, m->chunks * SG_CHUNK - count);
    memset(m->registers + j->bytecode->shared_offset, 0, j->bytecode->shared_size);
}

static void run_tile(const job *j, sg_machine *m, uint64_t tile) {
    start_tile(j, m, tile);
    if (m->checker)
        sg_checker_start_tile(m, tile);
    run_steps(j->bytecode->body, m);
    if (m->printer) { // so the launch runs under the lock
        sg_printer_end_tile(m->printer);
        sg_take_turns();
    }
}

static void work(void *context, int thread) {
    const job *j = context;
    sg_machine *m = &j->workers[thread].machine;
    run_steps(j->bytecode->prologue, m);
    for (uint64_t first, end; sg_take_tiles(j->tiles, &first, &end);) {
        for (uint64_t tile = first; tile < end && !sg_is_set(m->stop) && !j->tiles->is_abandoned;
             tile++)
            run_tile(j, m, tile);
        sg_note_faults(j->tiles, first, m->range_fault, m->failed_assertion);
    }
}

static void work_alone(void *context) {
    work(context, 0);
}

// What was printed before a CheckError is the likeliest clue to it.
static void run_watched(job *j, bool is_checked) {
    sg_machine *m = &j->workers[0].machine;
    m->printer = sg_printer_new(j->bytecode->lanes);
    m->checker = is_checked ? sg_checker_new(m, j->tiles->along) : NULL;
    bool passed = sg_try(work_alone, j);
    sg_printer_finish(m->printer);
    if (!passed)
        sg_raise_again();
}

static const sg_bytecode *bytecode_for(sg_program *program, bool is_checked) {
    sg_bytecode *bytecode = sg_find_compiled(program, &sg_interpreter, is_checked);
    if (!bytecode) {
        bytecode = sg_translate(program, chosen_lanes(), is_checked);
        sg_keep_compiled(program, &bytecode->compiled, &sg_interpreter, is_checked);
    }
    return bytecode;
}

uint32_t sg_interpreter_width(sg_program *program) {
    return bytecode_for(program, sg_checker_is_on())->lanes;
}

void sg_interpret(sg_tiles *tiles) {
    sg_program *program = tiles->launch->program;
    bool is_checked = sg_checker_is_on(), is_watched = is_checked || program->ir.prints;
    int useful = sg_share_tiles(tiles, 1), threads = is_watched ? 1 : useful;
    job j = {tiles->launch, bytecode_for(program, is_checked), tiles, SG_SCRATCH(worker, threads)};
    for (int thread = 0; thread < threads; thread++)
        prepare_machine(&j, thread);
    if (is_watched)
        run_watched(&j, is_checked);
    else
        sg_work_on_tiles(tiles, threads, work, &j);
}

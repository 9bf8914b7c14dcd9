// Runs a launch: cuts its grid into tiles and shares them among the threads.
#include "cpu/checker.h"
#include "cpu/cpu.h"
#include "cpu/pool.h"
#include "support/os.h"
#include "support/settings.h"

#include <stdlib.h>

// Below this many lane-instructions for each thread, waking another costs more than it saves.
enum { WORK_PER_THREAD = 1 << 17, SHARES_PER_THREAD = 32, KEPT_REGISTER_BYTES = 4 << 20 };

#define VECTOR_SET(set, label)                            \
    extern const sg_arithmetic_steps sg_arithmetic_##set; \
    extern const sg_memory_steps sg_memory_##set;         \
    extern const sg_control_steps sg_control_##set;       \
    static const sg_lanes set = {label, &sg_arithmetic_##set, &sg_memory_##set, &sg_control_##set}

#if defined(__x86_64__)
VECTOR_SET(baseline, "sse2");
VECTOR_SET(avx2, "avx2");
VECTOR_SET(avx512, "avx512");

// SEENGPU_TEST_SIMD holds the choice down, so that tests reach the narrower loops.
static const sg_lanes *best_lanes(void) {
    const char *widest = getenv("SEENGPU_TEST_SIMD");
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        (widest && strcmp(widest, "sse2") == 0))
        return &baseline;
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
    return has_avx512 && !(widest && strcmp(widest, "avx2") == 0) ? &avx512 : &avx2;
}
#else
#if defined(__aarch64__)
VECTOR_SET(baseline, "neon");
#else
VECTOR_SET(baseline, "none");
#endif

static const sg_lanes *best_lanes(void) {
    return &baseline;
}
#endif

static const sg_lanes *chosen_lanes(void) {
    static const sg_lanes *chosen;
    return chosen ? chosen : (chosen = best_lanes());
}

const char *sg_cpu_simd(void) {
    return chosen_lanes()->name;
}

int sg_cpu_threads(void) {
    static int cores;
    int64_t wanted = sg_setting(SG_SETTING_THREADS);
    cores = cores ? cores : sg_available_cores();
    return (int)SG_MIN_OF(wanted ? wanted : cores, SG_MOST_THREADS);
}

bool sg_checker_is_on(void) {
    return sg_setting(SG_SETTING_CHECK) || sg_setting(SG_SETTING_TRACE) >= 0;
}

typedef struct {
    _Alignas(16) sg_machine machine;
    uint64_t range_fault_tile, assertion_tile; // the earliest is reported, whichever thread met it
    char apart[64];                            // from the next thread's, in the cache
} worker;

typedef struct {
    const sg_launch *launch;
    const sg_bytecode *bytecode;
    worker *workers;
    uint32_t tiles_along[3];
    uint64_t tiles, share;
    atomic_uint_fast64_t next_tile;
} job;

// Each thread's registers are kept from launch to launch.
static struct {
    char *data;
    size_t size;
} register_files[SG_MOST_THREADS];

static void free_registers(int thread) {
    sg_pages_free(register_files[thread].data, register_files[thread].size);
    register_files[thread].data = NULL;
    register_files[thread].size = 0;
}

static char *registers_for(int thread, size_t size) {
    if (register_files[thread].size < size) {
        free_registers(thread);
        if (!(register_files[thread].data = sg_pages_allocate(size)))
            sg_raise(SG_MEMORY_ERROR, "out of host memory for a kernel's %zu bytes of registers",
                     size);
        register_files[thread].size = size;
        memset(register_files[thread].data, 0, size);
    }
    return register_files[thread].data;
}

static void prepare_machine(const job *j, int thread) {
    const sg_ir *ir = &j->launch->program->ir;
    sg_machine *m = &j->workers[thread].machine;
    *m = (sg_machine){.registers = registers_for(thread, j->bytecode->register_size),
                      .memories = SG_SCRATCH(char *, ir->memories.count),
                      .launch = j->launch,
                      .bytecode = j->bytecode,
                      .lanes = chosen_lanes()};
    m->mask = sg_chunk(m, j->bytecode->mask, 0);
    for (uint32_t i = 0; i < ir->memories.count; i++) {
        if (i < ir->buffer_count)
            m->memories[i] = (char *)j->launch->buffers[i].memory + j->launch->buffers[i].offset;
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
    uint64_t row = tile / j->tiles_along[0];
    m->origin[0] =
        (uint32_t)(tile % j->tiles_along[0]) * (ir->is_cooperative ? 1 : j->bytecode->lanes);
    m->origin[1] = (uint32_t)(row % j->tiles_along[1]);
    m->origin[2] = (uint32_t)(row / j->tiles_along[1]);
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

static void run_tile(const job *j, worker *w, uint64_t tile) {
    sg_machine *m = &w->machine;
    w->range_fault_tile = m->range_fault.site ? w->range_fault_tile : tile;
    w->assertion_tile = m->failed_assertion.site ? w->assertion_tile : tile;
    start_tile(j, m, tile);
    if (m->checker)
        sg_checker_start_tile(m, tile);
    run_steps(j->bytecode->body, m);
    if (m->printer)
        sg_printer_end_tile(m->printer);
}

static void work(void *context, int thread) {
    job *j = context;
    run_steps(j->bytecode->prologue, &j->workers[thread].machine);
    for (uint64_t first; (first = atomic_fetch_add_explicit(&j->next_tile, j->share,
                                                            memory_order_relaxed)) < j->tiles;)
        for (uint64_t tile = first; tile < SG_MIN_OF(first + j->share, j->tiles); tile++)
            run_tile(j, &j->workers[thread], tile);
}

static void work_alone(void *context) {
    work(context, 0);
}

// What was printed before a CheckError is the likeliest clue to it.
static void run_watched(job *j, bool is_checked) {
    sg_machine *m = &j->workers[0].machine;
    m->printer = sg_printer_new(j->bytecode->lanes);
    m->checker = is_checked ? sg_checker_new(m, j->tiles_along) : NULL;
    bool passed = sg_try(work_alone, j);
    sg_printer_finish(m->printer);
    if (!passed)
        sg_raise_again();
}

static void report_faults(const job *j, int threads) {
    const worker *range = j->workers, *assertion = j->workers;
    for (const worker *w = j->workers + 1; w < j->workers + threads; w++) {
        if (w->machine.range_fault.site &&
            (!range->machine.range_fault.site || w->range_fault_tile < range->range_fault_tile))
            range = w;
        if (w->machine.failed_assertion.site && (!assertion->machine.failed_assertion.site ||
                                                 w->assertion_tile < assertion->assertion_tile))
            assertion = w;
    }
    sg_report_fault(&j->launch->program->ir, &range->machine.range_fault);
    sg_report_fault(&j->launch->program->ir, &assertion->machine.failed_assertion);
}

static const sg_bytecode *bytecode_for(sg_program *program, bool is_checked) {
    sg_bytecode *bytecode = sg_find_compiled(program, &sg_interpreter, is_checked);
    if (!bytecode) {
        bytecode = sg_translate(program, chosen_lanes(), is_checked);
        sg_keep_compiled(program, &bytecode->compiled, &sg_interpreter, is_checked);
    }
    return bytecode;
}

static void run(const sg_launch *launch) {
    const sg_ir *ir = &launch->program->ir;
    bool is_checked = sg_checker_is_on(), is_watched = is_checked || ir->prints;
    job j = {.launch = launch, .bytecode = bytecode_for(launch->program, is_checked), .tiles = 1};
    double work_units = (double)launch->program->cost;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t per_tile = ir->is_cooperative ? ir->workgroup[axis] : axis ? 1 : j.bytecode->lanes;
        j.tiles *= j.tiles_along[axis] = (uint32_t)sg_divide_up(launch->threads[axis], per_tile);
        work_units *= launch->threads[axis];
    }
    if (work_units >= WORK_PER_THREAD || launch->program->has_loops)
        sg_will_block();
    double useful = SG_MIN_OF((double)j.tiles, work_units / WORK_PER_THREAD);
    int threads = is_watched || useful < 2 ? 1 : (int)SG_MIN_OF(useful, sg_cpu_threads());
    j.share = sg_divide_up(j.tiles, (uint64_t)threads * SHARES_PER_THREAD);
    j.workers = SG_SCRATCH(worker, threads);
    for (int thread = 0; thread < threads; thread++)
        prepare_machine(&j, thread);
    if (is_watched)
        run_watched(&j, is_checked);
    else
        sg_run_in_parallel(threads, work, &j);
    for (int thread = 0; thread < threads; thread++)
        if (register_files[thread].size > KEPT_REGISTER_BYTES)
            free_registers(thread);
    report_faults(&j, threads);
}

const sg_backend sg_interpreter = {"interpreter", NULL, run};

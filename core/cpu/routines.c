#include "cpu/cpu.h"
#include "cpu/routine_common.h"
#include "support/interrupt.h"
#include "support/pages.h"
#include "support/pool.h"

enum { NANOSECONDS_PER_THREAD = 30000, LONG_NANOSECONDS = 2000000, SHARES_PER_THREAD = 16 };

#if defined(SG_WIDE_VECTORS)
#define EACH_SET(F, name) F(name, baseline) F(name, avx2) F(name, avx512)
#else
#define EACH_SET(F, name) F(name, baseline)
#endif

#define DECLARE(name, set) void SG_ROUTINE_NAME(name, set)(const sg_launch *);
#define X(name, access) EACH_SET(DECLARE, name)
SG_ROUTINES(X)
#undef X

static const struct {
    const char *name, *access;
    void (*for_set[3])(const sg_launch *);
} routines[] = {
#define LIST(name, set) SG_ROUTINE_NAME(name, set),
#define X(name, access) {#name, access, {EACH_SET(LIST, name)}},
    SG_ROUTINES(X)
#undef X
};

sg_program *sg_routine_program(sg_routine routine, uint32_t argument_count) {
    static sg_program *programs[SG_ROUTINE_COUNT];
    if (!programs[routine]) {
        sg_vector_set set = sg_cpu_vector_set();
        programs[routine] =
            sg_retain(sg_routine_new(routines[routine].name, routines[routine].for_set[set],
                                     routines[routine].access, argument_count));
    }
    return programs[routine];
}

static _Thread_local struct {
    void *data;
    size_t size;
} memory;

void *sg_routine_memory(size_t size) {
    if (!(memory.data = sg_pages_allocate(size)))
        sg_raise(SG_MEMORY_ERROR, "out of host memory for an algorithm's %zu bytes of workspace",
                 size);
    memory.size = size;
    return memory.data;
}

// A routine that is not short parks while its work is shared out. In a long one even a single
// thread takes its work in shares, and looks for Ctrl-C between them.
static _Thread_local enum { SHORT, MEDIUM, LONG } duration;

int sg_threads_for(double nanoseconds) {
    double useful = nanoseconds / NANOSECONDS_PER_THREAD;
    if (useful < 2) {
        duration = SHORT;
        return 1;
    }
    duration = nanoseconds < LONG_NANOSECONDS ? MEDIUM : LONG;
    if (duration == LONG)
        sg_will_take_long();
    return (int)SG_MIN_OF(useful, sg_cpu_threads());
}

typedef struct {
    sg_task *task;
    const void *context;
    size_t count, share;
    sg_stop_flag *stop;
    atomic_size_t next;
} shares;

static _Thread_local const shares *in_hand; // while this thread works on them

bool sg_routine_is_stopped(void) {
    return in_hand && sg_is_set(in_hand->stop);
}

static void take_shares(void *context, int thread) {
    shares *s = context;
    in_hand = s;
    while (!sg_is_set(s->stop)) {
        size_t first = atomic_fetch_add_explicit(&s->next, s->share, memory_order_relaxed);
        if (first >= s->count)
            break;
        s->task(s->context, first, SG_MIN_OF(first + s->share, s->count), thread);
    }
    in_hand = NULL;
}

void sg_share_out(int threads, size_t count, sg_task *task, const void *context) {
    if (in_hand) { // within a task, which relies on all of it being done
        if (count)
            task(context, 0, count, 0);
        return;
    }
    shares s = {task, context, count, count, sg_stop_flag_in_force(), 0};
    if (threads > 1 || duration == LONG)
        s.share = sg_divide_up(count, (uint64_t)threads * SHARES_PER_THREAD);
    int useful = (int)SG_MIN_OF((size_t)threads, count);
    if (duration == SHORT)
        sg_run_in_parallel(useful, take_shares, &s);
    else
        sg_run_parked(useful, take_shares, &s);
    sg_raise_if_interrupted();
}

static void call_routine(void *context) {
    const sg_launch *launch = context;
    launch->program->routine(launch);
}

static void run(const sg_launch *launch) {
    bool succeeded = sg_try(call_routine, (void *)launch);
    if (memory.data)
        sg_pages_free(memory.data, memory.size);
    memory.data = NULL;
    if (!succeeded)
        sg_raise_again();
}

const sg_backend sg_routines = {.name = "native", .run = run};

#include "runtime/tune.h"

#include "cpu/cpu.h"
#include "lang/module.h"
#include "runtime/graph.h"
#include "runtime/placement.h"
#include "runtime/tuning.h"
#include "support/embedded.h"
#include "support/lock.h"
#include "support/os.h"
#include "vulkan/vulkan.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { SHORTEST = 1 << 10, LONGEST = 1 << 26, SMALL_LAUNCHES = 512, LEAST_ROUNDS = 3 };

static const double SECONDS_PER_FIGURE = 0.01;
static const double WARMING_SECONDS = 0.5; // in which the CPU gets native code, if it can
static const double LONG_ENOUGH = 0.05;    // for one run: longer arrays would say nothing new

typedef struct {
    const sg_device *device;
    const sg_scope *on_cpu, *on_gpu;
    sg_program *light, *heavy;
    // What is being timed:
    sg_program *program;
    uint64_t length;
    sg_storage *x, *out;
    char *host; // a copy of x
    bool uses_gpu;
} bench;

static sg_program *program_named(const char *kernel) {
    sg_ir ir = sg_compile_library("tune", sg_embedded("shaders/tune.seen"), kernel,
                                  &(sg_variant){.widths = {SG_F32, SG_I32}});
    return sg_program_new(&ir);
}

static const sg_scope *scope_for(const char *backend) {
    sg_value changes = sg_record(2);
    sg_record_add(&changes, "backend", sg_string(backend));
    sg_record_add(&changes, "check", sg_boolean(false));
    return sg_scope_new(&changes);
}

// The steps that are timed

static void start(const bench *b) {
    sg_current_frame()->scope = b->uses_gpu ? b->on_gpu : b->on_cpu;
    sg_request *request = sg_users_request_new(b->program, "tune", b->length);
    for (int i = 0; i < 2; i++) {
        sg_add_span(request, i ? b->out : b->x, 0, b->length * sizeof(float));
        sg_add_argument(request, b->length);
    }
    sg_run(request, b->length, 1, 1);
}

static void compute(const bench *b) {
    start(b);
    if (b->uses_gpu)
        b->device->finish();
}

static void compute_many(const bench *b) {
    for (int i = 0; i < SMALL_LAUNCHES; i++)
        start(b);
    b->device->finish();
}

static void upload(const bench *b) {
    b->device->upload(sg_storage_on_device(b->x, b->device), 0, b->host, b->length * sizeof(float));
    b->device->finish();
}

static void download(const bench *b) {
    b->device->download(sg_storage_on_device(b->x, b->device), 0, b->host,
                        b->length * sizeof(float));
}

static double best_seconds(void (*step)(const bench *), const bench *b) {
    double best = INFINITY, until = sg_seconds() + SECONDS_PER_FIGURE;
    for (int round = 0; round < LEAST_ROUNDS || sg_seconds() < until; round++) {
        double before = sg_seconds();
        step(b);
        best = fmin(best, sg_seconds() - before);
    }
    return best;
}

// One length

typedef struct {
    double cpu, gpu;
} pair;

typedef struct {
    double bytes; // of one array
    pair light, heavy;
    double up, down, launch;
} timings;

static void make_arrays(bench *b, uint64_t length) {
    b->length = length;
    b->x = sg_storage_new(length * sizeof(float));
    b->out = sg_storage_new(length * sizeof(float));
    b->host = sg_storage_on_host(b->x, true);
    for (uint64_t i = 0; i < length; i++)
        ((float *)b->host)[i] = (float)(i % 8191 + 1) / 8193;
}

static uint64_t hash_of_result(const bench *b) {
    return sg_hash(sg_storage_on_host(b->out, false), b->out->size);
}

static pair race(bench *b, sg_program *program) {
    pair seconds;
    b->program = program;
    b->uses_gpu = false;
    seconds.cpu = best_seconds(compute, b);
    uint64_t expected = hash_of_result(b);
    memset(sg_storage_on_host(b->out, true), 0, b->out->size);
    b->uses_gpu = true;
    seconds.gpu = best_seconds(compute, b);
    if (hash_of_result(b) != expected)
        sg_raise(SG_GPU_ERROR,
                 "tune: %s and the CPU give different results for %" PRIu64
                 " elements, so nothing was stored",
                 b->device->name, b->length);
    return seconds;
}

static timings time_length(bench *b, uint64_t length) {
    make_arrays(b, length);
    timings t = {.bytes = (double)b->x->size};
    t.heavy = race(b, b->heavy);
    t.light = race(b, b->light);
    if (length == SHORTEST)
        t.launch = best_seconds(compute_many, b) / SMALL_LAUNCHES;
    t.up = best_seconds(upload, b);
    t.down = best_seconds(download, b);
    return t;
}

static void warm_cpu(bench *b, sg_program *program) {
    const char *why_not = NULL;
    b->program = program;
    b->uses_gpu = false;
    for (double until = sg_seconds() + WARMING_SECONDS;
         sg_seconds() < until && !why_not &&
         sg_choose_tier(program, false, &why_not) != &sg_native;)
        compute(b);
}

// The whole sweep

// For each second past the `fixed` ones, which on a noisy machine may seem to be all of them.
static double rate(double amount, double seconds, double fixed) {
    return amount / fmax(seconds - fixed, seconds / 10);
}

static void take_speeds(sg_speeds *s, const bench *b, const timings *t) {
    double instructions = (double)b->heavy->cost * (double)b->length;
    if (b->length == SHORTEST)
        s->launch_seconds = t->launch;
    s->wait_seconds = fmin(s->wait_seconds, t->light.gpu); // a GPU that was idle starts slowly
    s->upload_bytes_per_second = rate(t->bytes, t->up, s->wait_seconds);
    s->download_bytes_per_second = rate(t->bytes, t->down, s->wait_seconds);
    if (t->bytes <= SG_FIRST_BYTES) {
        s->first_upload_bytes_per_second = s->upload_bytes_per_second;
        s->first_download_bytes_per_second = s->download_bytes_per_second;
    }
    s->gpu_bytes_per_second = rate(2 * t->bytes, t->light.gpu, s->wait_seconds);
    s->gpu_instructions_per_second = rate(instructions, t->heavy.gpu, s->wait_seconds);
    s->cpu_bytes_per_second = 2 * t->bytes / t->light.cpu;
    s->core_instructions_per_second = instructions / t->heavy.cpu / sg_cpu_threads();
}

// The least length from which the GPU has always won.
static void follow_crossover(sg_value *crossover, uint64_t length, double cpu, double gpu) {
    if (gpu >= cpu)
        *crossover = sg_nil();
    else if (crossover->kind == SG_NIL)
        *crossover = sg_integer((int64_t)length);
}

static const sg_device *device_to_tune(void) {
    const char *why_not;
    if (sg_recording_number())
        sg_raise(SG_VALUE_ERROR, "tune cannot run while a graph is recorded");
    const sg_device *device = sg_vulkan_open(sg_software_will_do(), NULL, &why_not);
    if (!device)
        sg_raise(SG_GPU_ERROR, "there is no GPU to tune for: %s", why_not);
    return device;
}

static sg_value measure(void) {
    bench b = {.device = device_to_tune(),
               .on_cpu = scope_for("cpu"),
               .on_gpu = scope_for("gpu"),
               .light = program_named("light"),
               .heavy = program_named("heavy")};
    sg_current_frame()->scope = b.on_cpu;
    make_arrays(&b, SG_FIRST_BYTES / sizeof(float));
    warm_cpu(&b, b.light);
    warm_cpu(&b, b.heavy);

    sg_speeds speeds = {.wait_seconds = INFINITY};
    sg_value resident = sg_nil(), host = sg_nil();
    for (uint64_t length = SHORTEST; length <= LONGEST; length *= 4) {
        timings t = time_length(&b, length);
        take_speeds(&speeds, &b, &t);
        follow_crossover(&resident, length, t.light.cpu, t.light.gpu);
        follow_crossover(&host, length, t.heavy.cpu,
                         t.up + t.heavy.gpu + t.down - 2 * speeds.wait_seconds);
        if (fmax(t.heavy.cpu, t.heavy.gpu) > LONG_ENOUGH)
            break;
    }

    sg_value crossover = sg_record(2), result = sg_record(4);
    sg_record_add(&crossover, "resident", resident);
    sg_record_add(&crossover, "host", host);
    sg_record_add(&result, "device", sg_string(b.device->name));
    sg_record_add(&result, "path", sg_string(sg_store_speeds(&speeds, b.device->name)));
    sg_record_add(&result, "crossover", crossover);
    sg_record_add(&result, "speeds", sg_speeds_value(&speeds));
    return result;
}

static void measure_into(void *result) {
    *(sg_value *)result = measure();
}

// Other calls' work would spoil the times.
sg_value sg_tune(void) {
    sg_value result;
    sg_will_block();
    sg_wait_for_other_calls();
    sg_without_parking(measure_into, &result);
    return result;
}

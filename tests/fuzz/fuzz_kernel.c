// The libFuzzer target of `make fuzz`. Its input is kernel source, which goes through the front end
// and every emitter, and runs on the interpreter. An error that the core raises is no finding.
#include "cpu/cpu.h"
#include "emit/export.h"
#include "emit/glsl.h"
#include "lang/module.h"
#include "support/settings.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_KERNELS = 3, LENGTH = 67, WIDTH = 5, HEIGHT = 3, LARGEST_BUFFER = 1 << 24 };

typedef struct {
    const char *source;
    size_t size;
    uint64_t dice; // from the source, so that a finding repeats
    sg_module *module;
    const sg_signature *kernel;
    sg_launch launch;
    sg_export exported;
    const char *(*write_export)(const sg_export *);
} trial;

static uint32_t roll(trial *t, uint32_t sides) {
    t->dice = t->dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(t->dice >> 33) % sides;
}

// A timer presses Ctrl-C, for kernels that do not end.

static timer_t timer;

static void note_signal(int number, siginfo_t *info, void *context) {
    (void)number, (void)context;
    if (info->si_code != SI_TIMER) // the user's own
        _Exit(128 + SIGINT);
}

static bool always(const sg_frame *frame) {
    (void)frame;
    return true;
}

static void set_timer(long nanoseconds) {
    timer_settime(timer, 0, &(struct itimerspec){{0, nanoseconds}, {0, nanoseconds}}, NULL);
}

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count, (void)words;
    sigaction(SIGINT, &(struct sigaction){.sa_sigaction = note_signal, .sa_flags = SA_SIGINFO},
              NULL);
    return timer_create(CLOCK_MONOTONIC,
                        &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGINT},
                        &timer);
}

static void emit(trial *t, const sg_ir *ir) {
    if (ir->prints)
        return;
    sg_glsl_target device = {.features = roll(t, 2) ? 0xff : roll(t, 0x100),
                             .subgroup_sizes = roll(t, 0x80),
                             .push_constant_bytes = 128U << roll(t, 2),
                             .flushed = {roll(t, 2) ? UINT64_MAX : 0, roll(t, 2) ? UINT64_MAX : 0},
                             .cuts_loops = roll(t, 2),
                             .misfolds_zeros = roll(t, 2),
                             .drops_negations = roll(t, 2),
                             .confuses_opposites = roll(t, 2),
                             .hides_integers = roll(t, 2)};
    sg_emit_glsl(ir, &device, (sg_glsl_shape){roll(t, 2), roll(t, 2), roll(t, 2)});
    uint32_t set = roll(t, 3);
    sg_emit_c(ir, (sg_c_target){128U << set, set > 0});
}

static void write_export(void *context) {
    trial *t = context;
    t->write_export(&t->exported);
}

// Each language may refuse the kernel, which must not keep it from the others.
static void try_exports(trial *t, const sg_variant *variant) {
    const char *(*const writers[])(const sg_export *) = {sg_export_wgsl, sg_export_glsl,
                                                         sg_export_c};
    sg_widths widths = roll(t, 4) ? (sg_widths){SG_F32, SG_I32} : variant->widths;
    t->exported = sg_prepare_export(t->module, t->kernel, widths, variant->is_fast);
    sg_describe_export(&t->exported);
    for (size_t i = 0; i < SG_COUNT(writers); i++) {
        t->write_export = writers[i];
        sg_try(write_export, t);
    }
}

// Of the exact size, so that any access past it is seen.
static sg_span new_buffer(trial *t, size_t size) {
    if (size > LARGEST_BUFFER)
        sg_raise(SG_MEMORY_ERROR, "too large to be worth running");
    uint8_t *bytes = malloc(size); // NOLINT(clang-analyzer-optin.portability.UnixAPI): 0 is meant
    sg_defer(free, bytes);
    uint32_t most = roll(t, 2) ? 256 : 2;
    for (size_t i = 0; i < size; i++)
        bytes[i] = i < 4096 ? (uint8_t)roll(t, most) : 0;
    return (sg_span){.size = size, .memory = bytes};
}

static sg_bits new_scalar(trial *t, sg_dtype dtype) {
    sg_bits bits = roll(t, 2) ? roll(t, LENGTH) : t->dice;
    return dtype == SG_BOOL ? bits & 1 : bits & UINT64_MAX >> (64 - 8 * sg_size_of(dtype));
}

static void fill_launch(trial *t) {
    const sg_ir *ir = &t->launch.program->ir;
    sg_bits *arguments = t->launch.arguments = SG_SCRATCH(sg_bits, ir->arguments.count);
    t->launch.buffers = SG_SCRATCH(sg_span, ir->buffer_count);
    for (uint32_t i = 0, argument = 0, buffer = 0; i < t->kernel->parameter_count; i++) {
        const sg_type *type = t->kernel->parameters[i].type;
        for (uint32_t leaf = 0; leaf < type->leaves; leaf++, argument++)
            arguments[argument] = new_scalar(t, ir->arguments.items[argument]);
        if (sg_is_value_type(type))
            continue;
        size_t length = arguments[argument++] = type->kind == SG_TYPE_IMAGE ? WIDTH
                                                : roll(t, 8)                ? LENGTH
                                                                            : 0;
        if (type->kind == SG_TYPE_IMAGE)
            length *= arguments[argument++] = HEIGHT;
        t->launch.buffers[buffer] = new_buffer(t, length * ir->memories.items[buffer].stride);
        buffer++;
    }
    t->launch.threads[0] = LENGTH + roll(t, 8);
    t->launch.threads[1] = 1 + roll(t, 2);
    t->launch.threads[2] = 1 + !roll(t, 4);
}

static void try_kernel(void *context) {
    trial *t = context;
    sg_variant variant = {.widths = t->kernel->widths, .is_fast = !roll(t, 4)};
    variant.widths.float_type = roll(t, 4) ? variant.widths.float_type : SG_F64;
    variant.widths.int_type = roll(t, 4) ? variant.widths.int_type : SG_I64;
    try_exports(t, &variant);
    if (t->kernel->stage != SG_COMPUTE)
        return;
    sg_ir ir = sg_specialize(t->module, t->kernel, &variant);
    emit(t, &ir);

    sg_value settings = sg_record(3);
    sg_record_add(&settings, "cpu_tier", sg_string("interpreter"));
    sg_record_add(&settings, "threads", sg_integer(1));
    sg_record_add(&settings, "check", sg_boolean(!roll(t, 3)));
    sg_configure(&settings);
    t->launch = (sg_launch){.program = sg_program_new(&ir)};
    t->launch.program->has_user_loops = true;
    fill_launch(t);
    set_timer(10000000);
    sg_interpreter.run(&t->launch);
}

static void try_source(void *context) {
    trial *t = context;
    sg_value constants = sg_nil();
    t->module = sg_module_compile("<fuzz>", t->source, t->size, &constants);
    uint32_t count;
    const sg_signature *kernels = sg_module_kernels(t->module, &count);
    for (uint32_t i = 0; i < SG_MIN_OF(count, MOST_KERNELS); i++) {
        t->kernel = &kernels[i];
        sg_try(try_kernel, t);
        set_timer(0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trial t = {.source = (const char *)data, .size = size, .dice = sg_hash(data, size)};
    sg_frame frame;
    sg_frame_open(&frame);
    frame.stops_at_ctrl_c = always;
    sg_frame_run(&frame, try_source, &t);
    sg_frame_close(&frame);
    return 0;
}

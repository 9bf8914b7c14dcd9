// The device test. Vulkan lets a device choose whether fma is fused, whether subnormals are kept
// and how exact division and doubles are, so each is tried against the CPU's answer.
#include "ir/fold.h"
#include "lang/module.h"
#include "support/embedded.h"
#include "support/interrupt.h"
#include "support/text.h"
#include "vulkan/context.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 256, TESTED_IN_FLOAT32 = 4, LONG_LOOP = 70000 };

// In the order of the results of shaders/probe.seen.
static const sg_op tested[] = {SG_OP_FMA, SG_OP_MUL, SG_OP_ADD, SG_OP_ABS, SG_OP_DIV, SG_OP_SQRT};

// Runs the kernel over `data`, in place.
static void run_probe(const char *kernel, sg_dtype float_type, uint32_t threads, void *data,
                      size_t size) {
    sg_ir ir = sg_compile_library("probe", sg_embedded("shaders/probe.seen"), kernel,
                                  &(sg_variant){.widths = {float_type, SG_I32}});
    sg_block *block = sg_vk_allocate(size, SG_ON_DEVICE);
    sg_defer(sg_vk_release, block);
    sg_launch launch = {.program = sg_program_new(&ir),
                        .threads = {threads, 1, 1},
                        .arguments = &(sg_bits){0},
                        .buffers = &(sg_span){.size = size, .memory = block}};
    const sg_pipeline *pipeline = sg_vk_pipeline(&launch, sg_vk.target.features);
    if (pipeline->shader.refusal)
        sg_raise(SG_GPU_ERROR, "the device cannot run the device test: %s",
                 pipeline->shader.refusal);
    sg_vk_upload(block, 0, data, size);
    sg_vk_dispatch(&launch, pipeline);
    sg_vk_download(block, 0, data, size);
}

// The first sample is subnormal. The others' products are nearly cancelled by the third operand,
// which only a fused fma gets right.
static void make_sample(uint32_t number, sg_dtype dtype, sg_bits operands[3]) {
    double a = 1 + (double)(sg_hash(&number, sizeof number) >> 11) * 0x1p-53, b = sqrt(2 + number);
    if (!number)
        a = dtype == SG_F32 ? 0x1p-130 : 0x1p-1030;
    operands[0] = sg_bits_from_real(dtype, a);
    operands[1] = sg_bits_from_real(dtype, b);
    operands[2] = sg_bits_from_real(dtype, -a * b);
}

typedef struct {
    bool is_fused, is_ieee, flushes;
} findings;

static findings test_arithmetic(sg_dtype dtype) {
    size_t size = sg_size_of(dtype), row = SG_COUNT(tested) * size;
    char *data = SG_SCRATCH(char, SAMPLES *row);
    sg_bits operands[SAMPLES][3];
    for (uint32_t i = 0; i < SAMPLES; i++) {
        make_sample(i, dtype, operands[i]);
        for (size_t k = 0; k < 3; k++)
            memcpy(data + i * row + k * size, &operands[i][k], size);
    }
    run_probe("arithmetic", dtype, SAMPLES, data, SAMPLES * row);
    findings found = {true, true, false};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        for (size_t k = 0; k < (dtype == SG_F64 ? SG_COUNT(tested) : TESTED_IN_FLOAT32); k++) {
            sg_bits expected =
                sg_fold(tested[k], dtype, operands[i][0], operands[i][1], operands[i][2]);
            bool agrees = memcmp(data + i * row + k * size, &expected, size) == 0;
            if (!i) // NVIDIA keeps subnormals in sums and products, and flushes them elsewhere
                found.flushes |= !agrees && tested[k] != SG_OP_FMA;
            else if (tested[k] == SG_OP_FMA)
                found.is_fused &= agrees;
            else
                found.is_ieee &= agrees;
        }
    }
    return found;
}

// A row of the probe, as a test of float32 division sees it.
typedef struct {
    float a, b, before[2], quotient, after;
} division_row;

// Its quotient is as near as can be to a tie, which is an odd number of 25 bits: the divisor times
// the tie is within 1 of a float.
static division_row hard_quotient(uint32_t number) {
    uint32_t divisor = (uint32_t)sg_hash(&number, sizeof number) % (1U << 23) | 1U << 23 | 1;
    uint32_t inverse = divisor;
    while (inverse * divisor != 1)
        inverse *= 2 - inverse * divisor;
    uint32_t tie = (inverse >> 24 & 1 ? inverse : -inverse) % (1U << 25);
    return (division_row){.a = (float)((double)tie * divisor), .b = (float)divisor};
}

static bool is_same_float(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static bool divides_exactly(void) {
    static const float edges[] = {0, -0.0F, 0x3p-149F, 0x7p-129F, 0x5p-127F,
                                  3, -7,    0x7p125F,  INFINITY};
    SG_LIST(division_row) rows = {0};
    for (uint32_t i = 0; i < SG_COUNT(edges) * SG_COUNT(edges); i++)
        SG_PUSH(sg_scratch(), rows,
                {.a = edges[i / SG_COUNT(edges)], .b = edges[i % SG_COUNT(edges)]});
    for (uint32_t i = 0; i < SAMPLES; i++)
        SG_PUSH(sg_scratch(), rows, hard_quotient(i));
    size_t size = rows.count * sizeof *rows.items;
    division_row *found = sg_copy(sg_scratch(), rows.items, size);
    run_probe("arithmetic", SG_F32, rows.count, found, size);
    bool agrees = true;
    for (uint32_t i = 0; i < rows.count; i++)
        agrees &= is_same_float(found[i].quotient, rows.items[i].a / rows.items[i].b);
    return agrees;
}

static bool cuts_loops(void) {
    uint32_t state = LONG_LOOP, expected = 0;
    run_probe("long_loop", SG_F32, 1, &state, sizeof state);
    for (uint32_t round = 0; round < LONG_LOOP; round++)
        expected = expected * 3 + 1;
    return state != expected;
}

static bool converts_halves_exactly(void) {
    uint32_t mistakes = 0;
    run_probe("halves", SG_F32, 1 << 16, &mistakes, sizeof mistakes);
    return !mistakes;
}

static void test_device(void *unused) {
    (void)unused;
    sg_glsl_target target = sg_vk.target;
    findings narrow = test_arithmetic(SG_F32), wide = {.is_fused = true};
    if (!narrow.is_ieee)
        sg_raise(SG_GPU_ERROR, "%s cannot be used: its float32 arithmetic is not IEEE 754",
                 sg_vk.adapter->properties.deviceName);
    if (target.features & SG_HAS_FLOAT64)
        wide = test_arithmetic(SG_F64);
    if (!wide.is_ieee)
        target.features &= ~(uint32_t)SG_HAS_FLOAT64;
    if (!narrow.is_fused || (wide.is_ieee && !wide.is_fused))
        target.features &= ~(uint32_t)SG_HAS_FMA;
    if (!divides_exactly())
        target.features &= ~(uint32_t)SG_HAS_DIVISION;
    if (!converts_halves_exactly())
        target.features &= ~(uint32_t)SG_HAS_HALF_CONVERSIONS;
    target.flushes_float32 = narrow.flushes;
    target.flushes_float64 = wide.flushes;
    target.cuts_loops = cuts_loops();
    sg_vk.target = target;
}

void sg_vk_test_device(void) {
    sg_without_interrupts(test_device, NULL); // or the device would be taken to have failed
}

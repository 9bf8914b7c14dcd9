// `seengpu check`: runs the fixed programs in each place that this process has, and compares their
// digests with those of the release.
#include "api/check_programs.h"
#include "api/functions.h"
#include "cpu/compiler.h"
#include "cpu/cpu.h"
#include "runtime/report.h"
#include "support/settings.h"
#include "support/text.h"
#include "vulkan/vulkan.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name, *backend, *tier;
} place;

typedef struct {
    const sg_fixed_program *program;
    uint32_t digest;
    char why_on_cpu[256]; // empty if no launch was
} outcome;

typedef struct {
    sg_text report;
    SG_LIST(sg_value) differences;
} findings;

// Nothing that the user has set may change a result, or keep work from the place.
static const sg_scope *scope_for(const place *where) {
    static const char *const floors[] = {"min_len", "min_len_map", "min_len_reduce",
                                         "min_len_filter", "min_len_kernel"};
    sg_value changes = sg_record(5 + SG_COUNT(floors));
    sg_record_add(&changes, "backend", sg_string(where->backend));
    sg_record_add(&changes, "cpu_tier", sg_string(where->tier));
    sg_record_add(&changes, "math", sg_string("exact"));
    sg_record_add(&changes, "check", sg_boolean(false));
    sg_record_add(&changes, "narrow_floats", sg_boolean(false));
    for (size_t i = 0; i < SG_COUNT(floors); i++)
        sg_record_add(&changes, floors[i], sg_integer(0));
    return sg_scope_new(&changes);
}

static void run_program(void *context) {
    outcome *o = context;
    uint64_t first = sg_report_position();
    o->digest = sg_digest_of_results(o->program);
    const char *reason = sg_first_reason_off_device(first);
    snprintf(o->why_on_cpu, sizeof o->why_on_cpu, "%s", reason ? reason : "");
}

static void run_in_own_lifetime(void *context) {
    sg_with_own_lifetime(run_program, context);
}

static void add_difference(findings *found, const place *where, const sg_fixed_program *program,
                           const char *result) {
    sg_value record = sg_record(4);
    sg_record_add(&record, "place", sg_string(where->name));
    sg_record_add(&record, "program", sg_string(program->name));
    sg_record_add(&record, "dtype", sg_string(sg_dtypes[program->dtype].name));
    sg_record_add(&record, "result", sg_string(result));
    SG_PUSH(sg_scratch(), found->differences, record);
}

// Gives a line for the report, which is empty if there is nothing to say.
static const char *check_program(findings *found, const place *where,
                                 const sg_fixed_program *program, size_t *on_cpu) {
    outcome o = {.program = program};
    const char *title = sg_format("%s, %s", program->name, sg_dtypes[program->dtype].name);
    bool has_run = sg_try(run_in_own_lifetime, &o);
    if (!has_run && sg_last_error()->kind == SG_INTERRUPT_ERROR)
        sg_raise_again();
    if (!has_run || o.digest != program->committed) {
        const char *result =
            has_run ? sg_format("%08x", o.digest) : sg_format("%s", sg_last_error()->message);
        add_difference(found, where, program, result);
        return sg_format("  DIFFERS: %s: %s, not %08x\n", title, result, program->committed);
    }
    if (!*o.why_on_cpu || strcmp(where->backend, "cpu") == 0)
        return "";
    ++*on_cpu;
    return sg_format("  On the CPU: %s: %s\n", title, o.why_on_cpu);
}

static void check_place(findings *found, place where) {
    size_t count, on_cpu = 0, before = found->differences.count;
    const sg_fixed_program *programs = sg_fixed_programs(&count);
    sg_text lines = {0};
    sg_current_frame()->scope = scope_for(&where);
    for (size_t i = 0; i < count; i++)
        sg_text_add(&lines, "%s", check_program(found, &where, &programs[i], &on_cpu));
    size_t agreeing = count - (found->differences.count - before);
    sg_text_add(&found->report, "%s: %zu of %zu programs agree", where.name, agreeing, count);
    if (strcmp(where.backend, "cpu") != 0)
        sg_text_add(&found->report, ", and %zu of those ran wholly on the device",
                    agreeing - on_cpu);
    sg_text_add(&found->report, "\n%s", lines.data);
}

static void check_cpu(findings *found) {
    sg_text_add(&found->report, "seengpu %s; %s, %d threads\n", SG_VERSION, sg_cpu_simd(),
                sg_cpu_threads());
    check_place(found, (place){"CPU, interpreter", "cpu", "interpreter"});
    if (sg_compiler_path())
        check_place(found, (place){"CPU, native code", "cpu", "native"});
    else
        sg_text_add(&found->report, "CPU, native code: not run, as there is no C compiler\n");
}

static void check_device(findings *found) {
    const char *why_not;
    const sg_device *device = sg_vulkan_open(true, NULL, &why_not);
    if (!device) {
        sg_text_add(&found->report, "Vulkan: not run, as %s\n", why_not);
        return;
    }
    check_place(found, (place){device->name, "prefer_gpu", "auto"});
    sg_text_add(&found->report, "%s", sg_vulkan_findings());
}

// (whether to check the CPU, and the device)
sg_value sg_host_check(const sg_value *arguments) {
    sg_frame *frame = sg_current_frame();
    findings found = {0};
    frame->is_numpy = true;
    frame->first_position = 0;
    sg_text_put(&found.report, "", 0);
    if (sg_expect_boolean(&arguments[0], "cpu"))
        check_cpu(&found);
    if (sg_expect_boolean(&arguments[1], "device"))
        check_device(&found);
    frame->is_numpy = false;
    sg_value result = sg_record(3);
    sg_record_add(&result, "ok", sg_boolean(!found.differences.count));
    sg_record_add(&result, "report", sg_string(found.report.data));
    sg_record_add(&result, "differences",
                  (sg_value){.kind = SG_SEQUENCE,
                             .count = found.differences.count,
                             .items = found.differences.items});
    return result;
}

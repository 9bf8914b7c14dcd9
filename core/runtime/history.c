#include "runtime/history.h"

#include "cpu/cpu.h"
#include "runtime/report.h"
#include "support/copy.h"
#include "support/interrupt.h"
#include "support/lock.h"
#include "support/pages.h"
#include "support/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A replay writes to a copy of an array, so that Ctrl-C loses nothing. Past this size many small
// writes would take very long, so a kernel with no loop writes in place, and is not interrupted.
enum { MOST_BYTES_COPIED = 4 << 20 };

typedef struct {
    // Only the first buffer of each array holds a reference to `before`. None holds one to `after`.
    sg_change change;
    uint64_t offset, size;
} buffer;

// A launch, which lives while any version that it made needs it. Its arguments follow its buffers.
typedef struct step {
    struct step *next; // in a list of steps to free, or to run
    sg_program *program;
    uint32_t threads[3], buffer_count, bytes, needed_by;
    uint8_t count_axes, count_type;
    buffer buffers[];
} step;

struct sg_version {
    uint64_t references, size;
    char *bytes;
    step *maker;
    bool aliases_host;
};

sg_history_size sg_history;

// Records are reused, so that a launch allocates nothing.

enum { GRAIN = 16, POOLED_SIZES = 64, CACHE_LINE = 64, MOST_SPARE_BYTES = 16 << 20 };

static void *spares[POOLED_SIZES];
static uint64_t spare_bytes;

static void *take_record(size_t size) {
    size_t grains = sg_divide_up(size, GRAIN);
    void *record = grains < POOLED_SIZES ? spares[grains] : NULL;
    if (record) {
        spares[grains] = *(void **)record;
        spare_bytes -= grains * GRAIN;
        for (size_t at = 0; spares[grains] && at < size + CACHE_LINE; at += CACHE_LINE)
            __builtin_prefetch((char *)spares[grains] + at, 1); // it has long been out of use
    } else if (!(record = malloc(grains * GRAIN))) {
        return NULL;
    }
    sg_history.bytes += grains * GRAIN;
    return record;
}

static void free_record(void *record, size_t size) {
    size_t grains = sg_divide_up(size, GRAIN);
    sg_history.bytes -= grains * GRAIN;
    if (grains >= POOLED_SIZES || spare_bytes >= MOST_SPARE_BYTES) {
        free(record);
        return;
    }
    *(void **)record = spares[grains];
    spares[grains] = record;
    spare_bytes += grains * GRAIN;
}

// Versions

static sg_version no_version;

sg_version *sg_no_version(void) {
    return &no_version;
}

static sg_version *new_version(uint64_t size) {
    sg_version *version = take_record(sizeof *version);
    if (version)
        *version = (sg_version){.references = 1, .size = size};
    return version;
}

static void keep_bytes(sg_version *version, char *bytes) {
    version->bytes = bytes;
    version->aliases_host = false;
    sg_history.bytes += bytes ? version->size : 0;
}

static char *give_up_bytes(sg_version *version) {
    SG_ASSERT(version->bytes && !version->aliases_host);
    char *bytes = version->bytes;
    version->bytes = NULL;
    sg_history.bytes -= version->size;
    return bytes;
}

static char *copy_of(const void *bytes, uint64_t size) {
    char *copy = sg_pages_allocate(size);
    if (copy && size)
        sg_copy_bytes(copy, bytes, size);
    return copy;
}

sg_version *sg_version_of_copy(const void *bytes, uint64_t size) {
    sg_version *version = new_version(size);
    if (!version)
        return &no_version;
    keep_bytes(version, copy_of(bytes, size));
    return version;
}

sg_version *sg_version_of_host_copy(char *bytes, uint64_t size) {
    sg_version *version = new_version(size);
    if (!version)
        return &no_version;
    version->bytes = bytes;
    version->aliases_host = true;
    return version;
}

bool sg_version_aliases_host(const sg_version *version) {
    return version && version->aliases_host;
}

void sg_version_copy_bytes(sg_version *version) {
    keep_bytes(version, version->references > 1 ? copy_of(version->bytes, version->size) : NULL);
}

void sg_version_adopt_bytes(sg_version *version) {
    keep_bytes(version, version->bytes);
}

bool sg_version_needs_replay(const sg_version *version) {
    return version && version->maker;
}

static bool is_beyond_rebuilding(const sg_version *version) {
    return version && !version->bytes && !version->maker;
}

// Freeing. A chain may have millions of steps, so they wait in a list and not on the stack.

static void leave_maker(sg_version *version, step **unneeded) {
    step *maker = version->maker;
    if (!maker)
        return;
    version->maker = NULL;
    for (buffer *b = maker->buffers; b < maker->buffers + maker->buffer_count; b++)
        if (b->change.after == version)
            b->change.after = NULL;
    if (--maker->needed_by)
        return;
    maker->next = *unneeded;
    *unneeded = maker;
}

static void release(sg_version *version, step **unneeded) {
    if (!version || version == &no_version || --version->references)
        return;
    leave_maker(version, unneeded);
    if (version->bytes && !version->aliases_host)
        sg_pages_free(give_up_bytes(version), version->size);
    free_record(version, sizeof *version);
}

static void free_steps(step *unneeded) {
    while (unneeded) {
        step *s = unneeded;
        unneeded = s->next;
        for (uint32_t i = 0; i < s->buffer_count; i++)
            if (s->buffers[i].change.first == i)
                release(s->buffers[i].change.before, &unneeded);
        sg_release(s->program);
        sg_history.launches--;
        free_record(s, s->bytes);
    }
}

void sg_version_release(sg_version *version) {
    step *unneeded = NULL;
    release(version, &unneeded);
    free_steps(unneeded);
}

void sg_version_save(sg_version *version, char *bytes) {
    step *unneeded = NULL;
    keep_bytes(version, bytes);
    leave_maker(version, &unneeded);
    free_steps(unneeded);
}

// Remembering

static sg_bits *arguments_of(step *s) {
    return (sg_bits *)(s->buffers + s->buffer_count);
}

static bool can_be_replayed(const sg_launch *launch, const sg_change *changes) {
    for (uint32_t i = 0; i < sg_span_count(launch); i++)
        if (is_beyond_rebuilding(changes[i].before))
            return false;
    return launch->program->is_repeatable;
}

static step *new_step(const sg_launch *launch) {
    uint32_t count = sg_span_count(launch);
    size_t argument_bytes = launch->program->ir.arguments.count * sizeof(sg_bits);
    size_t bytes = sizeof(step) + count * sizeof(buffer) + argument_bytes;
    step *s = take_record(bytes);
    if (!s)
        return NULL;
    *s = (step){.program = sg_retain(launch->program),
                .threads = {launch->threads[0], launch->threads[1], launch->threads[2]},
                .buffer_count = count,
                .bytes = (uint32_t)bytes,
                .count_axes = launch->count_axes,
                .count_type = launch->count_type};
    if (argument_bytes)
        memcpy(arguments_of(s), launch->arguments, argument_bytes);
    sg_history.launches++;
    return s;
}

void sg_remember_launch(const sg_launch *launch, sg_change *changes) {
    step *s = can_be_replayed(launch, changes) ? new_step(launch) : NULL;
    for (uint32_t i = 0; i < sg_span_count(launch); i++) {
        sg_change *change = &changes[i];
        change->after = s && change->is_written ? new_version(change->array_size) : NULL;
        if (s)
            s->buffers[i] = (buffer){*change, launch->buffers[i].offset, launch->buffers[i].size};
        if (s && change->before && change->first == i)
            change->before->references++;
        if (s && change->after) {
            change->after->maker = s;
            s->needed_by++;
        } else if (change->is_written) {
            change->after = &no_version;
        }
    }
    if (s && !s->needed_by)
        free_steps(s);
}

// Replaying

typedef struct {
    step *step;
    sg_span *spans; // with memory of their own where the step writes
    const sg_backend *backend;
} replay;

static char *memory_to_write(const step *s, const sg_change *change) {
    sg_version *before = change->before;
    if (before && before->references == 1 && !before->aliases_host && !s->program->has_loops &&
        before->size > MOST_BYTES_COPIED) {
        sg_current_frame()->interrupts_held++;
        return give_up_bytes(before);
    }
    char *bytes =
        before ? copy_of(before->bytes, before->size) : sg_pages_allocate(change->array_size);
    if (!bytes)
        sg_raise(SG_MEMORY_ERROR, "out of host memory to rebuild an array of %" PRIu64 " bytes",
                 change->array_size);
    return bytes;
}

static bool needs_own_memory(const step *s, uint32_t i) {
    const sg_change *change = &s->buffers[i].change;
    return change->first == i && (change->is_written || !change->before);
}

static void run_step(void *context) {
    replay *r = context;
    step *s = r->step;
    const char *why_not_native;
    r->backend = sg_choose_tier(s->program, false, &why_not_native);
    for (uint32_t i = 0; i < s->buffer_count; i++) {
        const buffer *b = &s->buffers[i];
        void *memory;
        if (needs_own_memory(s, i))
            memory = memory_to_write(s, &b->change);
        else if (b->change.first < i)
            memory = r->spans[b->change.first].memory;
        else
            memory = b->change.before->bytes;
        r->spans[i] = (sg_span){NULL, b->offset, b->size, memory};
    }
    sg_launch launch = {.program = s->program,
                        .threads = {s->threads[0], s->threads[1], s->threads[2]},
                        .arguments = arguments_of(s),
                        .buffers = r->spans,
                        .count_axes = s->count_axes,
                        .count_type = s->count_type};
    const sg_span *counts = &r->spans[s->program->ir.buffer_count];
    if (!s->count_axes || sg_resolve_counts(&launch, (char *)counts->memory + counts->offset))
        r->backend->run(&launch);
}

static const sg_backend *replay_step(step *s) {
    sg_span spans[s->buffer_count + 1];
    memset(spans, 0, sizeof spans);
    replay r = {s, spans, NULL};
    int interrupts_held = sg_current_frame()->interrupts_held;
    bool has_run = sg_try(run_step, &r);
    sg_current_frame()->interrupts_held = interrupts_held;
    step *unneeded = NULL;
    for (uint32_t i = 0; i < s->buffer_count; i++) {
        sg_version *after = s->buffers[i].change.after;
        if (has_run && after) {
            keep_bytes(after, spans[i].memory);
            leave_maker(after, &unneeded);
        } else if (needs_own_memory(s, i) && spans[i].memory) {
            sg_pages_free(spans[i].memory, s->buffers[i].change.array_size);
        }
    }
    free_steps(unneeded);
    if (!has_run)
        sg_raise_again();
    return r.backend;
}

static sg_version *first_missing_input(const step *s) {
    for (const buffer *b = s->buffers; b < s->buffers + s->buffer_count; b++)
        if (b->change.before && !b->change.before->bytes)
            return b->change.before;
    return NULL;
}

// Depth first, with the steps that wait for an input linked through `next`.
static void replay_up_to(void *context) {
    const sg_version *wanted = context;
    const sg_backend *backend = NULL;
    uint64_t count = 0;
    wanted->maker->next = NULL;
    for (step *s = wanted->maker; s;) {
        const sg_version *missing = first_missing_input(s);
        if (missing && !missing->maker)
            return;
        if (missing) {
            missing->maker->next = s;
            s = missing->maker;
            continue;
        }
        step *waiting = s->next;
        sg_raise_if_interrupted();
        backend = replay_step(s);
        count++;
        s = waiting;
    }
    sg_report_add("replay", backend->name, count, "to rebuild data that was only on the GPU");
}

// Arrays that are otherwise unrelated may share steps, and a version may alias any array's bytes.
static void replay_alone(void *wanted) {
    sg_without_parking(replay_up_to, wanted);
}

// The launches were not made under the settings of the call that happens to need their results.
static const sg_scope *plain_settings(void) {
    sg_value changes = sg_record(2);
    sg_record_add(&changes, "check", sg_boolean(false));
    sg_record_add(&changes, "trace_workgroup", sg_nil());
    return sg_scope_new(&changes);
}

const char *sg_rebuild(sg_version *version) {
    if (!version->maker)
        return version->bytes;
    sg_frame *frame = sg_current_frame();
    const sg_scope *callers = frame->scope;
    sg_will_take_long();
    frame->scope = plain_settings();
    bool succeeded = sg_try(replay_alone, version);
    frame->scope = callers;
    if (!succeeded)
        sg_raise_again();
    return version->bytes;
}

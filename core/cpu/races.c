// Finds data races. Each element of written memory remembers who wrote it and who read it, and
// when. Time moves on at each barrier and each new tile. Two accesses race if they are by different
// invocations, one writes, not both are atomic, and no barrier of theirs lies between them.
#include "cpu/checker.h"

#include "support/text.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    uint32_t time; // 0 if there was none
    uint32_t site : 20, lane : 10;
    uint32_t has_other : 1; // the element's second record is in use too
} access;

_Static_assert(SG_MAX_INSTRUCTIONS * 4 < 1 << 20 && SG_MAX_WORKGROUP <= 1 << 10,
               "an access is too small");

// Two records of a kind are enough: whoever comes next differs from at least one. Each is an array
// of its own, so the pages of those that a kernel does not need are never touched.
typedef struct {
    access *first, *other;
} records;

typedef struct {
    records writes, reads;
    uint32_t unit; // bytes for each record
} shadow;

typedef struct {
    uint32_t start;    // its first time
    uint32_t released; // what it did before this time, it has published with a fence and an atomic
} tile_times;

struct sg_history {
    shadow *shadows;
    SG_LIST(tile_times) tiles;
    uint32_t now, tile_start, barrier_at, fence_at;
    uint32_t *subgroup_barrier_at;
    uint32_t subgroup_size;
    bool has_acquired; // this tile has made an atomic access to a buffer
};

static access *new_records(uint64_t count) {
    access *fresh = calloc(count + 1, sizeof *fresh);
    if (!fresh)
        sg_raise(SG_MEMORY_ERROR, "out of host memory for the checker's records");
    sg_defer(free, fresh);
    return fresh;
}

static uint32_t access_size(const sg_ir *ir, const sg_instruction *i) {
    return sg_size_of(i->op == SG_OP_STORE ? sg_type_of(ir, i->operands[2]) : i->type);
}

struct sg_history *sg_history_new(const sg_machine *m) {
    const sg_ir *ir = sg_machine_ir(m);
    struct sg_history *h = SG_SCRATCH(struct sg_history, 1);
    h->shadows = SG_SCRATCH(shadow, ir->memories.count);
    h->subgroup_size = ir->subgroup_size;
    h->subgroup_barrier_at = SG_SCRATCH(uint32_t, m->bytecode->lanes);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        if (sg_watcher_for(ir, at) != sg_watch_access)
            continue;
        uint32_t *unit = &h->shadows[ir->code.items[at].target].unit,
                 size = access_size(ir, &ir->code.items[at]);
        *unit = *unit ? SG_MIN_OF(*unit, size) : size;
    }
    for (uint32_t i = 0; i < ir->memories.count; i++) {
        shadow *s = &h->shadows[i];
        if (!s->unit)
            continue;
        uint64_t count = i < ir->buffer_count ? m->launch->buffers[i].size / s->unit
                                              : ir->memories.items[i].length;
        s->writes = (records){new_records(count), new_records(count)};
        if (ir->memories.items[i].is_read)
            s->reads = (records){new_records(count), new_records(count)};
    }
    return h;
}

void sg_history_start_tile(struct sg_history *h) {
    h->tile_start = h->barrier_at = ++h->now;
    h->fence_at = 0;
    h->has_acquired = false;
    SG_PUSH(sg_scratch(), h->tiles, {h->now, 0});
}

const sg_step *sg_watch_barrier(const sg_step *s, sg_machine *m) {
    struct sg_history *h = m->checker->history;
    h->now++;
    if (s->instruction->op == SG_OP_BARRIER)
        h->barrier_at = h->now;
    else if (s->instruction->op == SG_OP_FENCE)
        h->fence_at = h->now;
    else
        SG_EACH_ACTIVE_LANE(m, lane) h->subgroup_barrier_at[lane / h->subgroup_size] = h->now;
    return s + 1;
}

static uint32_t tile_at(const struct sg_history *h, uint32_t time) {
    uint32_t low = 0, high = h->tiles.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(h->tiles.items[middle].start <= time ? &low : &high) = middle;
    }
    return low;
}

// Whether `earlier` is sure to be over, for what `lane` does now.
static inline bool is_ordered(const struct sg_history *h, access earlier, uint32_t lane,
                              bool is_shared) {
    if (earlier.time < h->tile_start) // shared memory is new in each workgroup
        return !earlier.time || is_shared ||
               (h->has_acquired &&
                earlier.time < h->tiles.items[tile_at(h, earlier.time)].released);
    if (earlier.lane == lane || earlier.time < h->barrier_at)
        return true;
    uint32_t subgroup = lane / h->subgroup_size;
    return earlier.lane / h->subgroup_size == subgroup &&
           earlier.time < h->subgroup_barrier_at[subgroup];
}

typedef struct {
    const sg_step *step;
    sg_machine *machine;
    struct sg_history *history;
    bool is_shared;
    uint32_t lane;
    uint64_t record;
} visit;

static bool writes(const sg_instruction *i) {
    return i->op != SG_OP_LOAD && !(i->op == SG_OP_ATOMIC && i->mode == SG_OP_LOAD);
}

static const char *describe(const visit *v, sg_ref site, uint64_t tile, uint32_t lane) {
    const sg_instruction *i = &sg_machine_ir(v->machine)->code.items[site];
    return sg_format("%s %s%s it on line %u", sg_invocation_name(v->machine, tile, lane),
                     i->op == SG_OP_ATOMIC ? "atomically " : "", writes(i) ? "writes" : "reads",
                     i->line);
}

static const char *element_name(const visit *v) {
    uint32_t target = v->step->instruction->target;
    const sg_memory *memory = &sg_machine_ir(v->machine)->memories.items[target];
    return sg_format("element %" PRIu64 " of %s%s",
                     v->record * v->history->shadows[target].unit / memory->stride,
                     v->is_shared ? "shared " : "", memory->name);
}

static void warn_of_order(const visit *v, const sg_instruction *earlier) {
    const sg_ir *ir = sg_machine_ir(v->machine);
    const sg_instruction *i = v->step->instruction;
    sg_race_checker *checker = v->machine->checker;
    bool commutes = i->mode == earlier->mode && i->mode != SG_OP_STORE &&
                    i->mode < SG_OP_EXCHANGE && !(i->mode == SG_OP_ADD && sg_is_float(i->type));
    if (checker->has_warned_of_order || (commutes && !checker->is_used[i - ir->code.items] &&
                                         !checker->is_used[earlier - ir->code.items]))
        return;
    checker->has_warned_of_order = true;
    sg_notify(SG_WARNING,
              sg_format("%s: the result depends on the order of the atomics on %s, so it may "
                        "differ between runs",
                        sg_site_name(ir, sg_site(v->step, v->machine)), element_name(v)));
}

static void conflict(const visit *v, access earlier) {
    const sg_ir *ir = sg_machine_ir(v->machine);
    if (v->step->instruction->op == SG_OP_ATOMIC &&
        ir->code.items[earlier.site].op == SG_OP_ATOMIC) {
        warn_of_order(v, &ir->code.items[earlier.site]);
        return;
    }
    sg_ref site = sg_site(v->step, v->machine);
    sg_raise_check(
        v->step,
        sg_format("%s: data race on %s: %s, and %s, with no barrier between them",
                  sg_site_name(ir, site), element_name(v),
                  describe(v, earlier.site, tile_at(v->history, earlier.time), earlier.lane),
                  describe(v, site, v->machine->checker->tile, v->lane)));
}

static inline void compare_with(const visit *v, records kind) {
    access first = kind.first[v->record];
    if (!is_ordered(v->history, first, v->lane, v->is_shared))
        conflict(v, first);
    if (first.has_other && !is_ordered(v->history, kind.other[v->record], v->lane, v->is_shared))
        conflict(v, kind.other[v->record]);
}

// A record gives way only to an access that comes after it.
static inline void remember(const visit *v, records kind, access now) {
    access *first = &kind.first[v->record];
    if (is_ordered(v->history, *first, v->lane, v->is_shared)) {
        now.has_other = first->has_other;
        *first = now;
    } else {
        first->has_other = true;
        kind.other[v->record] = now;
    }
}

const sg_step *sg_watch_access(const sg_step *s, sg_machine *m) {
    const sg_instruction *i = s->instruction;
    struct sg_history *h = m->checker->history;
    shadow memory = h->shadows[i->target];
    visit v = {s, m, h, sg_machine_ir(m)->memories.items[i->target].space == SG_IN_SHARED, 0, 0};
    if (i->op == SG_OP_ATOMIC && !v.is_shared) {
        h->has_acquired = true;
        h->tiles.items[h->tiles.count - 1].released = h->fence_at;
    }
    uint32_t scale = access_size(sg_machine_ir(m), i) / memory.unit,
             width = sg_size_of(sg_operand_type(s, m, 0));
    bool is_write = writes(i);
    access now = {.time = h->now, .site = sg_site(s, m)};
    SG_EACH_ACTIVE_LANE(m, lane) {
        now.lane = v.lane = lane;
        v.record = sg_read_bits(sg_lane(m, s->in[0], width, lane), width) * scale;
        compare_with(&v, memory.writes);
        if (is_write && memory.reads.first)
            compare_with(&v, memory.reads);
        remember(&v, is_write ? memory.writes : memory.reads, now);
    }
    return s + 1;
}

// All that the parked calls can reach is marked, once for each epoch of parking. Connections run
// both ways, so another call has only its own objects to look at. Nothing here raises, as it also
// runs for a finaliser.
#include "graph/sharing.h"

#include "graph/array.h"
#include "graph/tape.h"
#include "runtime/graph.h"
#include "support/lock.h"

static struct {
    uint64_t epoch;
    bool is_incomplete; // A call has a tape, or memory ran out, so everything counts as marked.
    sg_arena arena;
    sg_memory_range *fixed_memory; // of the marked storages
    struct visit {
        struct visit *next;
        sg_object *object;
    } * to_visit, *spare;
} marks;

static bool is_marked(const void *object) {
    return ((const sg_object *)object)->marked_in == marks.epoch;
}

static void *allocate(size_t size) {
    void *memory = sg_arena_take(&marks.arena, size);
    marks.is_incomplete |= !memory;
    return memory;
}

static void mark(void *pointer) {
    sg_object *object = pointer;
    if (!object || is_marked(object))
        return;
    object->marked_in = marks.epoch;
    struct visit *visit = marks.spare ? marks.spare : allocate(sizeof *visit);
    if (!visit)
        return;
    marks.spare = visit->next;
    *visit = (struct visit){marks.to_visit, object};
    marks.to_visit = visit;
}

static void mark_users(const sg_use *uses) {
    for (const sg_use *use = uses; use; use = use->next)
        mark(use->user);
}

static sg_memory_range memory_of(const sg_storage *storage) {
    return (sg_memory_range){.start = (uintptr_t)storage->host, .size = storage->size};
}

static void visit_storage(const sg_storage *storage) {
    mark_users(storage->readers);
    sg_memory_range *range = sg_storage_is_fixed(storage) ? allocate(sizeof *range) : NULL;
    if (!range)
        return;
    *range = memory_of(storage);
    range->next = marks.fixed_memory;
    marks.fixed_memory = range;
}

static void visit_array(const sg_array *array) {
    mark(array->storage);
    mark_users(array->users);
    for (int i = 0; i < array->operand_count; i++)
        mark(array->uses[i].operand);
}

static void visit_graph(const sg_graph *graph) {
    for (uint32_t i = 0; i < graph->buffers.count; i++)
        mark(graph->buffers.items[i].storage);
}

static void visit_all_marked(void) {
    while (marks.to_visit) {
        struct visit *visit = marks.to_visit;
        const sg_object *object = visit->object;
        marks.to_visit = visit->next;
        visit->next = marks.spare;
        marks.spare = visit;
        if (object->class == &sg_array_class)
            visit_array((const sg_array *)object);
        else if (object->class == &sg_storage_class)
            visit_storage((const sg_storage *)object);
        else if (object->class == &sg_graph_class)
            visit_graph((const sg_graph *)object);
        else if (object->class == &sg_tape_class)
            marks.is_incomplete = true;
    }
}

static bool mark_and_go_on(sg_object *object) {
    mark(object);
    return false;
}

static void update_marks(void) {
    if (marks.epoch == sg_parking_epoch())
        return;
    sg_arena_free(&marks.arena);
    marks.epoch = sg_parking_epoch();
    marks.is_incomplete = false;
    marks.fixed_memory = NULL;
    marks.spare = NULL;
    for (const sg_frame *frame = sg_parked_calls(); frame; frame = frame->next_parked)
        sg_frame_has_object(frame, mark_and_go_on);
    visit_all_marked();
}

// Nothing leads from a storage back to a stored array or a graph, so those ask their storages.
static bool has_storage(const sg_object *object, bool (*test)(const void *storage)) {
    if (object->class == &sg_storage_class)
        return test(object);
    if (object->class == &sg_array_class) {
        const sg_storage *storage = ((const sg_array *)object)->storage;
        return storage && test(storage);
    }
    if (object->class == &sg_graph_class) {
        const sg_graph *graph = (const sg_graph *)object;
        for (uint32_t i = 0; i < graph->buffers.count; i++)
            if (test(graph->buffers.items[i].storage))
                return true;
    }
    return false;
}

// Kernels, scopes and the like serve any number of calls at once.
static bool is_exclusive(const sg_object *object) {
    return object->class == &sg_array_class || object->class == &sg_storage_class ||
           object->class == &sg_graph_class;
}

// A tape leads to so many arrays that it is taken to share them with any call.
static bool is_reached(sg_object *object) {
    if (object->class == &sg_tape_class)
        return true;
    if (!is_exclusive(object))
        return false;
    update_marks();
    return marks.is_incomplete || is_marked(object) || has_storage(object, is_marked);
}

__attribute__((constructor)) static void guard_drops(void) {
    sg_set_sharing_test(is_reached);
}

// Memory that several storages, or the host, have the address of

static bool overlaps_any(sg_memory_range range, const sg_memory_range *list) {
    for (const sg_memory_range *other = list; other; other = other->next)
        if (range.start < other->start + other->size && other->start < range.start + range.size)
            return true;
    return false;
}

static bool is_memory_in_use(sg_memory_range range) {
    for (const sg_frame *frame = sg_parked_calls(); frame; frame = frame->next_parked)
        if (overlaps_any(range, frame->lent_memory))
            return true;
    update_marks();
    return marks.is_incomplete || overlaps_any(range, marks.fixed_memory);
}

static bool has_memory_in_use(const void *storage) {
    return sg_storage_is_fixed(storage) && is_memory_in_use(memory_of(storage));
}

static bool is_in_use(sg_object *object) {
    return is_reached(object) || has_storage(object, has_memory_in_use);
}

bool sg_is_used_by_parked_call(void *object) {
    return sg_parked_calls() && is_in_use(object);
}

static bool is_related_to_parked_call(void) {
    const sg_frame *frame = sg_current_frame();
    if (!sg_parked_calls())
        return false;
    for (const sg_memory_range *lent = frame->lent_memory; lent; lent = lent->next)
        if (is_memory_in_use(*lent))
            return true;
    return sg_frame_has_object(frame, is_in_use);
}

void sg_wait_for_related_calls(void) {
    if (sg_recording()) // which its thread's calls add to, and whose arrays they may compute
        sg_hold(sg_recording());
    if (sg_parked_calls())
        sg_wait_while(is_related_to_parked_call);
}

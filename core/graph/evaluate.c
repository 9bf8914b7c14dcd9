// Computing expressions into memory.
#include "graph/fusion.h"
#include "graph/scan.h"
#include "graph/views.h"

#include <string.h>

// A source that reads what it replaces could not be computed again, were it stopped half-way.
static void launch_map(sg_array *target, sg_array *source, bool is_in_place) {
    for (int64_t first = 0; first < target->size; first += SG_LONGEST_LAUNCH) {
        sg_fusion *fusion = sg_fusion_new(&target->shape);
        sg_fuse_positions(fusion, "place", target);
        sg_fuse(fusion, "element", source);
        sg_template map = {"shaders/map.seen", "map", sg_dtype_of_array(target), 0};
        sg_request *request = sg_fused_request(fusion, map, "map", SG_SETTING_MIN_LEN_MAP);
        request->must_finish = is_in_place;
        sg_add_array(request, target);
        sg_add_argument(request, (sg_bits)first);
        sg_run_fused(fusion, request, (uint64_t)SG_MIN_OF(target->size - first, SG_LONGEST_LAUNCH));
    }
}

// `source` must not read what `target` reaches.
static void compute_into(sg_array *target, sg_array *source) {
    if (target->element->kind == SG_TYPE_STRUCT)
        launch_map(sg_as_words(target), sg_as_words(source), false);
    else
        launch_map(target, source, false);
}

sg_array *sg_array_copy(sg_array *array) {
    sg_array *copy = sg_array_new(array->element, array->element_owner, &array->shape);
    compute_into(copy, array);
    return copy;
}

sg_array *sg_evaluate(sg_array *array) {
    if (array->form == SG_FILTERED)
        sg_become(array, sg_filter(array->uses[0].operand, array->uses[1].operand));
    else if (array->form != SG_STORED)
        sg_become(array, sg_array_copy(array));
    return array;
}

sg_array *sg_shaped(sg_array *array) {
    return array->form == SG_FILTERED ? sg_evaluate(array) : array;
}

sg_array *sg_packed(sg_array *array) {
    return sg_array_is_packed(sg_evaluate(array)) ? array : sg_array_copy(array);
}

static bool reads(sg_array *array, const sg_storage *storage, uint64_t visit) {
    if (array->visited_in == visit)
        return false;
    array->visited_in = visit;
    for (int i = 0; i < array->operand_count; i++)
        if (reads(array->uses[i].operand, storage, visit))
            return true;
    return array->storage && sg_storages_overlap(array->storage, storage);
}

static bool is_whole(const sg_array *stored) {
    return (uint64_t)stored->size * stored->element->size == stored->storage->size &&
           sg_array_is_packed(stored);
}

sg_array *sg_apart_from(sg_array *array, const sg_storage *storage) {
    return reads(array, storage, sg_new_visit()) ? sg_array_copy(array) : array;
}

void sg_check_fit(const sg_array *values, const sg_shape *shape) {
    int missing = shape->ndim - values->shape.ndim;
    bool fits = missing >= 0;
    for (int axis = 0; fits && axis < values->shape.ndim; axis++)
        fits = values->shape.axes[axis] == 1 ||
               values->shape.axes[axis] == shape->axes[missing + axis];
    if (!fits)
        sg_raise(SG_VALUE_ERROR, "assignment: values of shape %s do not fit shape %s",
                 sg_shape_text(&values->shape), sg_shape_text(shape));
}

static bool are_same_view(const sg_array *a, const sg_array *b) {
    return a->storage == b->storage && a->offset == b->offset &&
           sg_same_shape(&a->shape, &b->shape) &&
           memcmp(a->strides, b->strides, (size_t)a->shape.ndim * sizeof a->strides[0]) == 0;
}

// Whether each element depends on no element of `target`'s memory but the one that it replaces.
static bool reads_only_in_place(sg_array *array, const sg_array *target, uint64_t visit) {
    if (array->visited_in == visit)
        return true;
    array->visited_in = visit;
    for (int i = 0; i < array->operand_count; i++)
        if (!reads_only_in_place(array->uses[i].operand, target, visit))
            return false;
    return !array->storage || !sg_storages_overlap(array->storage, target->storage) ||
           (are_same_view(array, target) && array->element == target->element);
}

// One launch and no temporary. `result` is then stale, as what it reads has changed.
static bool compute_in_place(sg_array *target, sg_array *result) {
    if (result->form != SG_COMPUTED || result->users ||
        !sg_same_shape(&target->shape, &result->shape) ||
        !reads_only_in_place(result, target, sg_new_visit()))
        return false;
    sg_settle_readers_but(target->storage, result);
    launch_map(target, result, true);
    return true;
}

void sg_assign(sg_array *target, sg_array *source) {
    sg_check_fit(source, &target->shape);
    sg_storage *storage = sg_evaluate(target)->storage;
    if (are_same_view(target, source)) // as after Python's `x[1:] += 1`
        return;
    if (!sg_storage_is_shared(storage) && reads(source, storage, sg_new_visit()) &&
        compute_in_place(target, source)) {
        sg_become_copy(source, target);
        return;
    }
    sg_settle_readers(storage);
    compute_into(target, sg_apart_from(source, storage));
}

void sg_update(sg_array *target, sg_array *result) {
    if (!sg_same_shape(&target->shape, &result->shape) || result->form == SG_STORED ||
        !is_whole(sg_evaluate(target)) || !sg_storage_can_swap(target->storage)) {
        if (compute_in_place(sg_evaluate(target), result))
            sg_become(result, target);
        else
            sg_assign(target, result);
        return;
    }
    sg_storage *fresh = sg_evaluate(result)->storage;
    sg_settle_readers(target->storage);
    sg_storage_swap_contents(target->storage, fresh);
}

void sg_read_packed(sg_array *array, void *out) {
    array = sg_packed(array);
    sg_storage_read(array->storage, (uint64_t)array->offset, out,
                    (uint64_t)array->size * array->element->size);
}

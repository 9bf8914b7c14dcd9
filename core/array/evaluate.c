// Computing expressions into memory.
#include "array/algorithms.h"
#include "array/fusion.h"
#include "array/views.h"

// A launch has fewer than 2^31 invocations an axis, so longer arrays go in pieces.
enum { LONGEST_PIECE = 1 << 30 };

// `source` must not read what `target` reaches.
static void compute_into(sg_array *target, sg_array *source) {
    if (target->element->kind == SG_TYPE_STRUCT) {
        compute_into(sg_as_words(target), sg_as_words(source));
        return;
    }
    for (int64_t first = 0; first < target->size; first += LONGEST_PIECE) {
        sg_fusion *fusion = sg_fusion_new(&target->shape);
        sg_fuse_positions(fusion, "place", target);
        sg_fuse(fusion, "element", source);
        sg_template map = {"shaders/map.seen", "map", sg_dtype_of_array(target), 0};
        sg_request *request = sg_fused_request(fusion, map, "map", SG_SETTING_MIN_LEN_MAP);
        sg_add_array(request, target);
        sg_add_argument(request, (sg_bits)first);
        sg_run_fused(fusion, request, (uint64_t)SG_MIN_OF(target->size - first, LONGEST_PIECE));
    }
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
    return array->storage == storage;
}

static bool is_whole(const sg_array *stored) {
    return (uint64_t)stored->size * stored->element->size == stored->storage->size &&
           sg_array_is_packed(stored);
}

void sg_assign(sg_array *target, sg_array *source) {
    sg_shape both = sg_broadcast(&target->shape, &source->shape, "assignment");
    if (!sg_same_shape(&both, &target->shape))
        sg_raise(SG_VALUE_ERROR, "assignment: values of shape %s do not fit shape %s",
                 sg_shape_text(&source->shape), sg_shape_text(&target->shape));
    sg_storage *storage = sg_evaluate(target)->storage;
    sg_settle_readers(storage);
    compute_into(target, reads(source, storage, sg_new_visit()) ? sg_array_copy(source) : source);
}

void sg_update(sg_array *target, sg_array *result) {
    if (!sg_same_shape(&target->shape, &result->shape) || result->form == SG_STORED ||
        !is_whole(sg_evaluate(target)) || target->storage->is_borrowed) {
        sg_assign(target, result);
        return;
    }
    sg_storage *fresh = sg_evaluate(result)->storage;
    sg_settle_readers(target->storage);
    sg_storage_swap_contents(target->storage, fresh);
}

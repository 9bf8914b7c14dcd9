#include "ops/gather.h"
#include "graph/fusion.h"
#include "graph/scan.h"

static sg_array *integer(int64_t value) {
    return sg_array_filled(SG_I64, &(sg_shape){0}, (sg_bits)value);
}

static sg_array *with_integer(sg_operation operation, sg_array *array, int64_t value) {
    return sg_apply_to(operation, sg_array_operand(array), sg_integer_operand(value));
}

static sg_array *sum_of(sg_array *a, sg_array *b) {
    return sg_apply_to(SG_DO_ADD, sg_array_operand(a), sg_array_operand(b));
}

sg_selection sg_select_along(sg_array *array, int axis, sg_array *indices) {
    sg_layout whole = sg_layout_of(array);
    sg_selection selection = {.array = array,
                              .rest = {.offset = whole.offset},
                              .place = axis,
                              .count = 1,
                              .axes = {{indices, whole.shape.axes[axis], whole.strides[axis]}},
                              .may_repeat = true};
    for (int other = 0; other < whole.shape.ndim; other++)
        if (other != axis)
            sg_insert_axis(&selection.rest, selection.rest.shape.ndim, whole.shape.axes[other],
                           whole.strides[other]);
    return selection;
}

// The layout of the selection, but for what the indices add.
static sg_layout selected_layout(const sg_selection *selection) {
    sg_shape indexed = {0};
    for (int i = 0; i < selection->count; i++)
        indexed = sg_broadcast(&indexed, &selection->axes[i].indices->shape, "the indices");
    sg_layout layout = selection->rest;
    for (int axis = 0; axis < indexed.ndim; axis++)
        sg_insert_axis(&layout, selection->place + axis, indexed.axes[axis], 0);
    return layout;
}

sg_shape sg_selected_shape(const sg_selection *selection) {
    return selected_layout(selection).shape;
}

// For each selected element of `words`, its index among all that `words` reaches.
static sg_array *places_in(const sg_selection *selection, const sg_array *words) {
    int64_t item = words->element->size;
    sg_layout layout = selected_layout(selection);
    int trailing = selection->rest.shape.ndim - selection->place;
    if (words != selection->array) {
        sg_insert_axis(&layout, layout.shape.ndim, selection->array->element->size / item, item);
        trailing++;
    }
    sg_array *places =
        integer((layout.offset + sg_reach_of(&layout.shape, item, layout.strides).low -
                 words->offset - sg_reach_of(&words->shape, item, words->strides).low) /
                item);
    sg_formula *offset_along = sg_formula_new("offset_along", "");
    for (int i = 0; i < selection->count; i++) {
        sg_array *operands[] = {selection->axes[i].indices, integer(selection->axes[i].length),
                                integer(selection->axes[i].stride / item)};
        places = sum_of(places,
                        sg_array_applied(offset_along, SG_I64, &operands[0]->shape, operands, 3));
    }
    for (; trailing; trailing--)
        places = sg_with_new_axis(places, places->shape.ndim);
    if (!selection->rest.shape.ndim && words == selection->array)
        return places;
    for (int axis = 0; axis < layout.shape.ndim; axis++)
        layout.strides[axis] /= item;
    return sum_of(places, sg_array_stepping(&layout.shape, layout.strides));
}

static int64_t items_reached(const sg_array *stored) {
    sg_reach reach = sg_reach_of(&stored->shape, stored->element->size, stored->strides);
    return (reach.high - reach.low) / stored->element->size;
}

typedef struct {
    const char *op;
    sg_array *indexed, *places, *values;
} transfer;

static transfer transfer_of(const sg_selection *selection, const char *op) {
    transfer t = {.op = op, .indexed = sg_as_words(selection->array)};
    t.places = places_in(selection, t.indexed);
    return t;
}

// For the piece of the places from `start`. `second` may be NULL.
static void launch(const transfer *t, const char *kernel, sg_array *first, sg_array *second,
                   int64_t start) {
    sg_fusion *fusion = sg_fusion_new(&t->places->shape);
    sg_fusion_must_reach(fusion, items_reached(t->indexed));
    sg_fuse(fusion, "place", t->places);
    if (t->values)
        sg_fuse(fusion, "element", t->values);
    sg_template template = {"shaders/indexing.seen", kernel, sg_dtype_of_array(t->indexed), 0};
    sg_request *request = sg_fused_request(fusion, template, t->op, SG_SETTING_MIN_LEN_MAP);
    sg_add_array(request, first);
    if (second)
        sg_add_array(request, second);
    sg_add_argument(request, (sg_bits)start);
    sg_run_fused(fusion, request, (uint64_t)SG_MIN_OF(t->places->size - start, SG_LONGEST_LAUNCH));
}

sg_array *sg_gather(const sg_selection *selection) {
    sg_shape shape = sg_selected_shape(selection);
    sg_array *out =
        sg_array_new(selection->array->element, selection->array->element_owner, &shape);
    if (!out->size)
        return out;
    transfer t = transfer_of(selection, "take");
    for (int64_t start = 0; start < t.places->size; start += SG_LONGEST_LAUNCH)
        launch(&t, "gather", sg_as_words(out), t.indexed, start);
    return out;
}

void sg_scatter(const sg_selection *selection, sg_array *values) {
    sg_shape shape = sg_selected_shape(selection);
    sg_check_fit(values, &shape);
    if (!sg_shape_size(&shape))
        return;
    transfer t = transfer_of(selection, "put");
    sg_storage *storage = t.indexed->storage;
    values = sg_as_words(values);
    sg_settle_readers(storage);
    values = sg_apart_from(values, storage);
    t.places = sg_apart_from(t.places, storage);
    transfer claiming = t;
    t.values = values;
    // Only the claims that are used are ever touched.
    sg_array *claims = selection->may_repeat ? sg_array_of(SG_U32, items_reached(t.indexed)) : NULL;
    for (int64_t start = 0; start < t.places->size; start += SG_LONGEST_LAUNCH) {
        if (claims) {
            launch(&claiming, "clear_claims", claims, NULL, start);
            launch(&claiming, "claim", claims, NULL, start);
        }
        launch(&t, claims ? "scatter_claimed" : "scatter", t.indexed, claims, start);
    }
}

void sg_unravel(sg_array *positions, const sg_shape *shape, sg_array *indices[SG_MAX_AXES]) {
    for (int axis = shape->ndim - 1; axis > 0; axis--) {
        indices[axis] = with_integer(SG_DO_REMAINDER, positions, shape->axes[axis]);
        positions = with_integer(SG_DO_FLOOR_DIVIDE, positions, shape->axes[axis]);
    }
    indices[0] = positions;
}

void sg_nonzero(sg_array *array, sg_array *indices[SG_MAX_AXES]) {
    if (!sg_expect_numbers(array, "nonzero")->shape.ndim)
        sg_raise(SG_VALUE_ERROR, "nonzero: the array has no axes");
    sg_unravel(sg_filter(sg_array_counting(&array->shape), sg_astype(array, SG_BOOL)),
               &array->shape, indices);
}

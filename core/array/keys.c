// What a host's index means.
#include "array/algorithms.h"
#include "array/create.h"
#include "array/indexing.h"
#include "array/read.h"
#include "ir/fold.h"
#include "runtime/graph.h"

#include <inttypes.h>
#include <string.h>

typedef enum { POSITION, SLICE, NEW_AXIS, ELLIPSIS, INDICES, MASK } entry_kind;

typedef struct {
    entry_kind kind;
    const sg_value *value;
    sg_array *array;
} entry;

typedef struct {
    entry *entries;
    size_t count;
    int spare_axes; // that no entry names
    bool has_ellipsis, has_arrays;
} parsed_key;

static sg_array *expect_indices(const sg_value *value) {
    sg_array *array = sg_expect_array(value, "index");
    if (value->kind == SG_SEQUENCE && !array->size) // which has no type of its own
        return sg_astype(array, SG_I64);
    if (!sg_is_integer(sg_dtype_of_array(array)) &&
        (sg_dtype_of_array(array) != SG_BOOL || !array->shape.ndim))
        sg_raise(SG_INDEX_ERROR, "an array of %s with shape %s cannot be an index",
                 sg_element_name(array->element), sg_shape_text(&array->shape));
    return array;
}

static entry parse_entry(const sg_value *value) {
    if (value->kind == SG_SEQUENCE || value->kind == SG_BUFFER || value->kind == SG_OBJECT) {
        sg_array *array = expect_indices(value);
        return (entry){sg_dtype_of_array(array) == SG_BOOL ? MASK : INDICES, value, array};
    }
    if (value->kind == SG_STRING && strcmp(value->string, "...") == 0)
        return (entry){.kind = ELLIPSIS};
    return (entry){.kind = value->kind == SG_NIL      ? NEW_AXIS
                           : value->kind == SG_RECORD ? SLICE
                                                      : POSITION,
                   .value = value};
}

static parsed_key parse_key(const sg_array *array, const sg_value *key) {
    if (key->kind != SG_SEQUENCE || key->count > 2 * SG_MAX_AXES + 1)
        sg_raise_expected("the index", "at most one entry for each axis", key);
    parsed_key k = {SG_SCRATCH(entry, key->count), key->count, array->shape.ndim, false, false};
    for (size_t i = 0; i < k.count; i++) {
        entry e = k.entries[i] = parse_entry(&key->items[i]);
        if (e.kind == ELLIPSIS && k.has_ellipsis)
            sg_raise(SG_INDEX_ERROR, "an index can have only one '...'");
        k.has_ellipsis |= e.kind == ELLIPSIS;
        k.has_arrays |= e.array != NULL;
        if (e.array)
            k.spare_axes -= e.kind == MASK ? e.array->shape.ndim : 1;
        else
            k.spare_axes -= e.kind == POSITION || e.kind == SLICE;
    }
    if (k.spare_axes < 0)
        sg_raise(SG_INDEX_ERROR, "the index names %d axes, and shape %s has %d",
                 array->shape.ndim - k.spare_axes, sg_shape_text(&array->shape), array->shape.ndim);
    return k;
}

static sg_array *compared(sg_operation comparison, sg_array *array, int64_t bound) {
    return sg_apply_to(comparison, sg_operand(array), sg_integer(bound));
}

static void check_in_each_run(sg_array *indices, sg_operation extreme, int64_t length) {
    sg_array *found = sg_reduce(indices, extreme, "index");
    sg_record_index_check((sg_index_check){found->storage, sg_dtype_of_array(found), length});
}

static void check_range(sg_array *indices, int64_t length) {
    if (!indices->size)
        return;
    if (sg_recording()) {
        check_in_each_run(indices, SG_DO_MINIMUM, length);
        check_in_each_run(indices, SG_DO_MAXIMUM, length);
        return;
    }
    sg_array *is_outside = sg_apply_to(SG_DO_OR, sg_operand(compared(SG_DO_LESS, indices, -length)),
                                       sg_operand(compared(SG_DO_GREATER_EQUAL, indices, length)));
    if (!sg_only_value(sg_reduce(is_outside, SG_DO_OR, "index")).integer)
        return;
    sg_array *first = sg_part(sg_filter(indices, is_outside), 0, 0, 1);
    sg_bits bits = 0;
    char digits[SG_NUMBER_TEXT];
    sg_read_packed(first, &bits);
    sg_print_bits(digits, sg_dtype_of_array(first), bits);
    sg_raise(SG_INDEX_ERROR, "index %s is out of range: there are %" PRId64, digits, length);
}

static void check_mask(const sg_array *mask, const sg_array *array, int axis) {
    for (int i = 0; i < mask->shape.ndim; i++)
        if (mask->shape.axes[i] != array->shape.axes[axis + i])
            sg_raise(SG_INDEX_ERROR, "a mask of shape %s does not match shape %s",
                     sg_shape_text(&mask->shape), sg_shape_text(&array->shape));
}

static void keep_axis(sg_selection *s, int axis) {
    sg_insert_axis(&s->rest, s->rest.shape.ndim, s->array->shape.axes[axis],
                   s->array->strides[axis]);
}

static void index_axis(sg_selection *s, int axis, sg_array *indices) {
    s->axes[s->count].indices = indices;
    s->axes[s->count].length = s->array->shape.axes[axis];
    s->axes[s->count++].stride = s->array->strides[axis];
}

static const sg_value *slice_part(const sg_value *slice, const char *name) {
    const sg_value *part = sg_record_get(slice, name);
    if (!part)
        sg_raise_expected("index", "an integer, a slice or an array", slice);
    return part;
}

static int64_t slice_bound(const sg_value *bound, int64_t length, int64_t otherwise) {
    if (bound->kind == SG_NIL)
        return otherwise;
    int64_t position = sg_expect_integer(bound, "a slice's bound");
    return position < 0 ? position + length : position;
}

static void slice_axis(sg_selection *s, int axis, const sg_value *slice) {
    int64_t length = s->array->shape.axes[axis], step = sg_expect_step(slice_part(slice, "step"));
    keep_axis(s, axis);
    sg_cut_axis(&s->rest, s->rest.shape.ndim - 1,
                slice_bound(slice_part(slice, "start"), length, step < 0 ? length : 0),
                slice_bound(slice_part(slice, "stop"), length, step < 0 ? -1 : length), step);
}

// Gives the number of axes that the entry uses up.
static int apply_entry(sg_selection *s, const entry *e, int axis, int spare_axes) {
    sg_array *array = s->array, *indices[SG_MAX_AXES];
    switch (e->kind) {
    case POSITION:
        s->rest.offset +=
            sg_expect_position(e->value, array->shape.axes[axis], "index") * array->strides[axis];
        return 1;
    case SLICE: slice_axis(s, axis, e->value); return 1;
    case NEW_AXIS: sg_insert_axis(&s->rest, s->rest.shape.ndim, 1, 0); return 0;
    case ELLIPSIS:
        for (int i = 0; i < spare_axes; i++)
            keep_axis(s, axis + i);
        return spare_axes;
    case INDICES:
        check_range(e->array, array->shape.axes[axis]);
        index_axis(s, axis, e->array);
        s->may_repeat = true;
        return 1;
    default:
        check_mask(e->array, array, axis);
        sg_nonzero(e->array, indices);
        for (int i = 0; i < e->array->shape.ndim; i++)
            index_axis(s, axis + i, indices[i]);
        return e->array->shape.ndim;
    }
}

// The indices' axes stand where the arrays and positions do, or first if those are not side by
// side.
static sg_selection select_by(sg_array *array, const parsed_key *key) {
    sg_selection s = {.array = array, .rest = {.offset = sg_evaluate(array)->offset}};
    int axis = 0, runs = 0;
    bool was_picking = false;
    for (const entry *e = key->entries; e < key->entries + key->count; e++) {
        bool is_picking = e->kind == POSITION || e->array;
        if (is_picking && !was_picking)
            s.place = runs++ ? 0 : s.rest.shape.ndim;
        was_picking = is_picking;
        axis += apply_entry(&s, e, axis, key->spare_axes);
    }
    for (; axis < array->shape.ndim; axis++)
        keep_axis(&s, axis);
    return s;
}

// The mask, if it is the whole key and covers an array of numbers.
static sg_array *whole_mask(const sg_array *array, const parsed_key *key) {
    if (key->count != 1 || key->entries[0].kind != MASK || key->spare_axes ||
        array->element->kind == SG_TYPE_STRUCT)
        return NULL;
    check_mask(key->entries[0].array, array, 0);
    return key->entries[0].array;
}

sg_value sg_get_item(sg_array *array, const sg_value *key) {
    parsed_key parsed = parse_key(array, key);
    sg_array *mask = whole_mask(array, &parsed);
    if (mask)
        return sg_object_value(sg_array_filtered(array, mask));
    sg_selection s = select_by(array, &parsed);
    sg_array *part = parsed.has_arrays ? sg_gather(&s) : sg_view(array, &s.rest);
    return part->shape.ndim || parsed.has_ellipsis ? sg_object_value(part) : sg_only_value(part);
}

// In the type of `target`, and with no more than `ndim` axes if the others have length 1.
static sg_array *values_for(const sg_array *target, const sg_value *given, int ndim) {
    sg_dtype dtype = sg_dtype_of_array(target);
    sg_array *values = sg_array_in(given);
    if (target->element->kind == SG_TYPE_STRUCT) {
        sg_value type = sg_object_value(sg_struct_new(target->element_owner, target->element));
        if (!values || !sg_same_type(values->element, target->element))
            values = sg_upload(given, &type);
    } else if (sg_is_number(given)) {
        values = sg_array_filled(dtype, &(sg_shape){0},
                                 sg_expect_scalar(given, dtype, true, "assignment"));
    } else if (given->kind == SG_SEQUENCE) {
        values = sg_upload(given, (sg_value[]){sg_string(sg_dtypes[dtype].name)});
    } else {
        values = sg_astype(sg_expect_array(given, "assignment"), dtype);
    }
    while (values->shape.ndim > ndim && values->shape.axes[0] == 1) {
        sg_shape shape = {.ndim = values->shape.ndim - 1};
        memcpy(shape.axes, values->shape.axes + 1, (size_t)shape.ndim * sizeof shape.axes[0]);
        values = sg_reshaped(values, &shape);
    }
    return values;
}

void sg_set_item(sg_array *array, const sg_value *key, const sg_value *values) {
    parsed_key parsed = parse_key(array, key);
    sg_array *mask = whole_mask(array, &parsed);
    if (mask && sg_is_number(values)) {
        sg_value choice[] = {sg_operand(mask), sg_operand(values_for(array, values, 0)),
                             sg_operand(array)};
        sg_update(array, sg_apply(SG_DO_WHERE, choice));
        return;
    }
    sg_selection s = select_by(array, &parsed);
    sg_array *source = values_for(array, values, sg_selected_shape(&s).ndim);
    if (parsed.has_arrays)
        sg_scatter(&s, source);
    else
        sg_assign(sg_view(array, &s.rest), source);
}

// An array of them, counted from 0, or one position as the host counts.
static sg_array *checked_indices(const sg_value *indices, int64_t length) {
    if (sg_is_number(indices))
        return sg_array_filled(SG_I64, &(sg_shape){0},
                               (sg_bits)sg_expect_position(indices, length, "index"));
    sg_array *array = expect_indices(indices);
    check_range(array, length);
    return sg_dtype_of_array(array) == SG_BOOL ? sg_astype(array, SG_I8) : array;
}

sg_array *sg_take(sg_array *array, const sg_value *indices, const sg_value *axis) {
    int along = axis->kind == SG_NIL ? 0 : (int)sg_expect_position(axis, array->shape.ndim, "axis");
    array = axis->kind == SG_NIL ? sg_flattened(array) : array;
    sg_selection s =
        sg_select_along(array, along, checked_indices(indices, array->shape.axes[along]));
    return sg_gather(&s);
}

static sg_array *repeated_to(sg_array *values, int64_t length) {
    if (values->size == length || values->size == 1 || !values->size)
        return values;
    sg_value positions = sg_operand(sg_array_counting(&(sg_shape){1, {length}}));
    sg_selection s = sg_select_along(
        values, 0, sg_apply_to(SG_DO_REMAINDER, positions, sg_integer(values->size)));
    return sg_gather(&s);
}

void sg_put(sg_array *array, const sg_value *indices, const sg_value *values) {
    sg_array *positions = sg_flattened(checked_indices(indices, array->size));
    sg_array *source = sg_flattened(values_for(array, values, SG_MAX_AXES));
    if (sg_array_is_packed(sg_evaluate(array)))
        array = sg_flattened(array);
    sg_array *along[SG_MAX_AXES];
    sg_unravel(array->shape.ndim > 1 ? sg_astype(positions, SG_I64) : positions, &array->shape,
               along);
    sg_selection s = {.array = array, .rest = {.offset = array->offset}, .may_repeat = true};
    for (int axis = 0; axis < array->shape.ndim; axis++)
        index_axis(&s, axis, along[axis]);
    sg_scatter(&s, repeated_to(source, positions->size));
}

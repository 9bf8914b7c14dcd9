#include "ops/sparse.h"

#include "graph/bounds.h"
#include "ops/compose.h"
#include "ops/compositions.h"

#include <inttypes.h>

enum { SEGMENT = 32 }; // It fixes the order of sums.
enum { LANES = 256 };  // as in shaders/sparse.seen

enum { MOST_LEVELS = 13 }; // as 32^13 is past any length

// Checking

static sg_array *expect_positions(sg_array *array, const char *name) {
    sg_expect_axis_count(array, 1, 1, name);
    if (array->size && !sg_is_integer(sg_dtype_of_array(array)))
        sg_raise(SG_TYPE_ERROR, "csr_array: %s must be integers, not %s", name,
                 sg_element_name(array->element));
    return sg_astype(array, SG_I64);
}

static void refuse_any(sg_array *is_wrong, sg_array *values, const char *name, int first,
                       const char *rule) {
    if (!sg_holds_anywhere(is_wrong))
        return;
    int64_t at = sg_integer_in(sg_argmax(is_wrong, 0, false));
    sg_raise(SG_VALUE_ERROR, "csr_array: %s[%" PRId64 "] is %" PRId64 ", but %s", name, at + first,
             sg_integer_in(sg_slice_at(values, 0, at)), rule);
}

static void check_starts(sg_array *starts, int64_t entries, int first) {
    sg_array *places = sg_positions(starts->size);
    sg_array *is_first = SG_DO2(EQUAL, places, 0),
             *is_last = SG_DO2(EQUAL, places, starts->size - 1);
    refuse_any(SG_DO2(AND, is_first, SG_DO2(NOT_EQUAL, starts, first)), starts, "indptr", first,
               sg_format("the first row starts at %d", first));
    refuse_any(SG_DO2(GREATER, starts, entries + first), starts, "indptr", first,
               sg_format("there are only %" PRId64 " entries", entries));
    refuse_any(SG_DO2(GREATER, SG_DO2(LESS, starts, sg_roll(starts, 1, 0)), is_first), starts,
               "indptr", first, "the one before it is greater");
    refuse_any(SG_DO2(AND, is_last, SG_DO2(LESS, starts, entries + first)), starts, "indptr", first,
               sg_format("there are %" PRId64 " entries", entries));
}

// Structures

sg_array *sg_csr_rows(sg_array *starts, int64_t entries) {
    sg_array *rows =
        sg_searchsorted(sg_part(starts, 0, 1, starts->size - 1), sg_positions(entries), true);
    return sg_with_bounds(sg_evaluate(rows), (sg_bounds){0, SG_MAX_OF(starts->size - 2, 0)});
}

static sg_array *starts_from_counts(sg_array *counts) {
    return sg_evaluate(sg_cumulative(SG_DO_ADD, counts, 0, SG_I64, true));
}

static sg_arrays structure_of(sg_array *indices, sg_array *starts, int64_t columns) {
    sg_dtype dtype = sg_int_type_for(SG_MAX_OF(indices->size, columns));
    sg_arrays structure = sg_new_arrays(SG_CSR_FIRST_LEVEL + MOST_LEVELS);
    structure.count = 0;
    structure.items[structure.count++] = sg_evaluate(sg_converted(indices, dtype));
    structure.items[structure.count++] = sg_evaluate(sg_converted(starts, dtype));
    for (;;) {
        sg_array *counts = sg_diff(starts, 1, 0);
        if (!sg_holds_anywhere(SG_DO2(GREATER, counts, SEGMENT)))
            break;
        sg_array *next =
            starts_from_counts(SG_DO2(FLOOR_DIVIDE, SG_DO2(ADD, counts, SEGMENT - 1), SEGMENT));
        int64_t segments = sg_integer_in(sg_slice_at(next, 0, next->size - 1));
        sg_array *rows = sg_csr_rows(next, segments);
        sg_array *within = SG_DO2(SUBTRACT, sg_positions(segments), sg_pick(next, rows, 0));
        sg_array *cuts = SG_DO2(ADD, sg_pick(starts, rows, 0), SG_DO2(MULTIPLY, within, SEGMENT));
        cuts = sg_join_two(cuts, sg_part(starts, 0, starts->size - 1, 1), 0);
        structure.items[structure.count++] = sg_evaluate(sg_converted(cuts, dtype));
        starts = next;
    }
    bool is_cut = structure.count > SG_CSR_FIRST_LEVEL;
    sg_array *last =
        is_cut ? sg_evaluate(sg_converted(starts, dtype)) : structure.items[SG_CSR_STARTS];
    structure.items[structure.count++] = last;
    return structure;
}

sg_arrays sg_csr_structure(sg_array *data, sg_array *indices, sg_array *starts,
                           const sg_shape *shape, int first) {
    sg_expect_axis_count(sg_expect_numbers(data, "csr_array"), 1, 1, "data");
    indices = expect_positions(indices, "indices");
    starts = expect_positions(starts, "indptr");
    if (indices->size != data->size)
        sg_raise(SG_VALUE_ERROR, "csr_array: there are %" PRId64 " indices for %" PRId64 " entries",
                 indices->size, data->size);
    if (shape->ndim != 2 || starts->size - 1 != shape->axes[0])
        sg_raise(SG_VALUE_ERROR,
                 "csr_array: an indptr of %" PRId64
                 " does not suit the shape %s. It needs one more than there are rows",
                 starts->size, sg_shape_text(shape));
    check_starts(starts, data->size, first);
    sg_array *from_zero = SG_DO2(SUBTRACT, indices, first);
    refuse_any(
        SG_DO2(OR, SG_DO2(LESS, indices, first), SG_DO2(GREATER_EQUAL, from_zero, shape->axes[1])),
        indices, "indices", first, sg_format("there are %" PRId64 " columns", shape->axes[1]));
    return structure_of(from_zero, SG_DO2(SUBTRACT, starts, first), shape->axes[1]);
}

sg_arrays sg_csr_transposed(sg_arrays structure, int64_t columns) {
    sg_array *indices = structure.items[SG_CSR_INDICES], *starts = structure.items[SG_CSR_STARTS];
    sg_array *order = sg_evaluate(sg_argsort(indices, 0));
    sg_arrays own =
        structure_of(sg_pick(sg_csr_rows(starts, indices->size), order, 0),
                     starts_from_counts(sg_bincount(indices, NULL, columns)), starts->size - 1);
    sg_arrays all = sg_new_arrays(own.count + 1);
    all.items[0] = sg_with_bounds(order, (sg_bounds){0, SG_MAX_OF(order->size - 1, 0)});
    for (size_t i = 0; i < own.count; i++)
        all.items[i + 1] = own.items[i];
    return all;
}

// Products

// `weights` is NULL after the first level.
static sg_array *sum_segments(const sg_job *job, sg_array *starts, sg_array *weights,
                              sg_array *indices, sg_array *x) {
    int64_t segments = starts->size - 1, columns = sg_length(x, 1);
    sg_dtype dtype = sg_dtype_of_array(x), index = sg_dtype_of_array(starts);
    sg_array *sums = sg_array_of_shape(dtype, &(sg_shape){2, {segments, columns}});
    sg_array *const *arrays =
        SG_ARRAYS(starts, weights ? weights : x, weights ? indices : starts, x, sums);
    if (job->uses_routines) {
        sg_launch_routine(job, SG_ROUTINE_sum_segments, arrays,
                          SG_NUMBERS(segments, columns, dtype, weights != NULL, index == SG_I64));
        return sums;
    }
    sg_functions *functions = sg_no_functions(&sums->shape);
    sg_functions_must_reach(functions, SG_MAX_OF(x->size, indices->size));
    sg_template template = {.file = "shaders/sparse.seen",
                            .kernel = columns == 1 ? "times_vector" : "times_matrix",
                            .result = dtype,
                            .has_plain_sharing = true,
                            .declarations = SG_CONSTANTS({"WEIGHTS", weights != NULL})};
    sg_declare_type(&template.declarations, "Index", index);
    int64_t threads = columns == 1 ? sg_pieces_in(segments, LANES) * LANES : sums->size;
    sg_launch_kernel(job, functions, template, threads, arrays, SG_NUMBERS(segments, columns));
    return sums;
}

static sg_array *run_product(const sg_job *job) {
    const sg_arrays *structure = job->details;
    sg_array *weights = sg_in_memory(job->inputs[0]), *sums = sg_in_memory(job->inputs[1]);
    for (size_t i = SG_CSR_FIRST_LEVEL; i < structure->count; i++, weights = NULL)
        sums =
            sum_segments(job, structure->items[i], weights, structure->items[SG_CSR_INDICES], sums);
    return sums;
}

// `x` is a matrix.
static sg_array *product(sg_arrays structure, sg_array *data, sg_array *x) {
    if (sg_is_complex(sg_dtype_of_array(data))) {
        sg_array *of_real = product(structure, sg_real_part(data), x);
        sg_array *of_imaginary = product(structure, sg_imaginary_part(data), x);
        return sg_from_parts(
            SG_DO2(SUBTRACT, sg_real_part(of_real), sg_imaginary_part(of_imaginary)),
            SG_DO2(ADD, sg_imaginary_part(of_real), sg_real_part(of_imaginary)));
    }
    if (sg_is_complex(sg_dtype_of_array(x)))
        return sg_from_parts(product(structure, data, sg_real_part(x)),
                             product(structure, data, sg_imaginary_part(x)));
    sg_dtype dtype = sg_computed_type(sg_promote(sg_dtype_of_array(data), sg_dtype_of_array(x)));
    dtype = sg_size_of(dtype) < 4 ? SG_I32 : dtype;
    bool was_paused = sg_pause_tracing();
    sg_array *sums =
        sg_run_job((sg_job){.op = "sparse product",
                            .floor = SG_SETTING_MIN_LEN,
                            .inputs = {sg_astype(data, dtype), sg_astype(x, dtype)},
                            .nanoseconds = (double)data->size * (1 + (double)sg_length(x, 1) / 4),
                            .run = run_product,
                            .details = &structure});
    sg_resume_tracing(was_paused);
    return sg_trace(
        sums, SG_STEP_SPARSE,
        SG_OPERANDS(data, x, structure.items[SG_CSR_INDICES], structure.items[SG_CSR_STARTS]),
        .saved = SG_SAVE_ALL);
}

sg_array *sg_csr_product(sg_arrays structure, int64_t columns, sg_array *data, sg_array *x) {
    sg_shape own = {2, {structure.items[SG_CSR_STARTS]->size - 1, columns}}, shape = x->shape;
    sg_expect_axis_count(sg_expect_numbers(x, "matmul"), 1, 2, "a sparse product");
    if (sg_length(x, 0) != columns)
        sg_raise(SG_VALUE_ERROR, "matmul: the shapes %s and %s do not match", sg_shape_text(&own),
                 sg_shape_text(&x->shape));
    sg_dtype dtype = sg_promote(sg_dtype_of_array(data), sg_dtype_of_array(x));
    shape.axes[0] = own.axes[0];
    if (!data->size || !x->size)
        return sg_array_filled(dtype, &shape, 0);
    if (sg_is_inexact(dtype)) { // The parts are multiplied at the precision of the whole.
        data =
            sg_astype(data, sg_is_complex(sg_dtype_of_array(data)) ? dtype : sg_float_for(dtype));
        x = sg_astype(x, sg_is_complex(sg_dtype_of_array(x)) ? dtype : sg_float_for(dtype));
    }
    sg_array *sums = product(structure, data, x->shape.ndim == 1 ? sg_with_new_axis(x, 1) : x);
    return sg_reshaped(sg_astype(sums, dtype), &shape);
}

sg_array *sg_csr_to_dense(sg_arrays structure, int64_t columns, sg_array *data) {
    sg_array *starts = structure.items[SG_CSR_STARTS];
    sg_shape shape = {2, {starts->size - 1, columns}};
    sg_array *dense = sg_array_copy(sg_array_filled(sg_dtype_of_array(data), &shape, 0));
    sg_key_entry places[] = {{.kind = SG_KEY_INDICES, .array = sg_csr_rows(starts, data->size)},
                             {.kind = SG_KEY_INDICES, .array = structure.items[SG_CSR_INDICES]}};
    sg_apply_at(SG_DO_ADD, dense, &(sg_key){places, 2}, sg_array_operand(data));
    return dense;
}

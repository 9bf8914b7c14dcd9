// matmul and dot.
#include "graph/job.h"
#include "ir/fold.h"
#include "ops/compose.h"

#include <inttypes.h>

// As in shaders/matmul.seen.
enum { SIDE = 128, LANES = 256, SUBGROUP = 32 };

// These fix the order of float sums. Few results with many terms would leave most of a machine
// idle, so their terms are cut into pieces.
enum { SHORTEST_FOLDED = 64, FOLDED_PIECE = 4096, PIECE = 1024, FEW_RESULTS = 1 << 18, GROUP = 32 };
enum { LONG_PIECE = 32768 }; // for all others: it bounds an invocation's loop

enum { NARROWEST_TILED = 48 };

typedef struct {
    sg_shape batch_shape, shape; // of the result
    int64_t batch, m, n, k;
    sg_dtype dtype;
} product;

static bool is_folded(const product *p) {
    return p->n == 1 && p->k >= SHORTEST_FOLDED;
}

static int64_t piece_length(const product *p) {
    return is_folded(p) ? FOLDED_PIECE : p->m * p->n < FEW_RESULTS ? PIECE : LONG_PIECE;
}

// Integers wrap, so two unsigned types serve for all. Bools are counted.
static sg_dtype working_type(const product *p) {
    if (sg_is_float(p->dtype))
        return p->dtype;
    return sg_size_of(p->dtype) == 8 || p->k > UINT32_MAX ? SG_U64 : SG_U32;
}

static sg_array *converted(sg_array *array, sg_dtype dtype) {
    sg_dtype from = sg_dtype_of_array(array);
    bool has_same_bits =
        sg_is_integer(from) && sg_is_integer(dtype) && sg_size_of(from) == sg_size_of(dtype);
    return has_same_bits ? sg_recast(array, dtype) : sg_astype(array, dtype);
}

// In memory, as one matrix of `size` or as one for each of the batch.
static sg_array *operand(sg_array *array, const product *p, int64_t size) {
    array = converted(array, working_type(p));
    if (array->size == size || array->size == size * p->batch)
        return sg_in_memory(array);
    sg_shape shape = p->batch_shape;
    for (int axis = array->shape.ndim - 2; axis < array->shape.ndim; axis++)
        shape.axes[shape.ndim++] = array->shape.axes[axis];
    sg_dtype dtype = working_type(p);
    return sg_evaluate(
        sg_array_computed(SG_DO_CONVERT, dtype, dtype, &shape, (sg_array *[3]){array}));
}

static void launch(const sg_job *job, const char *kernel, int64_t threads, sg_array *const *arrays,
                   sg_numbers numbers) {
    sg_functions *functions = sg_no_functions(&arrays[0]->shape);
    for (sg_array *const *array = arrays; *array; array++)
        sg_functions_must_reach(functions, (*array)->size);
    sg_template template = {
        .file = "shaders/matmul.seen", .kernel = kernel, .result = working_type(job->details)};
    sg_launch_kernel(job, functions, template, threads, arrays, numbers);
}

static void multiply_pieces(const sg_job *job, sg_array *a, sg_array *b, sg_array *out) {
    const product *p = job->details;
    sg_array *const *arrays = SG_ARRAYS(a, b, out);
    int64_t a_step = a->size == p->m * p->k ? 0 : p->m * p->k;
    int64_t b_step = b->size == p->k * p->n ? 0 : p->k * p->n;
    int64_t sizes[] = {p->batch, p->m, p->n, p->k, piece_length(p), a_step, b_step, 0};
    int64_t *last = &sizes[SG_COUNT(sizes) - 1]; // differs from one form to the next
    sg_numbers numbers = {sizes, SG_COUNT(sizes)};
    if (job->uses_routines) {
        *last = working_type(p);
        sg_launch_routine(job,
                          is_folded(p) ? SG_ROUTINE_folded_products : SG_ROUTINE_chained_products,
                          arrays, numbers);
    } else if (SG_MIN_OF(p->m, p->n) >= NARROWEST_TILED) {
        int64_t tiles = sg_pieces_in(p->m, SIDE) * sg_pieces_in(p->n, SIDE);
        *last = (int64_t)sg_identity(SG_OP_ADD, working_type(p));
        launch(job, "tiled", out->size / (p->m * p->n) * tiles * LANES, arrays, numbers);
    } else {
        int64_t each = is_folded(p) ? SUBGROUP : 1, most = SG_LONGEST_LAUNCH / each;
        for (; *last < out->size; *last += most)
            launch(job, is_folded(p) ? "folded" : "chained",
                   SG_MIN_OF(out->size - *last, most) * each, arrays, numbers);
    }
}

static sg_array *add_pieces(const sg_job *job, sg_array *pieces, int64_t size) {
    sg_dtype dtype = sg_dtype_of_array(pieces);
    int64_t count = pieces->size / size;
    sg_array *sums = sg_array_of(dtype, sg_pieces_in(count, GROUP) * size);
    if (job->uses_routines)
        sg_launch_routine(job, SG_ROUTINE_add_pieces, SG_ARRAYS(pieces, sums),
                          SG_NUMBERS(size, count, GROUP, dtype));
    else
        launch(job, "add_pieces", sums->size, SG_ARRAYS(pieces, sums),
               SG_NUMBERS(size, count, GROUP));
    return sums;
}

static sg_array *run_product(const sg_job *job) {
    const product *p = job->details;
    int64_t size = p->batch * p->m * p->n;
    sg_array *out = sg_array_of_shape(working_type(p),
                                      &(sg_shape){2, {sg_pieces_in(p->k, piece_length(p)), size}});
    multiply_pieces(job, operand(job->inputs[0], p, p->m * p->k),
                    operand(job->inputs[1], p, p->k * p->n), out);
    while (out->size > size)
        out = add_pieces(job, out, size);
    return converted(sg_reshaped(out, &p->shape), p->dtype);
}

static sg_shape batch_shape_of(const sg_array *array) {
    sg_shape shape = {.ndim = SG_MAX_OF(array->shape.ndim - 2, 0)};
    for (int axis = 0; axis < shape.ndim; axis++)
        shape.axes[axis] = array->shape.axes[axis];
    return shape;
}

static int64_t from_end(const sg_array *array, int place) {
    return array->shape.axes[array->shape.ndim - place];
}

static int64_t common_length(const sg_array *a, const sg_array *b, const char *op) {
    int64_t of_a = from_end(a, 1), of_b = from_end(b, SG_MIN_OF(b->shape.ndim, 2));
    if (of_a != of_b)
        sg_raise(SG_VALUE_ERROR,
                 "%s: the shapes %s and %s do not match: rows of %" PRId64
                 " meet columns of %" PRId64,
                 op, sg_shape_text(&a->shape), sg_shape_text(&b->shape), of_a, of_b);
    return of_a;
}

static sg_array *multiply(sg_array *a, sg_array *b, const char *op);

static sg_array *multiply_complex(sg_array *a, sg_array *b, const char *op) {
    sg_array *x = sg_real_part(a), *y = sg_imaginary_part(a);
    sg_array *u = sg_real_part(b), *v = sg_imaginary_part(b);
    sg_array *xu = multiply(x, u, op), *yv = multiply(y, v, op);
    sg_array *xv = multiply(x, v, op), *yu = multiply(y, u, op);
    return sg_from_parts(SG_DO2(SUBTRACT, xu, yv), SG_DO2(ADD, xv, yu));
}

static sg_array *multiply(sg_array *a, sg_array *b, const char *op) {
    if (!a->shape.ndim || !b->shape.ndim)
        sg_raise(SG_VALUE_ERROR,
                 "%s: the shapes are %s and %s, but each needs an axis; use * to scale", op,
                 sg_shape_text(&a->shape), sg_shape_text(&b->shape));
    sg_shape a_batch = batch_shape_of(a), b_batch = batch_shape_of(b);
    product p = {.m = a->shape.ndim > 1 ? from_end(a, 2) : 1,
                 .n = b->shape.ndim > 1 ? from_end(b, 1) : 1,
                 .k = common_length(a, b, op),
                 .dtype = sg_promote(sg_dtype_of_array(a), sg_dtype_of_array(b))};
    p.shape = p.batch_shape =
        sg_broadcast(&a_batch, &b_batch, sg_format("%s, before the last two axes", op));
    if (a->shape.ndim > 1)
        p.shape.axes[p.shape.ndim++] = p.m;
    if (b->shape.ndim > 1)
        p.shape.axes[p.shape.ndim++] = p.n;
    sg_check_size(&p.shape, sg_size_of(p.dtype));
    if (!a->size || !b->size)
        return sg_array_filled(p.dtype, &p.shape, 0);
    if (sg_is_complex(p.dtype))
        return multiply_complex(sg_astype(a, p.dtype), sg_astype(b, p.dtype), op);
    if (sg_is_half(p.dtype))
        return sg_astype(multiply(sg_astype(a, SG_F32), sg_astype(b, SG_F32), op), p.dtype);
    p.batch = sg_shape_size(&p.batch_shape);
    double terms = (double)sg_shape_size(&p.shape) * (double)p.k;
    sg_job job = {.op = op,
                  .floor = SG_SETTING_MIN_LEN,
                  .inputs = {a, b},
                  .nanoseconds = terms / 32 + (double)(a->size + b->size) / 4,
                  .run = run_product,
                  .details = &p};
    return sg_array_of_job(job, sizeof p, p.dtype, &p.shape);
}

sg_array *sg_matmul(sg_array *a, sg_array *b) {
    return multiply(sg_expect_numbers(a, "matmul"), sg_expect_numbers(b, "matmul"), "matmul");
}

// Each row of `a` meets each column of each matrix of `b`, so all those columns make one matrix.
static sg_array *dot_with_stack(sg_array *a, sg_array *b) {
    int64_t k = common_length(a, b, "dot");
    int ndim = a->shape.ndim + b->shape.ndim - 2;
    if (ndim > SG_MAX_AXES)
        sg_raise(SG_VALUE_ERROR,
                 "dot: the shapes %s and %s give %d axes, and an array has at most %d",
                 sg_shape_text(&a->shape), sg_shape_text(&b->shape), ndim, SG_MAX_AXES);
    for (int axis = b->shape.ndim - 2; axis > 0; axis--)
        b = sg_with_axes_swapped(b, axis - 1, axis);
    sg_shape shape = a->shape;
    shape.ndim--;
    for (int axis = 1; axis < b->shape.ndim; axis++)
        shape.axes[shape.ndim++] = b->shape.axes[axis];
    sg_dtype dtype = sg_promote(sg_dtype_of_array(a), sg_dtype_of_array(b));
    if (!a->size || !b->size)
        return sg_array_filled(dtype, &shape, 0);
    b = sg_reshaped(b, &(sg_shape){2, {k, b->size / k}});
    return sg_reshaped(multiply(a, b, "dot"), &shape);
}

sg_array *sg_dot(sg_array *a, sg_array *b) {
    if (!sg_expect_numbers(a, "dot")->shape.ndim || !sg_expect_numbers(b, "dot")->shape.ndim)
        return sg_apply_to(SG_DO_MULTIPLY, sg_array_operand(a), sg_array_operand(b));
    return a->shape.ndim > 1 && b->shape.ndim > 2 ? dot_with_stack(a, b) : multiply(a, b, "dot");
}

// LU with row pivoting. The columns are halved down to panels, so most of the work is products.
#include "ops/factors.h"

enum { PANEL = 16 };

// Up to this size one invocation takes a whole matrix.
enum { LARGEST_SMALL = 8 };

enum { SUBGROUP = 32, LARGEST_TEAM_ON_GPU = 512 };

typedef struct {
    const sg_job *job;
    sg_array *work;   // the matrices, and then any right sides, whose rows are exchanged too
    sg_array *pivots; // for each column, counted from the top of its panel
    sg_array *spare;  // for a panel's columns
} lu;

static int64_t team_for(const lu *f, int64_t rows) {
    int64_t team = SUBGROUP;
    while (!f->job->uses_routines && team < rows && team < LARGEST_TEAM_ON_GPU)
        team *= 4;
    return team;
}

static void factor_panel(const lu *f, int64_t first, int64_t end) {
    sg_array *work = f->work, *pivots = sg_part(f->pivots, 1, first, end - first);
    int64_t n = sg_rows_of(work), team = team_for(f, n - first);
    sg_launch_factor_kernel(f->job, "lu_panel", SG_CONSTANTS({"SIZE", end - first}, {"TEAM", team}),
                            sg_batch_of(work) * team,
                            SG_ARRAYS(sg_submatrix(work, first, n, first, end), f->spare, pivots),
                            SG_NUMBERS(sg_step_of(work, 0), sg_step_of(work, 1), n, n - first));
    sg_launch_factor_kernel(f->job, "exchange_rows", SG_CONSTANTS({"WIDE", sg_is_wide(work)}),
                            sg_column_threads(work),
                            SG_ARRAYS(sg_part(work, 1, first, n - first), pivots),
                            SG_NUMBERS(sg_step_of(work, 0), sg_step_of(work, 1), n,
                                       sg_columns_of(work), first, end - first));
}

static void factor_columns(const lu *f, int64_t first, int64_t end) {
    if (end - first <= PANEL) {
        factor_panel(f, first, end);
        return;
    }
    int64_t middle = first + sg_first_half(end - first, PANEL), n = sg_rows_of(f->work);
    sg_array *upper = sg_submatrix(f->work, first, middle, middle, end);
    factor_columns(f, first, middle);
    sg_solve_triangle(f->job, sg_submatrix(f->work, first, middle, first, middle), SG_UNIT_LOWER,
                      upper);
    sg_subtract_product(f->job, sg_submatrix(f->work, middle, n, middle, end),
                        sg_submatrix(f->work, middle, n, first, middle), upper);
    factor_columns(f, middle, end);
}

static sg_array *new_pivots(const sg_array *a) {
    return sg_array_of_shape(SG_I32, &(sg_shape){2, {sg_batch_of(a), sg_rows_of(a)}});
}

static lu factorise(const sg_job *job, sg_array *a, sg_array *b) {
    int64_t batch = sg_batch_of(a), n = sg_rows_of(a), more = b ? sg_columns_of(b) : 0;
    sg_dtype dtype = sg_dtype_of_array(a);
    lu f = {job, sg_new_stack(dtype, batch, n, n + more), new_pivots(a),
            sg_array_of(dtype, batch * n * PANEL)};
    sg_assign(sg_part(f.work, 2, 0, n), a);
    if (b)
        sg_assign(sg_part(f.work, 2, n, more), b);
    factor_columns(&f, 0, n);
    return f;
}

static sg_array *solve_small(const sg_job *job, sg_array *a, sg_array *b, sg_array **singular) {
    sg_array *x = sg_array_of_shape(sg_dtype_of_array(b), &b->shape);
    *singular = sg_array_of(SG_I32, sg_batch_of(a));
    sg_launch_factor_kernel(
        job, "solve_small", SG_CONSTANTS({"SIZE", sg_rows_of(a)}, {"WIDE", sg_columns_of(b) > 1}),
        sg_batch_of(a), SG_ARRAYS(sg_in_memory(a), sg_in_memory(b), x, *singular),
        SG_NUMBERS(sg_columns_of(b)));
    return x;
}

sg_array *sg_solve_by_lu(const sg_job *job, sg_array *a, sg_array *b, sg_array **singular) {
    int64_t n = sg_rows_of(a);
    if (n <= LARGEST_SMALL)
        return solve_small(job, a, b, singular);
    sg_array *work = factorise(job, a, b).work;
    sg_array *factors = sg_part(work, 2, 0, n), *x = sg_part(work, 2, n, sg_columns_of(b));
    sg_solve_triangle(job, factors, SG_UNIT_LOWER, x);
    sg_solve_triangle(job, factors, SG_UPPER, x);
    *singular =
        sg_evaluate(sg_any(SG_DO2(EQUAL, sg_diagonal(factors, 0, 1, 2), 0), SG_AXIS(1), false));
    return sg_array_copy(x);
}

sg_array *sg_signed_pivots(const sg_job *job, sg_array *a) {
    int64_t n = sg_rows_of(a);
    sg_array *diagonal, *pivots;
    if (n <= LARGEST_SMALL) {
        pivots = new_pivots(a);
        diagonal = sg_array_of_shape(sg_dtype_of_array(a), &pivots->shape);
        sg_launch_factor_kernel(job, "small_diagonal", SG_CONSTANTS({"SIZE", n}), sg_batch_of(a),
                                SG_ARRAYS(sg_in_memory(a), diagonal, pivots), (sg_numbers){0});
    } else {
        lu f = factorise(job, a, NULL);
        pivots = f.pivots;
        diagonal = sg_diagonal(f.work, 0, 1, 2);
    }
    sg_array *stays =
        SG_DO2(EQUAL, pivots, SG_DO2(REMAINDER, sg_astype(sg_positions(n), SG_I32), PANEL));
    return sg_evaluate(SG_WHERE(stays, diagonal, SG_DO1(NEGATIVE, diagonal)));
}

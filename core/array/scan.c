// Running sums, and the filter that is built on them.
#include "array/algorithms.h"
#include "array/fusion.h"
#include "array/read.h"

// As in shaders/scan.seen.
enum { SUBGROUP = 32, TILE = 1024 };

static uint64_t tiles_in(const sg_array *array) {
    return sg_divide_up((uint64_t)array->size, TILE);
}

static void run_on_tiles(sg_fusion *fusion, sg_template template, const char *op,
                         sg_setting_id floor, sg_array *out, sg_array *ends,
                         const sg_array *source) {
    sg_request *request = sg_fused_request(fusion, template, op, floor);
    sg_add_array(request, out);
    if (ends)
        sg_add_array(request, ends);
    sg_add_argument(request, (sg_bits)source->size);
    sg_run_fused(fusion, request, tiles_in(source) * SUBGROUP);
}

static sg_array *running_sum(sg_array *array, sg_dtype dtype, const char *op, sg_setting_id floor);

// For each tile, the sum of everything up to its end.
static sg_array *tile_ends(sg_array *array, sg_dtype dtype, const char *op, sg_setting_id floor) {
    sg_array *totals = sg_array_of(dtype, (int64_t)tiles_in(array));
    sg_fusion *fusion = sg_fusion_new(&array->shape);
    sg_fuse(fusion, "element", array);
    run_on_tiles(fusion, (sg_template){"shaders/scan.seen", "tile_totals", dtype, SG_DO_ADD}, op,
                 floor, totals, NULL, array);
    return totals->size == 1 ? totals : running_sum(totals, dtype, op, floor);
}

static sg_array *running_sum(sg_array *array, sg_dtype dtype, const char *op, sg_setting_id floor) {
    sg_array *sums = sg_array_of(dtype, array->size);
    sg_array *ends =
        tiles_in(array) > 1 ? tile_ends(array, dtype, op, floor) : sg_array_of(dtype, 0);
    sg_fusion *fusion = sg_fusion_new(&array->shape);
    sg_fuse(fusion, "element", array);
    run_on_tiles(fusion, (sg_template){"shaders/scan.seen", "running_sum", dtype, SG_DO_ADD}, op,
                 floor, sums, ends, array);
    return sums;
}

sg_array *sg_running_sum(sg_array *array, sg_dtype dtype, const char *op) {
    return running_sum(array, dtype, op, SG_SETTING_MIN_LEN_REDUCE);
}

sg_array *sg_filter(sg_array *array, sg_array *keep) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "filter"));
    if (!sg_same_shape(&array->shape, &keep->shape))
        sg_raise(SG_VALUE_ERROR, "filter: the shapes %s and %s do not match",
                 sg_shape_text(&array->shape), sg_shape_text(&keep->shape));
    if (!array->size)
        return sg_array_of(dtype, 0);
    keep = sg_astype(keep, SG_BOOL);
    bool is_long = array->size > INT32_MAX;
    sg_array *ends =
        tile_ends(keep, is_long ? SG_I64 : SG_I32, "filter", SG_SETTING_MIN_LEN_FILTER);
    sg_array *kept =
        sg_array_of(dtype, sg_item(ends, &(sg_value){.kind = SG_INTEGER, .integer = -1}).integer);
    if (!kept->size)
        return kept;
    sg_fusion *fusion = sg_fusion_new(&array->shape);
    sg_fuse(fusion, "element", array);
    sg_fuse(fusion, "keep", keep);
    run_on_tiles(fusion,
                 (sg_template){"shaders/scan.seen", is_long ? "compact_long" : "compact", dtype, 0},
                 "filter", SG_SETTING_MIN_LEN_FILTER, kept, ends, array);
    return kept;
}

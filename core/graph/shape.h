// Shapes, and strided copies on the host.
#pragma once

#include "support/value.h"

typedef struct {
    int ndim;
    int64_t axes[SG_MAX_AXES];
} sg_shape;

static inline int64_t sg_shape_size(const sg_shape *shape) {
    int64_t size = 1;
    for (int axis = 0; axis < shape->ndim; axis++)
        size *= shape->axes[axis];
    return size;
}

static inline bool sg_same_shape(const sg_shape *a, const sg_shape *b) {
    if (a->ndim != b->ndim)
        return false;
    for (int axis = 0; axis < a->ndim; axis++)
        if (a->axes[axis] != b->axes[axis])
            return false;
    return true;
}

const char *sg_shape_text(const sg_shape *shape); // "(2, 3)"

void sg_check_size(const sg_shape *shape, uint32_t item_size); // raises if no array can be so large
sg_shape sg_broadcast(const sg_shape *a, const sg_shape *b, const char *op);

// In bytes, for C order.
static inline void sg_packed_strides(const sg_shape *shape, int64_t item_size, int64_t *strides) {
    for (int axis = shape->ndim; axis-- > 0; item_size *= shape->axes[axis])
        strides[axis] = item_size;
}

static inline bool sg_is_packed(const sg_shape *shape, int64_t item_size, const int64_t *strides) {
    for (int axis = shape->ndim; axis-- > 0; item_size *= shape->axes[axis])
        if (shape->axes[axis] != 1 && strides[axis] != item_size)
            return sg_shape_size(shape) == 0;
    return true;
}

// The bytes that a strided array touches, relative to its first element.
typedef struct {
    int64_t low, high;
} sg_reach;

sg_reach sg_reach_of(const sg_shape *shape, int64_t item_size, const int64_t *strides);

typedef struct {
    char *data;
    const int64_t *strides;
} sg_strided;

void sg_copy_strided(sg_strided to, sg_strided from, const sg_shape *shape, size_t item_size,
                     bool swaps_bytes);

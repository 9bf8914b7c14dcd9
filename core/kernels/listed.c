#include "kernels/listed.h"

#include "ir/host_values.h"

#include <string.h>

bool sg_is_listed(const sg_argument *argument) {
    const sg_parameter *parameter = argument->parameter;
    return argument->given->kind == SG_SEQUENCE && !parameter->is_written &&
           !sg_is_value_type(parameter->type);
}

typedef struct {
    sg_array *array;
    char *next;
    sg_bits *leaves;
    const char *what;
} filling;

static void fill(filling *f, const sg_value *value, int axis) {
    const sg_type *element = f->array->element;
    if (axis == f->array->shape.ndim) {
        sg_expect_leaves(value, element, (sg_widths){0}, f->leaves, f->what);
        for (uint32_t i = 0; i < element->leaves; i++) {
            sg_leaf leaf = sg_leaf_at(element, i);
            memcpy(f->next + leaf.offset, &f->leaves[i], sg_size_of(leaf.dtype));
        }
        f->next += element->size;
        return;
    }
    if (value->kind != SG_SEQUENCE || (int64_t)value->count != f->array->shape.axes[axis])
        sg_raise(SG_VALUE_ERROR, "%s is ragged", f->what);
    for (size_t i = 0; i < value->count; i++)
        fill(f, &value->items[i], axis + 1);
}

sg_array *sg_array_of_list(const sg_arguments *all, const sg_argument *argument, const char *what) {
    sg_shape shape = {0};
    for (const sg_value *at = argument->given; at->kind == SG_SEQUENCE && shape.ndim < SG_MAX_AXES;
         at = at->items)
        if (!(shape.axes[shape.ndim++] = (int64_t)at->count))
            break;
    const sg_type *element = sg_innermost_type(argument->parameter->type);
    sg_widths widths = all->variant.widths;
    if (element->is_unsized)
        element = sg_scalar_type(sg_is_float(element->dtype) ? widths.float_type : widths.int_type);
    sg_array *array = sg_array_new(element, element->dtype ? NULL : all->kernel->module, &shape);
    filling f = {array, sg_storage_on_host(array->storage, true),
                 SG_SCRATCH(sg_bits, element->leaves), what};
    memset(f.next, 0, array->storage->size);
    fill(&f, argument->given, 0);
    return array;
}

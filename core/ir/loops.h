// The scalar operations (scalar.h) on a few packed values at a time. Any thread.
#pragma once

#include "ir/ir.h"

// `out` may be the same memory as either operand. An operation of one operand ignores `b`.
typedef void sg_row_loop(void *out, const void *a, const void *b, size_t count);

// NULL unless the operation has at most two operands, and works on this type.
sg_row_loop *sg_loop_for(sg_op op, sg_dtype operand_type);
sg_row_loop *sg_cast_loop_for(sg_dtype from, sg_dtype to);
void sg_repeat_item(void *out, const void *value, uint32_t size, size_t count);

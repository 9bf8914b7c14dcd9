// Operations in a body, on elements that the kernel language may lack. A half is held as its 16
// bits, and is widened for arithmetic. A complex number is a pair of lets, which core/ops takes
// apart for arithmetic.
#include "graph/body.h"

static sg_dtype type_of(const sg_body *body, sg_let_id let) {
    return sg_let_at(body, let)->dtype;
}

static sg_let_id part_of(const sg_body *body, sg_let_id pair, int part) {
    return sg_let_at(body, pair)->operands[part];
}

sg_let_id sg_add_pair(sg_body *body, sg_let_id real, sg_let_id imaginary) {
    return sg_add_let(body, (sg_let){.kind = SG_LET_PAIR,
                                     .dtype = (uint8_t)sg_complex_for(type_of(body, real)),
                                     .operands = {real, imaginary}});
}

sg_let_id sg_add_choice(sg_body *body, sg_let_id condition, sg_let_id if_true, sg_let_id if_false) {
    sg_dtype dtype = type_of(body, if_true);
    if (!sg_is_complex(dtype))
        return sg_add_typed_helper(body, dtype, SG_HELP_CHOICE, condition, if_true, if_false);
    sg_let_id parts[2];
    for (int i = 0; i < 2; i++)
        parts[i] =
            sg_add_choice(body, condition, part_of(body, if_true, i), part_of(body, if_false, i));
    return sg_add_pair(body, parts[0], parts[1]);
}

static sg_let_id plain_operation(sg_body *body, sg_operation operation, sg_dtype operand_type,
                                 sg_dtype dtype, const sg_let_id operands[3]) {
    if (operation == SG_DO_CONVERT && type_of(body, operands[0]) == dtype)
        return operands[0];
    body->computes = true;
    return sg_add_let(body, (sg_let){.kind = SG_LET_OPERATION,
                                     .dtype = (uint8_t)dtype,
                                     .operation = (uint8_t)operation,
                                     .operand_type = (uint8_t)operand_type,
                                     .operands = {operands[0], operands[1], operands[2]}});
}

static sg_let_id converted(sg_body *body, sg_let_id value, sg_dtype to);

// Between two operations a float16 need only be rounded, which is half the work of packing it.
static sg_let_id widened(sg_body *body, sg_let_id half) {
    sg_let let = *sg_let_at(body, half);
    if (let.kind == SG_LET_HELPER && let.operation == SG_HELP_TO_FLOAT16)
        return sg_add_typed_helper(body, SG_F32, SG_HELP_AS_IF_FLOAT16, let.operands[0], 0, 0);
    sg_helper helper = let.dtype == SG_F16 ? SG_HELP_FROM_FLOAT16 : SG_HELP_FROM_BFLOAT16;
    return sg_add_typed_helper(body, SG_F32, helper, half, 0, 0);
}

// A double that is rounded to odd on its way is still rounded as if only once.
static sg_let_id narrowed(sg_body *body, sg_let_id value, sg_dtype half) {
    sg_let_id single = type_of(body, value) == SG_F64
                           ? sg_add_typed_helper(body, SG_F32, SG_HELP_TO_ODD, value, 0, 0)
                           : converted(body, value, SG_F32);
    sg_helper helper = half == SG_F16 ? SG_HELP_TO_FLOAT16 : SG_HELP_TO_BFLOAT16;
    return sg_add_typed_helper(body, half, helper, single, 0, 0);
}

static sg_let_id from_pair(sg_body *body, sg_let_id pair, sg_dtype to) {
    sg_let_id real = converted(body, part_of(body, pair, 0), sg_part_type(to));
    if (to != SG_BOOL && !sg_is_complex(to))
        return real;
    sg_let_id imaginary = converted(body, part_of(body, pair, 1), sg_part_type(to));
    return to == SG_BOOL ? plain_operation(body, SG_DO_OR, to, to, (sg_let_id[3]){real, imaginary})
                         : sg_add_pair(body, real, imaginary);
}

static sg_let_id converted(sg_body *body, sg_let_id value, sg_dtype to) {
    sg_dtype from = type_of(body, value);
    if (from == to)
        return value;
    if (sg_is_complex(from))
        return from_pair(body, value, to);
    if (sg_is_complex(to)) {
        sg_let_id real = converted(body, value, sg_part_type(to));
        return sg_add_pair(body, real, converted(body, sg_add_literal(body, 0), sg_part_type(to)));
    }
    if (sg_is_half(from))
        return converted(body, widened(body, value), to);
    if (sg_is_half(to))
        return narrowed(body, value, to);
    return plain_operation(body, SG_DO_CONVERT, to, to, (sg_let_id[3]){value});
}

// A printed operation casts its own operands, if they are scalars of the IR.
sg_let_id sg_add_operation(sg_body *body, sg_operation operation, sg_dtype operand_type,
                           sg_dtype dtype, const sg_let_id operands[3]) {
    sg_let_id ready[3] = {0};
    for (int i = 0; i < 3 && operands[i]; i++) {
        sg_dtype wanted = operation == SG_DO_WHERE && !i ? SG_BOOL : operand_type;
        bool is_plain =
            sg_is_ir_scalar(type_of(body, operands[i])) && sg_is_ir_scalar(operand_type);
        ready[i] = is_plain ? operands[i] : converted(body, operands[i], wanted);
    }
    switch (operation) {
    case SG_DO_CONVERT: return converted(body, ready[0], dtype);
    case SG_DO_COMPLEX: return sg_add_pair(body, ready[0], ready[1]);
    case SG_DO_REAL: return part_of(body, ready[0], 0);
    case SG_DO_IMAGINARY: return part_of(body, ready[0], 1);
    default: break;
    }
    if (operation == SG_DO_WHERE && !sg_is_ir_scalar(dtype))
        return sg_add_choice(body, ready[0], ready[1], ready[2]);
    sg_let_id result =
        plain_operation(body, operation, operand_type, sg_computed_type(dtype), ready);
    return converted(body, result, dtype);
}

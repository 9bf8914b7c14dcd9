// Float arithmetic: the device's own where the device test found it exact, and else a correction
// from floats.glsl.
#include "emit/glsl_writer.h"
#include "ir/fold.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;    // NULL if none is needed
    bool has_usual_form; // or else it is all done in integers
} correction;

bool sg_glsl_flushes(const sg_glsl_writer *w, sg_op op, sg_dtype dtype) {
    return sg_is_float(dtype) && !w->ir->is_fast && sg_target_flushes(w->target, op, dtype);
}

static bool has(const sg_glsl_writer *w, sg_dtype dtype, uint32_t narrow, uint32_t wide) {
    return w->target->features & (dtype == SG_F32 ? narrow : wide);
}

static bool fuses(const sg_glsl_writer *w, sg_dtype dtype) {
    return has(w, dtype, SG_HAS_FMA, SG_HAS_FLOAT64_FMA);
}

static bool has_exact_division(const sg_glsl_writer *w, sg_dtype dtype) {
    return has(w, dtype, SG_HAS_DIVISION, SG_HAS_FLOAT64_DIVISION);
}

static bool can_fuse_in_doubles(const sg_glsl_writer *w, sg_dtype dtype) {
    uint32_t needed = SG_HAS_FLOAT64 | SG_HAS_INT64;
    return dtype == SG_F32 && (w->target->features & needed) == needed;
}

static correction if_flushed(const sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *name) {
    return (correction){sg_glsl_flushes(w, op, dtype) ? name : NULL, true};
}

// `dtype` is that of the operands. A cast is to the other type of float.
static correction correction_of(const sg_glsl_writer *w, sg_op op, sg_dtype dtype) {
    if (w->ir->is_fast || !sg_is_float(dtype))
        return (correction){0};
    // A device's exact division has a branch, which would keep a loop's rounds from overlapping.
    bool avoids_branch = w->rounds_loop && dtype == SG_F32 && fuses(w, dtype);
    switch (op) {
    case SG_OP_ADD:
    case SG_OP_SUB: return if_flushed(w, SG_OP_ADD, dtype, "add");
    case SG_OP_MUL: return if_flushed(w, op, dtype, "multiply");
    case SG_OP_CAST: return if_flushed(w, op, dtype, dtype == SG_F32 ? "widen" : "narrow");
    case SG_OP_DIV:
        return (correction){has_exact_division(w, dtype) && !avoids_branch ? NULL : "divide",
                            fuses(w, dtype)};
    case SG_OP_SQRT:
        return (correction){has(w, dtype, 0, SG_HAS_FLOAT64_SQRT) ? NULL : "root", fuses(w, dtype)};
    case SG_OP_FMA:
        return fuses(w, dtype) || can_fuse_in_doubles(w, dtype) ? if_flushed(w, op, dtype, "fma")
                                                                : (correction){"fma", false};
    default: return (correction){0};
    }
}

// Writing a correction

static const char *listed(const char *a, const char *b, const char *c) {
    return sg_format("%s%s%s%s%s", a, b ? ", " : "", b ? b : "", c ? ", " : "", c ? c : "");
}

static const char *flushing_fma(sg_glsl_writer *w, sg_dtype dtype) {
    if (!fuses(w, dtype))
        sg_glsl_type(w, SG_F64);
    sg_glsl_need(w, fuses(w, dtype) ? "fma_natively" : "fma_in_doubles", dtype);
    return "sg_flushing_fma";
}

static const char *form(sg_glsl_writer *w, const char *kind, const char *name, sg_dtype dtype) {
    if (w->target->has_loose_division)
        sg_glsl_need(w, "loosened", dtype);
    sg_glsl_need(w, sg_format("%s_%s", kind, name), dtype);
    return sg_format("sg_%s_%s", kind, name);
}

static const char *corrected_body(sg_glsl_writer *w, correction how, sg_dtype dtype,
                                  const char *result, const char *operands) {
    bool can_scale = strcmp(how.name, "multiply") == 0 && fuses(w, dtype);
    const char *exact =
        sg_format("%s(%s)", form(w, can_scale ? "scaled" : "exact", how.name, dtype), operands);
    if (!how.has_usual_form)
        return sg_format("return %s;", exact);
    if (strcmp(how.name, "fma") == 0) {
        sg_glsl_need(w, "flushed_fma", dtype);
        exact = sg_format("sg_fma_was_right(a, b, c, usual) ? usual : %s", exact);
    }
    return sg_format("bool is_rare = false;\n    %s usual = %s(%s, is_rare);\n"
                     "    return is_rare ? %s : usual;",
                     result, form(w, "usual", how.name, dtype), operands, exact);
}

// Defines sg_<name>, which is always right.
static void need_corrected(sg_glsl_writer *w, correction how, sg_op op, sg_dtype dtype) {
    const char *type = sg_glsl_type(w, dtype);
    if (!how.name || !sg_is_first_need(&w->helpers, sg_format("corrected %s %s", how.name, type)))
        return;
    bool has_b = op != SG_OP_SQRT && op != SG_OP_CAST, has_c = op == SG_OP_FMA;
    const char *result = op != SG_OP_CAST ? type : dtype == SG_F32 ? "double" : "float";
    const char *operands = listed("a", has_b ? "b" : NULL, has_c ? "c" : NULL);
    const char *body = corrected_body(w, how, dtype, result, operands);
    sg_text_add(&w->helpers.text, "%s sg_%s(%s) {\n    %s\n}\n", result, how.name,
                listed(sg_format("%s a", type), has_b ? sg_format("%s b", type) : NULL,
                       has_c ? sg_format("%s c", type) : NULL),
                body);
}

static const char *corrected(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *operands) {
    correction how = correction_of(w, op, dtype);
    if (op == SG_OP_FMA && how.has_usual_form)
        flushing_fma(w, dtype);
    if (!w->can_start_again || !how.has_usual_form) {
        need_corrected(w, how, op, dtype);
        return sg_format("sg_%s(%s)", how.name, operands);
    }
    const char *name = op == SG_OP_SQRT && !w->rounds_loop ? "root_of_any" : how.name;
    return sg_format("%s(%s, is_rare)", form(w, "usual", name, dtype), operands);
}

void sg_glsl_need_division(sg_glsl_writer *w) {
    if (has_exact_division(w, SG_F32))
        sg_glsl_need(w, "divide_natively", SG_F32);
    else
        need_corrected(w, correction_of(w, SG_OP_DIV, SG_F32), SG_OP_DIV, SG_F32);
}

// The device's own operations

static const char *on_bits(sg_glsl_writer *w, const char *function, sg_dtype dtype, const char *a) {
    return sg_glsl_call(w, "float_bits", dtype, function, a, NULL);
}

static const char *whole(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a) {
    if (sg_glsl_flushes(w, op, dtype))
        a = on_bits(w, "sg_unflushed", dtype, a);
    if (op == SG_OP_FLOOR || op == SG_OP_CEIL)
        return sg_format("%s(%s)", op == SG_OP_FLOOR ? "floor" : "ceil", a);
    if (dtype == SG_F64)
        return sg_glsl_call(w, "round64", dtype, op == SG_OP_TRUNC ? "sg_trunc" : "sg_round_even",
                            a, NULL);
    return sg_format("%s(%s)", op == SG_OP_TRUNC ? "trunc" : "roundEven", a);
}

// Mesa 26 leaves out the rounding if it sees the result being widened again.
static const char *narrowed(sg_glsl_writer *w, const char *a) {
    if (!w->target->misfolds_zeros || w->ir->is_fast)
        return sg_format("float(%s)", a);
    return sg_format("uintBitsToFloat(%s)",
                     sg_glsl_hidden(w, SG_U32, sg_format("floatBitsToUint(float(%s))", a)));
}

// Gives NULL for an operation that stays as the device has it.
static const char *loosened_for_tests(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                                      const char *b, const char *c) {
    if (op == SG_OP_FMA && dtype == SG_F32 && w->target->has_loose_fma && fuses(w, dtype))
        return sg_format("%s * %s + %s", a, b, c);
    if (!w->target->has_loose_division || (op != SG_OP_DIV && op != SG_OP_SQRT))
        return NULL;
    sg_glsl_need(w, "loosened", dtype);
    return op == SG_OP_DIV ? sg_format("%s * sg_loosened(1.0 / %s)", a, b)
                           : sg_format("sg_loosened(sqrt(%s))", a);
}

static const char *uncorrected(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                               const char *b, const char *c) {
    bool flushes = sg_glsl_flushes(w, op, dtype);
    const char *loose = loosened_for_tests(w, op, dtype, a, b, c);
    if (loose)
        return loose;
    switch (op) {
    case SG_OP_CAST: return dtype == SG_F32 ? sg_format("double(%s)", a) : narrowed(w, a);
    case SG_OP_SQRT: return sg_format("sqrt(%s)", a);
    case SG_OP_FMA:
        return sg_format("%s(%s, %s, %s)",
                         w->ir->is_fast || fuses(w, dtype) ? "fma" : flushing_fma(w, dtype), a, b,
                         c);
    case SG_OP_MIN:
    case SG_OP_MAX:
        if (w->ir->is_fast)
            return sg_format("%s(%s, %s)", op == SG_OP_MIN ? "min" : "max", a, b);
        return sg_glsl_call(w, "extremes", dtype, op == SG_OP_MIN ? "sg_min" : "sg_max", a, b);
    case SG_OP_NEG: return flushes ? on_bits(w, "sg_negated", dtype, a) : sg_format("-%s", a);
    case SG_OP_ABS: return flushes ? on_bits(w, "sg_abs", dtype, a) : sg_format("abs(%s)", a);
    case SG_OP_FLOOR:
    case SG_OP_CEIL:
    case SG_OP_TRUNC:
    case SG_OP_ROUND_EVEN: return whole(w, op, dtype, a);
    default: return sg_glsl_infix(op, a, b);
    }
}

const char *sg_glsl_float_arithmetic(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                                     const char *b, const char *c) {
    if (!correction_of(w, op, dtype).name)
        return uncorrected(w, op, dtype, a, b, c);
    if (op == SG_OP_SUB)
        b = on_bits(w, "sg_negated", dtype, b);
    return corrected(w, op, dtype, listed(a, b, c));
}

// Instructions

static bool dwarfs_subnormals(const sg_ir *ir, sg_ref value) {
    const sg_instruction *i = &ir->code.items[value];
    return i->op == SG_OP_CONST && fabs(sg_number_from_bits(i->type, i->bits).real) >= 0x1p-100;
}

// Whether the device's own operation is right here, although it is not everywhere.
static bool is_known_safe(const sg_glsl_writer *w, const sg_instruction *i) {
    switch (i->op) {
    case SG_OP_ADD:
    case SG_OP_SUB:
        return dwarfs_subnormals(w->ir, i->operands[0]) || dwarfs_subnormals(w->ir, i->operands[1]);
    case SG_OP_DIV:
        return has_exact_division(w, i->type) && sg_glsl_is_power_of_two(w->ir, i->operands[1]);
    case SG_OP_FMA:
        return i->mode == SG_FMA_COARSE && correction_of(w, i->op, i->type).has_usual_form;
    default: return false;
    }
}

// As in `sqrt(x + epsilon)`, where a zero may as well count as rare.
static bool is_offset(const sg_ir *ir, sg_ref value) {
    const sg_instruction *i = &ir->code.items[value];
    sg_op added = ir->code.items[i->operands[1]].op;
    return i->op == SG_OP_ADD && (added == SG_OP_CONST || added == SG_OP_ARGUMENT);
}

bool sg_glsl_is_float_arithmetic(const sg_ir *ir, const sg_instruction *i) {
    sg_dtype from = sg_type_of(ir, i->operands[0]);
    return sg_is_float(from) && sg_is_float(i->type) &&
           (sg_op_class_of(i->op) == SG_CLASS_ARITHMETIC ||
            (i->op == SG_OP_CAST && from != i->type));
}

bool sg_glsl_may_be_rare(const sg_glsl_writer *w, const sg_instruction *i) {
    if (!sg_glsl_is_float_arithmetic(w->ir, i) || is_known_safe(w, i))
        return false;
    correction how = correction_of(w, i->op, sg_type_of(w->ir, i->operands[0]));
    return how.name && how.has_usual_form;
}

const char *sg_glsl_float_expression(sg_glsl_writer *w, const sg_instruction *i) {
    const char *a = sg_glsl_value(w, i->operands[0]), *b = sg_glsl_value(w, i->operands[1]),
               *c = sg_glsl_value(w, i->operands[2]);
    sg_dtype dtype = sg_type_of(w->ir, i->operands[0]);
    const char *inverse = i->op == SG_OP_DIV ? sg_glsl_inverse_of(w, i->operands[1]) : NULL;
    if (inverse)
        return sg_format("sg_divide(%s, %s, %s)", a, b, inverse);
    if (i->op == SG_OP_SQRT && w->rounds_loop && sg_glsl_may_be_rare(w, i) &&
        is_offset(w->ir, i->operands[0]))
        return sg_format("%s(%s, is_rare)", form(w, "usual", "root_of_positive", dtype), a);
    return is_known_safe(w, i) ? uncorrected(w, i->op, dtype, a, b, c)
                               : sg_glsl_float_arithmetic(w, i->op, dtype, a, b, c);
}

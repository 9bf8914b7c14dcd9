// Types, constants and arithmetic.
#include "emit/exits.h"
#include "emit/wgsl_writer.h"

#include <inttypes.h>
#include <string.h>

void sg_wgsl_line(sg_wgsl_writer *w, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_line(&w->body, SG_MIN_OF(w->indent, 8), format, arguments);
    va_end(arguments);
}

const char *sg_wgsl_type(sg_dtype dtype) {
    switch (dtype) {
    case SG_BOOL: return "bool";
    case SG_F32: return "f32";
    case SG_I32: return "i32";
    default: return "u32"; // Other types are refused, or are kept as words.
    }
}

const char *sg_wgsl_call(sg_wgsl_writer *w, const char *helper, const char *arguments) {
    sg_need_section(&w->helpers, helper, SG_VOID);
    return sg_format("sg_%s(%s)", helper, arguments);
}

// WGSL has no overloads, so such a helper has its type in its name.
static const char *call_typed(sg_wgsl_writer *w, const char *helper, sg_dtype dtype,
                              const char *arguments) {
    return sg_wgsl_call(w, sg_format("%s_%s", helper, sg_wgsl_type(dtype)), arguments);
}

const char *sg_wgsl_constant(sg_wgsl_writer *w, sg_dtype dtype, sg_bits bits) {
    switch (dtype) {
    case SG_BOOL: return bits ? "true" : "false";
    case SG_F32: return sg_wgsl_call(w, "float", sg_format("0x%08" PRIx64 "u", bits));
    case SG_I32: return sg_format((int32_t)bits < 0 ? "i32(%d)" : "%di", (int32_t)bits);
    default: return sg_format("%" PRIu64 "u", bits);
    }
}

const char *sg_wgsl_value(sg_wgsl_writer *w, sg_ref value) {
    const sg_instruction *i = &w->ir->code.items[value];
    if (!value)
        return NULL;
    return i->op == SG_OP_CONST ? sg_wgsl_constant(w, i->type, i->bits) : sg_format("v%u", value);
}

const char *sg_wgsl_bitcast(sg_dtype from, sg_dtype to, const char *a) {
    if (strcmp(sg_wgsl_type(from), sg_wgsl_type(to)) == 0)
        return a;
    return sg_format(from == SG_BOOL || to == SG_BOOL ? "%s(%s)" : "bitcast<%s>(%s)",
                     sg_wgsl_type(to), a);
}

// Arithmetic

// How each operation is spelled by WGSL, and the helper for where that is not our rule.
static const struct {
    const char *symbol, *function, *helper;
} forms[SG_OP_COUNT] = {
    [SG_OP_ADD] = {"+", NULL, "add"},
    [SG_OP_SUB] = {"-", NULL, "sub"},
    [SG_OP_MUL] = {"*", NULL, "mul"},
    [SG_OP_MUL_HIGH] = {NULL, NULL, "mul_high"},
    [SG_OP_DIV] = {"/", NULL, "div"},
    [SG_OP_REM] = {NULL, NULL, "rem"},
    [SG_OP_NEG] = {NULL, "-", "neg"},
    [SG_OP_ABS] = {NULL, "abs", "abs"},
    [SG_OP_MIN] = {NULL, "min", "min"},
    [SG_OP_MAX] = {NULL, "max", "max"},
    [SG_OP_SQRT] = {NULL, "sqrt", "sqrt"},
    [SG_OP_FMA] = {NULL, "fma", "fma"},
    [SG_OP_FLOOR] = {NULL, "floor", "floor"},
    [SG_OP_CEIL] = {NULL, "ceil", "ceil"},
    [SG_OP_TRUNC] = {NULL, "trunc", "trunc"},
    [SG_OP_ROUND_EVEN] = {NULL, "round", "round"},
    [SG_OP_AND] = {"&", NULL, NULL},
    [SG_OP_OR] = {"|", NULL, NULL},
    [SG_OP_XOR] = {"^", NULL, NULL},
    [SG_OP_NOT] = {NULL, "~", NULL},
    [SG_OP_SHL] = {NULL, NULL, "shl"},
    [SG_OP_SHR] = {NULL, NULL, "shr"},
    [SG_OP_COUNT_BITS] = {NULL, "countOneBits", NULL},
    [SG_OP_LEADING_ZEROS] = {NULL, NULL, "leading_zeros"},
    [SG_OP_EQ] = {"==", NULL, "eq"},
    [SG_OP_NE] = {"!=", NULL, "ne"},
    [SG_OP_LT] = {"<", NULL, "lt"},
    [SG_OP_LE] = {"<=", NULL, "le"},
};

static const char *boolean_arithmetic(sg_op op, const char *a, const char *b) {
    if (op == SG_OP_NOT)
        return sg_format("!%s", a);
    if (op == SG_OP_AND || op == SG_OP_OR)
        return sg_format("%s %s %s", a, forms[op].symbol, b);
    return sg_format("u32(%s) %s u32(%s)", a, forms[op == SG_OP_XOR ? SG_OP_NE : op].symbol, b);
}

static bool needs_helper(const sg_wgsl_writer *w, sg_op op, sg_dtype dtype) {
    if (dtype == SG_F32)
        return !w->ir->is_fast;
    return op == SG_OP_DIV || op == SG_OP_NEG || (!forms[op].symbol && !forms[op].function);
}

const char *sg_wgsl_arithmetic(sg_wgsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                               const char *b, const char *c) {
    if (dtype == SG_BOOL)
        return boolean_arithmetic(op, a, b);
    const char *all = b ? sg_format("%s, %s", a, b) : a;
    if (c)
        all = sg_format("%s, %s", all, c);
    if (needs_helper(w, op, dtype))
        return call_typed(w, forms[op].helper, dtype, all);
    if (forms[op].symbol)
        return sg_format("%s %s %s", a, forms[op].symbol, b);
    // NVIDIA drops negations where it joins two of these.
    if (dtype != SG_F32 && (op == SG_OP_MIN || op == SG_OP_MAX))
        return sg_format("%s(%s) | %s(sg_zero())", forms[op].function, all, sg_wgsl_type(dtype));
    return sg_format("%s(%s)", forms[op].function, all);
}

static const char *cast(sg_wgsl_writer *w, sg_dtype from, sg_dtype to, const char *a) {
    if (from == SG_F32)
        return call_typed(w, "f32_to", to, a);
    if (to != SG_F32)
        return sg_format("%s(%s)", sg_wgsl_type(to), a);
    return from == SG_I32 ? sg_wgsl_call(w, "i32_to_f32", a)
                          : sg_wgsl_call(w, "u32_to_f32", sg_wgsl_bitcast(from, SG_U32, a));
}

static const char *operand_of(sg_wgsl_writer *w, const sg_instruction *i, int operand) {
    const char *value = sg_wgsl_value(w, i->operands[operand]);
    if (!sg_tests_stepped_counter(w->ir, i, operand))
        return value;
    return sg_format("(%s | %s(sg_zero()))", value,
                     sg_wgsl_type(sg_type_of(w->ir, i->operands[operand])));
}

const char *sg_wgsl_expression(sg_wgsl_writer *w, const sg_instruction *i) {
    const char *a = operand_of(w, i, 0), *b = operand_of(w, i, 1),
               *c = sg_wgsl_value(w, i->operands[2]);
    sg_dtype from = sg_type_of(w->ir, i->operands[0]);
    switch (i->op) {
    case SG_OP_SELECT: return sg_format("select(%s, %s, %s)", c, b, a);
    case SG_OP_CAST: return cast(w, from, i->type, a);
    case SG_OP_BITCAST:
        return i->type == SG_F32 ? sg_wgsl_call(w, "float", sg_wgsl_bitcast(from, SG_U32, a))
                                 : sg_wgsl_bitcast(from, i->type, a);
    case SG_OP_APPROXIMATE: {
        const char *name = sg_approximation_names[i->mode];
        return sg_format("%s(%s)", strcmp(name, "inversesqrt") == 0 ? "inverseSqrt" : name, a);
    }
    default: return sg_wgsl_arithmetic(w, i->op, from, a, b, c);
    }
}

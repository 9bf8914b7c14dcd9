// Types, constants and arithmetic.
#include "emit/exits.h"
#include "emit/glsl_writer.h"
#include "ir/fold.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void sg_glsl_line(sg_glsl_writer *w, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_line(&w->body, SG_MIN_OF(w->indent, 8), format, arguments);
    va_end(arguments);
}

void sg_glsl_declare(sg_glsl_writer *w, sg_dtype dtype, const char *name, const char *value) {
    if (w->target->hides_integers && sg_is_integer(dtype))
        value = sg_glsl_hidden(w, dtype, sg_format("(%s)", value));
    sg_glsl_line(w, "%s%s %s = %s;", sg_is_float(dtype) && !w->ir->is_fast ? "precise " : "",
                 sg_glsl_type(w, dtype), name, value);
}

const char *sg_glsl_type(sg_glsl_writer *w, sg_dtype dtype) {
    if (sg_size_of(dtype) == 8)
        w->result.features |= SG_HAS_INT64 | (dtype == SG_F64 ? SG_HAS_FLOAT64 : 0);
    switch (dtype) {
    case SG_BOOL: return "bool";
    case SG_I64: return "int64_t";
    case SG_U64: return "uint64_t";
    case SG_F32: return "float";
    case SG_F64: return "double";
    default: return sg_is_signed(dtype) ? "int" : "uint";
    }
}

static sg_dtype of_kind(char kind, sg_dtype like) {
    return sg_dtype_of(kind, SG_MAX_OF(sg_size_of(like), 4));
}

// Helpers

const char *sg_glsl_placeholder(void *writer, char letter, sg_dtype dtype) {
    sg_glsl_writer *w = writer;
    bool is_wide = sg_size_of(dtype) == 8;
    switch (letter) {
    case 'T': return sg_glsl_type(w, dtype);
    case 'U': return sg_glsl_type(w, of_kind('u', dtype));
    case 'I': return sg_glsl_type(w, of_kind('i', dtype));
    case 'J': return is_wide ? "Int64" : "Int";
    case 'W': return is_wide ? "64" : "32";
    default: SG_UNREACHABLE();
    }
}

void sg_glsl_need(sg_glsl_writer *w, const char *helper, sg_dtype dtype) {
    sg_need_section(&w->helpers, helper, dtype);
}

static const char *call(sg_glsl_writer *w, const char *helper, sg_dtype dtype, const char *function,
                        const char *a, const char *b) {
    sg_glsl_need(w, helper, dtype);
    return b ? sg_format("%s(%s, %s)", function, a, b) : sg_format("%s(%s)", function, a);
}

// Values

const char *sg_glsl_hidden(sg_glsl_writer *w, sg_dtype integer_type, const char *integer) {
    return sg_format("%s | %s(launch.zero)", integer, sg_glsl_type(w, integer_type));
}

// A driver that misfolds zeros may find one in anything, as in 1.0 - 1.0 or float(n - n), so it is
// shown no number that a float is made from.
static const char *float_source(sg_glsl_writer *w, sg_dtype integer_type, const char *integer) {
    return w->target->misfolds_zeros ? sg_glsl_hidden(w, integer_type, integer) : integer;
}

// Floats are given as bits, because glslang reads literals as doubles. Zeros tempt every optimiser.
static const char *float_constant(sg_glsl_writer *w, sg_dtype dtype, sg_bits bits) {
    bool is_wide = dtype == SG_F64, is_zero = !(bits << (is_wide ? 1 : 33));
    const char *digits = sg_format("0x%08" PRIx64 "%s", bits, is_wide ? "ul" : "u");
    sg_dtype integer = of_kind('u', dtype);
    digits = is_zero ? sg_glsl_hidden(w, integer, digits) : float_source(w, integer, digits);
    return sg_format("%s(%s)", is_wide ? "uint64BitsToDouble" : "uintBitsToFloat", digits);
}

const char *sg_glsl_constant(sg_glsl_writer *w, sg_dtype dtype, sg_bits bits) {
    sg_glsl_type(w, dtype);
    switch (dtype) {
    case SG_BOOL: return bits ? "true" : "false";
    case SG_F32:
    case SG_F64: return float_constant(w, dtype, bits);
    case SG_I64: return sg_format("int64_t(0x%" PRIx64 "ul)", bits);
    case SG_U64: return sg_format("%" PRIu64 "ul", bits);
    default: break;
    }
    int64_t number = (int64_t)sg_integer_from_bits(dtype, bits);
    if (number < 0)
        return sg_format("int(0x%" PRIx32 "u)", (uint32_t)number);
    return sg_format("%" PRId64 "%s", number, sg_is_signed(dtype) ? "" : "u");
}

const char *sg_glsl_value(sg_glsl_writer *w, sg_ref value) {
    const sg_instruction *i = &w->ir->code.items[value];
    if (!value)
        return NULL;
    if (i->op == SG_OP_CONST)
        return sg_glsl_constant(w, i->type, i->bits);
    return w->is_copied[value] ? sg_format("v%u_%u", value, w->copy) : sg_format("v%u", value);
}

// A driver can drop a mask that the next operation makes needless.
static const char *wrapped(sg_dtype dtype, const char *value) {
    uint32_t width = 8 * sg_size_of(dtype);
    if (width >= 32 || dtype == SG_BOOL)
        return value;
    return sg_is_signed(dtype) ? sg_format("bitfieldExtract(%s, 0, %u)", value, width)
                               : sg_format("((%s) & %uu)", value, (1U << width) - 1);
}

const char *sg_glsl_bitcast(sg_glsl_writer *w, sg_dtype from, sg_dtype to, const char *a) {
    if (from == to)
        return a;
    bool is_wide = sg_size_of(to) == 8;
    if (sg_is_float(to))
        return sg_format("%s(%s(%s))", is_wide ? "uint64BitsToDouble" : "uintBitsToFloat",
                         sg_glsl_type(w, of_kind('u', to)), a);
    if (sg_is_float(from))
        a = sg_format("%s(%s)", is_wide ? "doubleBitsToUint64" : "floatBitsToUint", a);
    return wrapped(to, sg_format("%s(%s)", sg_glsl_type(w, to), a));
}

// Arithmetic

static const char *const symbols[SG_OP_COUNT] = {
    [SG_OP_ADD] = "+", [SG_OP_SUB] = "-", [SG_OP_MUL] = "*", [SG_OP_DIV] = "/",
    [SG_OP_AND] = "&", [SG_OP_OR] = "|",  [SG_OP_XOR] = "^", [SG_OP_EQ] = "==",
    [SG_OP_NE] = "!=", [SG_OP_LT] = "<",  [SG_OP_LE] = "<=",
};

static const char *infix(sg_op op, const char *a, const char *b) {
    if (!symbols[op])
        SG_UNREACHABLE();
    return sg_format("%s %s %s", a, symbols[op], b);
}

static const char *boolean_arithmetic(sg_op op, const char *a, const char *b) {
    switch (op) {
    case SG_OP_NOT: return sg_format("!%s", a);
    case SG_OP_AND: return sg_format("%s && %s", a, b);
    case SG_OP_OR: return sg_format("%s || %s", a, b);
    case SG_OP_XOR: return infix(SG_OP_NE, a, b);
    default: return infix(op, sg_format("int(%s)", a), sg_format("int(%s)", b));
    }
}

static const char *shift(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                         const char *b) {
    uint32_t width = 8 * sg_size_of(dtype);
    const char *is_small =
        sg_format("%s(%s) < %uu", sg_glsl_type(w, of_kind('u', dtype)), b, width);
    if (op == SG_OP_SHR && sg_is_signed(dtype))
        return sg_format("%s >> (%s ? uint(%s) : %uu)", a, is_small, b, width - 1);
    return sg_format("%s ? %s %s (uint(%s) & %uu) : %s", is_small, a, op == SG_OP_SHL ? "<<" : ">>",
                     b, width - 1, sg_glsl_constant(w, dtype, 0));
}

static const char *count_bits(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a) {
    const char *bits = sg_glsl_bitcast(w, dtype, sg_dtype_of('u', sg_size_of(dtype)), a), *count;
    if (sg_size_of(dtype) == 8)
        count = call(w, "bits64", dtype, op == SG_OP_COUNT_BITS ? "sg_count_bits" : "sg_top_bit",
                     bits, NULL);
    else
        count = sg_format("%s(%s)", op == SG_OP_COUNT_BITS ? "bitCount" : "findMSB", bits);
    if (op == SG_OP_LEADING_ZEROS)
        count = sg_format("%u - %s", 8 * sg_size_of(dtype) - 1, count);
    return sg_format("%s(%s)", sg_glsl_type(w, dtype), count);
}

static const char *guarded(sg_glsl_writer *w, sg_dtype dtype, const char *integer) {
    return w->target->drops_negations ? sg_format("(%s)", sg_glsl_hidden(w, dtype, integer))
                                      : integer;
}

static const char *integer_arithmetic(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                                      const char *b) {
    const char *zero = guarded(w, dtype, sg_glsl_constant(w, dtype, 0));
    switch (op) {
    case SG_OP_ADD:
    case SG_OP_SUB:
    case SG_OP_MUL: return wrapped(dtype, infix(op, a, b));
    case SG_OP_DIV:
    case SG_OP_REM:
        return wrapped(dtype, call(w, sg_is_signed(dtype) ? "divide_signed" : "divide_unsigned",
                                   dtype, op == SG_OP_DIV ? "sg_div" : "sg_rem", a, b));
    case SG_OP_MUL_HIGH: return call(w, "mul_high", dtype, "sg_mul_high", a, b);
    case SG_OP_NEG: return wrapped(dtype, infix(SG_OP_SUB, zero, a));
    case SG_OP_ABS: return sg_is_signed(dtype) ? wrapped(dtype, sg_format("abs(%s)", a)) : a;
    case SG_OP_MIN: return guarded(w, dtype, sg_format("min(%s, %s)", a, b));
    case SG_OP_MAX: return guarded(w, dtype, sg_format("max(%s, %s)", a, b));
    case SG_OP_NOT: return wrapped(dtype, sg_format("~%s", a));
    case SG_OP_SHL:
    case SG_OP_SHR: return wrapped(dtype, shift(w, op, dtype, a, b));
    case SG_OP_COUNT_BITS:
    case SG_OP_LEADING_ZEROS: return count_bits(w, op, dtype, a);
    default: return infix(op, a, b);
    }
}

static const char *fused_multiply_add(sg_glsl_writer *w, sg_dtype dtype, const char *a,
                                      const char *b, const char *c) {
    if (w->ir->is_fast || (w->target->features & SG_HAS_FMA))
        return sg_format("fma(%s, %s, %s)", a, b, c);
    sg_glsl_type(w, SG_F64);
    sg_glsl_need(w, dtype == SG_F32 ? "fma32" : "fma64", dtype);
    return sg_format("sg_fma(%s, %s, %s)", a, b, c);
}

static const char *float_arithmetic(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                                    const char *b, const char *c) {
    bool corrects = dtype == SG_F32 && !w->ir->is_fast; // Doubles were tested.
    switch (op) {
    case SG_OP_DIV: return corrects ? sg_glsl_quotient(w, a, b) : infix(op, a, b);
    case SG_OP_SQRT: return corrects ? sg_glsl_root(w, a) : sg_format("sqrt(%s)", a);
    case SG_OP_FMA: return fused_multiply_add(w, dtype, a, b, c);
    case SG_OP_MIN:
    case SG_OP_MAX:
        if (w->ir->is_fast)
            return sg_format("%s(%s, %s)", op == SG_OP_MIN ? "min" : "max", a, b);
        return call(w, "extremes", dtype, op == SG_OP_MIN ? "sg_min" : "sg_max", a, b);
    case SG_OP_NEG: return sg_format("-%s", a);
    case SG_OP_ABS: return sg_format("abs(%s)", a);
    case SG_OP_FLOOR: return sg_format("floor(%s)", a);
    case SG_OP_CEIL: return sg_format("ceil(%s)", a);
    case SG_OP_TRUNC:
        return dtype == SG_F64 ? call(w, "round64", dtype, "sg_trunc", a, NULL)
                               : sg_format("trunc(%s)", a);
    case SG_OP_ROUND_EVEN:
        return dtype == SG_F64 ? call(w, "round64", dtype, "sg_round_even", a, NULL)
                               : sg_format("roundEven(%s)", a);
    default: return infix(op, a, b);
    }
}

const char *sg_glsl_arithmetic(sg_glsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                               const char *b, const char *c) {
    if (dtype == SG_BOOL)
        return boolean_arithmetic(op, a, b);
    return sg_is_float(dtype) ? float_arithmetic(w, op, dtype, a, b, c)
                              : integer_arithmetic(w, op, dtype, a, b);
}

// Comparisons are exact even where subnormals are flushed. That takes extra work unless one side is
// sure to be normal, or neither can be a subnormal that the promise covers.

static bool is_normal(sg_dtype dtype, sg_bits bits) {
    double value = sg_number_from_bits(dtype, bits).real;
    return !(fabs(value) < (dtype == SG_F32 ? 0x1p-126 : 0x1p-1022));
}

static bool is_known_normal(const sg_glsl_writer *w, const sg_instruction *i) {
    if (i->op == SG_OP_ARGUMENT)
        return w->shape.compares_normal_arguments;
    return i->op == SG_OP_CONST && is_normal(i->type, i->bits);
}

bool sg_compares_normal_arguments(const sg_ir *ir, const sg_bits *arguments) {
    bool compares_any = false;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++) {
        for (int k = 0; k < 2 && sg_op_class_of(i->op) == SG_CLASS_COMPARISON; k++) {
            const sg_instruction *operand = &ir->code.items[i->operands[k]];
            if (operand->op != SG_OP_ARGUMENT || !sg_is_float(operand->type))
                continue;
            if (!is_normal(operand->type, arguments[operand->target]))
                return false;
            compares_any = true;
        }
    }
    return compares_any;
}

static bool is_computed_or_zero(const sg_instruction *i) {
    if (i->op == SG_OP_CONST)
        return sg_number_from_bits(i->type, i->bits).real == 0;
    return sg_op_properties[i->op] & SG_ROUNDS;
}

static bool flushes(const sg_glsl_writer *w, sg_dtype dtype) {
    return !w->ir->is_fast && (dtype == SG_F32 ? w->target->flushes_float32
                                               : dtype == SG_F64 && w->target->flushes_float64);
}

static bool needs_exact_comparison(const sg_glsl_writer *w, const sg_instruction *comparison) {
    const sg_instruction *a = &w->ir->code.items[comparison->operands[0]],
                         *b = &w->ir->code.items[comparison->operands[1]];
    return flushes(w, a->type) && a != b && !is_known_normal(w, a) && !is_known_normal(w, b) &&
           !(is_computed_or_zero(a) && is_computed_or_zero(b));
}

static const char *saturate(sg_glsl_writer *w, sg_dtype from, sg_dtype to, const char *a) {
    sg_int128 lowest = sg_lowest_integer(to), highest = sg_highest_integer(to);
    const char *low = sg_glsl_constant(w, from, sg_bits_from_real(from, (double)lowest));
    const char *past = sg_glsl_constant(w, from, sg_bits_from_real(from, (double)(highest + 1)));
    // Mesa takes an integer that has been through a float for the integer itself.
    sg_dtype integer = of_kind('u', from);
    const char *unseen = sg_glsl_bitcast(
        w, integer, from, sg_glsl_hidden(w, integer, sg_glsl_bitcast(w, from, integer, a)));
    return sg_format("%s >= %s ? %s : %s <= %s ? %s : isnan(%s) ? %s : %s(%s)", a, past,
                     sg_glsl_constant(w, to, sg_bits_from_integer(to, highest)), a, low,
                     sg_glsl_constant(w, to, sg_bits_from_integer(to, lowest)), a,
                     sg_glsl_constant(w, to, 0), sg_glsl_type(w, to), unseen);
}

// Mesa turns a test of a float's bits back into a comparison, which flushes, unless they are
// hidden.
static const char *is_nonzero(sg_glsl_writer *w, sg_dtype dtype, const char *a) {
    sg_dtype integer = of_kind('u', dtype);
    const char *bits = sg_glsl_bitcast(w, dtype, integer, a);
    return sg_format("((%s) << 1) != 0u",
                     flushes(w, dtype) ? sg_glsl_hidden(w, integer, bits) : bits);
}

static const char *cast(sg_glsl_writer *w, sg_dtype from, sg_dtype to, const char *a) {
    if (to == SG_BOOL && sg_is_float(from))
        return is_nonzero(w, from, a);
    if (from == SG_U32 && to == SG_F32)
        return call(w, "unsigned_to_float", to, "sg_unsigned_to_float", a, NULL);
    if (sg_is_float(from) && sg_is_integer(to))
        return saturate(w, from, to, a);
    if (to == SG_F32 && sg_is_integer(from) && sg_size_of(from) == 8)
        return call(w, "long_to_float", to, "sg_to_float", a, NULL);
    if (from == SG_BOOL && sg_is_float(to))
        return sg_format("%s ? %s : %s", a, sg_glsl_constant(w, to, sg_bits_from_integer(to, 1)),
                         sg_glsl_constant(w, to, 0));
    const char *converted = wrapped(to, sg_format("%s(%s)", sg_glsl_type(w, to), a));
    // The driver that misfolds zeros also loses the sign when it compares a widened integer.
    bool extends_sign = sg_is_signed(from) && sg_is_integer(to) && sg_size_of(to) == 8;
    return extends_sign && w->target->misfolds_zeros ? sg_glsl_hidden(w, to, converted) : converted;
}

static const char *operand_of(sg_glsl_writer *w, const sg_instruction *i, int operand) {
    const char *value = sg_glsl_value(w, i->operands[operand]);
    if (!w->target->misfolds_zeros || !sg_tests_stepped_counter(w->ir, i, operand))
        return value;
    return sg_format("(%s)", sg_glsl_hidden(w, sg_type_of(w->ir, i->operands[operand]), value));
}

static const char *devices_function(sg_glsl_writer *w, int mode, const char *x, const char *exact) {
    if (mode > SG_NARROW_TO_HALF)
        return sg_format("%s(%s)", sg_approximation_names[mode], x);
    if (!(w->target->features & SG_HAS_HALF_CONVERSIONS))
        return exact;
    if (mode == SG_WIDEN_HALF)
        return sg_format("unpackHalf2x16(%s).x", x);
    // A driver that sees a half being widened again may leave out the rounding.
    return sg_glsl_hidden(w, SG_U32, sg_format("packHalf2x16(vec2(%s, 0))", x));
}

const char *sg_glsl_expression(sg_glsl_writer *w, const sg_instruction *i) {
    static const char *const comparisons[SG_OP_COUNT] = {
        [SG_OP_EQ] = "sg_eq", [SG_OP_NE] = "sg_ne", [SG_OP_LT] = "sg_lt", [SG_OP_LE] = "sg_le"};
    const char *a = operand_of(w, i, 0), *b = operand_of(w, i, 1),
               *c = sg_glsl_value(w, i->operands[2]);
    sg_dtype from = sg_type_of(w->ir, i->operands[0]);
    if (sg_is_integer(from) && sg_is_float(i->type))
        a = float_source(w, from, a);
    switch (i->op) {
    case SG_OP_SELECT: return sg_format("%s ? %s : %s", a, b, c);
    case SG_OP_CAST: return cast(w, from, i->type, a);
    case SG_OP_BITCAST: return sg_glsl_bitcast(w, from, i->type, a);
    case SG_OP_APPROXIMATE: return devices_function(w, i->mode, a, b);
    default: break;
    }
    const char *inverse = i->op == SG_OP_DIV ? sg_glsl_inverse_of(w, i->operands[1]) : NULL;
    if (inverse)
        return sg_format("sg_div(%s, %s, %s)", a, b, inverse);
    if (sg_op_class_of(i->op) == SG_CLASS_COMPARISON && needs_exact_comparison(w, i))
        return call(w, "compare", from, comparisons[i->op], a, b);
    return sg_glsl_arithmetic(w, i->op, from, a, b, c);
}

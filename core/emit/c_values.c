// Types, constants and arithmetic.
#include "emit/c_writer.h"
#include "ir/scalar.h"
#include "support/embedded.h"

#include <inttypes.h>

static const struct {
    const char *id, *type;
} c_types[SG_DTYPE_COUNT] = {
#define X(id, name, source_name, type, kind) [SG_##id] = {#id, #type},
    SG_DTYPES(X)
#undef X
};

// Each live value is restored after each barrier, so the text may grow as the square of the kernel.
enum { MOST_TEXT = 8 << 20 };

void sg_c_line(sg_c_writer *w, const char *format, ...) {
    if (w->body.length > MOST_TEXT)
        sg_raise(SG_VALUE_ERROR, "the kernel would be more than %d MiB of C", MOST_TEXT >> 20);
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_line(&w->body, SG_MIN_OF(w->indent, 10), format, arguments);
    va_end(arguments);
}

const char *sg_c_scalar_type(sg_dtype dtype) {
    return c_types[dtype].type;
}

static sg_dtype lane_type(char kind, sg_dtype like) {
    return sg_dtype_of(kind, SG_MAX_OF(sg_size_of(like), 4));
}

const char *sg_c_vector_type(sg_dtype dtype) {
    static const char *const names[SG_DTYPE_COUNT] = {
        [SG_I32] = "i32s", [SG_U32] = "u32s", [SG_F32] = "f32s",
        [SG_I64] = "i64s", [SG_U64] = "u64s", [SG_F64] = "f64s"};
    return dtype == SG_BOOL ? "mask" : names[lane_type(sg_dtypes[dtype].kind, dtype)];
}

const char *sg_c_placeholder(void *writer, char letter, sg_dtype dtype) {
    (void)writer;
    switch (letter) {
    case 'T': return c_types[dtype].id;
    case 'S': return sg_c_scalar_type(dtype);
    case 'V': return sg_c_vector_type(dtype);
    case 'I': return dtype == SG_BOOL ? "mask" : sg_c_vector_type(lane_type('i', dtype));
    case 'U': return sg_c_vector_type(lane_type('u', dtype));
    case 'P': return sg_size_of(dtype) == 8 ? "pd" : "ps";
    case 'F': return sg_size_of(dtype) == 8 ? "" : "f";
    default: return sg_format("%u", 8 * sg_size_of(dtype));
    }
}

const char *sg_c_helper(sg_c_writer *w, const char *section, sg_dtype dtype) {
    const char *name = sg_format("%s_%s", section, c_types[dtype].id);
    if (sg_is_first_need(&w->helpers, name))
        sg_need_section(&w->helpers, section, dtype);
    return name;
}

static const char *call(sg_c_writer *w, const char *section, sg_dtype dtype, const char *a,
                        const char *b, const char *c) {
    const char *name = sg_c_helper(w, section, dtype);
    if (c)
        return sg_format("%s(%s, %s, %s)", name, a, b, c);
    return b ? sg_format("%s(%s, %s)", name, a, b) : sg_format("%s(%s)", name, a);
}

// Scalars are computed by the very expressions that the interpreter is built from.

#define TEXT_OF(expression) #expression

typedef struct {
    const char *name, *expression;
} meaning;

static const meaning operations[SG_OP_COUNT][SG_DTYPE_COUNT] = {
#define X(op, In, Out, count, expression) \
    [SG_OP_##op][SG_##In] = {#op "_" #In, TEXT_OF(expression)},
    SG_ARITHMETIC(X)
#undef X
};

static const meaning casts[SG_DTYPE_COUNT][SG_DTYPE_COUNT] = {
#define X(From, To, expression) [SG_##From][SG_##To] = {#From "_to_" #To, TEXT_OF(expression)},
    SG_CASTS(X)
#undef X
};

// Each takes three operands, whether or not it uses them.
const char *sg_c_scalar_function(sg_c_writer *w, sg_op op, sg_dtype from, sg_dtype to) {
    meaning m = op == SG_OP_CAST ? casts[from][to] : operations[op][from];
    if (!m.name)
        SG_UNREACHABLE();
    const char *in = sg_c_scalar_type(from), *out = sg_c_scalar_type(to);
    if (sg_is_float(from) && (op == SG_OP_MIN || op == SG_OP_MAX))
        sg_need_section(&w->helpers, "scalar_min", from);
    if (sg_is_first_need(&w->helpers, m.name))
        sg_text_add(&w->helpers.text, "\nINLINE %s %s(%s a, %s b, %s c) { return (%s)(%s); }\n",
                    out, m.name, in, in, in, out, m.expression);
    return m.name;
}

static const char *scalar_expression(sg_c_writer *w, const sg_instruction *i) {
    const char *a = sg_c_name(w, i->operands[0]), *b = sg_c_name(w, i->operands[1]),
               *c = sg_c_name(w, i->operands[2]);
    sg_dtype from = sg_type_of(w->ir, i->operands[0]);
    switch (i->op) {
    case SG_OP_SELECT: return sg_format("%s ? %s : %s", a, b, c);
    case SG_OP_APPROXIMATE: return b;
    case SG_OP_BITCAST:
        return sg_format("PUN(%s, %s, %s)", sg_c_scalar_type(from), sg_c_scalar_type(i->type), a);
    default:
        return sg_format("%s(%s, %s, %s)", sg_c_scalar_function(w, i->op, from, i->type), a, b, c);
    }
}

// Values

const char *sg_c_constant(sg_dtype dtype, sg_bits bits) {
    if (sg_is_float(dtype))
        return sg_format("PUN(%s, %s, 0x%" PRIx64 "u)", sg_c_scalar_type(lane_type('u', dtype)),
                         sg_c_scalar_type(dtype), bits);
    return sg_format("(%s)%" PRIu64 "u", sg_c_scalar_type(dtype), bits);
}

const char *sg_c_name(const sg_c_writer *w, sg_ref value) {
    const sg_instruction *i = &w->ir->code.items[value];
    if (!value)
        return "0";
    if (i->op == SG_OP_CONST)
        return sg_c_constant(i->type, i->bits);
    if (i->op == SG_OP_ARGUMENT)
        return sg_format("argument%u", i->target);
    sg_c_form form = w->forms[value];
    if (form.is_even && form.step && w->copy)
        return sg_format("(%s)(v%u + %d)", sg_c_scalar_type(i->type), value,
                         form.step * (int32_t)(w->copy * w->lanes));
    return sg_c_copies_of(w, value) == 1 ? sg_format("v%u", value)
                                         : sg_format("v%u_%u", value, w->copy);
}

static const char *type_of(const sg_c_writer *w, sg_ref value) {
    sg_dtype dtype = sg_type_of(w->ir, value);
    return w->forms[value].kind == SG_C_VECTOR ? sg_c_vector_type(dtype) : sg_c_scalar_type(dtype);
}

void sg_c_define(sg_c_writer *w, sg_ref value, const char *expression) {
    const char *name = sg_c_name(w, value);
    sg_c_line(w, "%s %s = %s;", type_of(w, value), name, expression);
    if (!w->is_kept[value])
        return;
    sg_text_add(&w->state, "    %s %s;\n", type_of(w, value), name);
    sg_c_line(w, "kept->%s = %s;", name, name);
}

static const char *vector_expression(sg_c_writer *w, const sg_instruction *i);

static bool takes_two_registers(const sg_c_writer *w, sg_dtype dtype) {
    return 8 * sg_size_of(dtype) > w->mask_bits;
}

const char *sg_c_lanes(sg_c_writer *w, sg_ref value) {
    const sg_instruction *i = &w->ir->code.items[value];
    sg_c_form form = w->forms[value];
    const char *name = sg_c_name(w, value), *type = sg_c_vector_type(value ? i->type : SG_U32);
    if (form.kind == SG_C_VECTOR)
        return name;
    if (form.kind == SG_C_RANGE)
        return sg_format("(%s)", vector_expression(w, i));
    if (form.step)
        return sg_format("STEPS(%s, %s, %d)", type, name, form.step);
    if (value && i->op != SG_OP_CONST && takes_two_registers(w, i->type)) {
        sg_need_section(&w->helpers, "halves", SG_VOID);
        return sg_format("SPLAT_HALVES(%s, %s)", sg_c_scalar_type(i->type), name);
    }
    return sg_format(i->type == SG_BOOL ? "SPLAT(%s, -%s)" : "SPLAT(%s, %s)", type, name);
}

static const char *for_all_copies(sg_c_writer *w, sg_ref value, const char *joint,
                                  const char *(*text_of)(const sg_c_writer *, sg_ref)) {
    sg_text text = {0};
    uint32_t current = w->copy;
    SG_EACH_COPY(w)
        sg_text_add(&text, "%s%s", w->copy ? joint : "", text_of(w, value));
    w->copy = current;
    return text.data;
}

const char *sg_c_all(sg_c_writer *w, sg_ref truth) {
    if (w->forms[truth].kind != SG_C_VECTOR && sg_c_copies_of(w, truth) == 1)
        return sg_c_name(w, truth);
    return sg_format("%s(%s)", w->forms[truth].kind == SG_C_VECTOR ? "all" : "",
                     for_all_copies(w, truth, " & ", sg_c_name));
}

// Vectors

static const char *const symbols[SG_OP_COUNT] = {
    [SG_OP_ADD] = "+", [SG_OP_SUB] = "-", [SG_OP_MUL] = "*", [SG_OP_DIV] = "/", [SG_OP_REM] = "%",
    [SG_OP_AND] = "&", [SG_OP_OR] = "|",  [SG_OP_XOR] = "^", [SG_OP_EQ] = "==", [SG_OP_NE] = "!=",
    [SG_OP_LT] = "<",  [SG_OP_LE] = "<=", [SG_OP_NEG] = "-", [SG_OP_NOT] = "~",
};

static const char *with_symbol(sg_op op, const char *a, const char *b) {
    if (!symbols[op])
        SG_UNREACHABLE();
    return b ? sg_format("%s %s %s", a, symbols[op], b) : sg_format("%s%s", symbols[op], a);
}

static const char *wrapped(sg_c_writer *w, sg_dtype dtype, const char *a) {
    return sg_size_of(dtype) < 4 && dtype != SG_BOOL ? call(w, "wrap", dtype, a, NULL, NULL) : a;
}

// For what has no vector form.
static const char *lane_by_lane(sg_c_writer *w, sg_op op, sg_dtype dtype, const char *a,
                                const char *b) {
    const char *function = sg_c_scalar_function(w, op, dtype, dtype),
               *type = sg_c_vector_type(dtype);
    const char *name = sg_format("each_%s", function);
    if (sg_is_first_need(&w->helpers, name))
        sg_text_add(&w->helpers.text,
                    "APART %s %s(%s a, %s b) { EACH_LANE a[i] = %s(a[i], b[i], 0); return a; }\n",
                    type, name, type, type, function);
    return sg_format("%s(%s, %s)", name, a, b ? b : a);
}

static const char *integer_division(sg_c_writer *w, const sg_instruction *i, const char *a,
                                    const char *b) {
    const sg_instruction *divisor = &w->ir->code.items[i->operands[1]];
    bool is_safe = divisor->op == SG_OP_CONST && divisor->bits && divisor->bits <= INT8_MAX;
    is_safe |= divisor->op == SG_OP_CONST && divisor->bits && divisor->bits <= INT32_MAX &&
               sg_size_of(i->type) == 4;
    if (is_safe && sg_size_of(i->type) <= 4) // the compiler multiplies
        return with_symbol(i->op, a, b);
    sg_need_section(&w->helpers, sg_size_of(i->type) == 8 ? "divide64" : "divide32", i->type);
    return wrapped(w, i->type,
                   call(w, i->op == SG_OP_DIV ? "quotient" : "remainder", i->type, a, b, NULL));
}

static const char *integer_arithmetic(sg_c_writer *w, const sg_instruction *i, const char *a,
                                      const char *b) {
    sg_dtype dtype = i->type;
    switch (i->op) {
    case SG_OP_DIV:
    case SG_OP_REM: return integer_division(w, i, a, b);
    case SG_OP_MUL_HIGH: return call(w, "mul_high", dtype, a, b, NULL);
    case SG_OP_ABS: return wrapped(w, dtype, call(w, "magnitude", dtype, a, NULL, NULL));
    case SG_OP_MIN: return call(w, "lesser", dtype, a, b, NULL);
    case SG_OP_MAX: return call(w, "greater", dtype, a, b, NULL);
    case SG_OP_SHL: return wrapped(w, dtype, call(w, "shift_left", dtype, a, b, NULL));
    case SG_OP_SHR: return call(w, "shift_right", dtype, a, b, NULL);
    case SG_OP_COUNT_BITS:
    case SG_OP_LEADING_ZEROS: return lane_by_lane(w, i->op, dtype, a, b);
    default: return wrapped(w, dtype, with_symbol(i->op, a, b));
    }
}

static void replace_mingws_fma(sg_c_writer *w) {
    if (!w->target.has_avx && sg_is_first_need(&w->helpers, "fused"))
        sg_text_add(
            &w->helpers.text,
            "#ifdef _WIN64\n%s#define fmaf sg_fused_float\n#define fma sg_fused_double\n#endif\n",
            sg_embedded("core/support/fused.h"));
}

static const char *float_arithmetic(sg_c_writer *w, const sg_instruction *i, const char *a,
                                    const char *b, const char *c) {
    static const char *const sections[SG_OP_COUNT] = {
        [SG_OP_ABS] = "abs",   [SG_OP_MIN] = "min",     [SG_OP_MAX] = "max",
        [SG_OP_SQRT] = "sqrt", [SG_OP_FMA] = "fma",     [SG_OP_FLOOR] = "floor",
        [SG_OP_CEIL] = "ceil", [SG_OP_TRUNC] = "trunc", [SG_OP_ROUND_EVEN] = "rint"};
    if (i->op == SG_OP_FMA)
        replace_mingws_fma(w);
    return sections[i->op] ? call(w, sections[i->op], i->type, a, b, c) : with_symbol(i->op, a, b);
}

const char *sg_c_combine(sg_c_writer *w, sg_op op, sg_dtype dtype, const char *a, const char *b) {
    sg_instruction i = {.op = op, .type = dtype};
    return sg_is_float(dtype) ? float_arithmetic(w, &i, a, b, NULL)
                              : integer_arithmetic(w, &i, a, b);
}

static const char *comparison(sg_c_writer *w, sg_op op, sg_dtype dtype, const char *a,
                              const char *b) {
    if (takes_two_registers(w, dtype)) {
        sg_need_section(&w->helpers, "halves", SG_VOID);
        return sg_format("COMPARE_HALVES(%s, %s, %s, %s)", sg_c_scalar_type(dtype), a, symbols[op],
                         b);
    }
    // A true mask is -1, which is below false.
    return sg_format("MASK(%s)", dtype == SG_BOOL ? with_symbol(op, b, a) : with_symbol(op, a, b));
}

const char *sg_c_cast_lanes(sg_c_writer *w, sg_dtype from, sg_dtype to, const char *a) {
    if (from == to)
        return a;
    if (to == SG_BOOL)
        return sg_format("MASK(%s != 0)", a);
    if (from == SG_BOOL)
        return call(w, "select", to, a, sg_format("SPLAT(%s, 1)", sg_c_vector_type(to)),
                    sg_format("(%s){0}", sg_c_vector_type(to)));
    if (sg_is_float(from) && sg_is_integer(to))
        return call(w, from == SG_F32 ? "saturate_f32" : "saturate_f64", to, a, NULL, NULL);
    if (to == SG_F64 && sg_size_of(from) == 8)
        return call(w, "to_double", from, a, NULL, NULL);
    return wrapped(w, to, sg_format("CONVERT(%s, %s)", sg_c_vector_type(to), a));
}

// Every processor with AVX2 converts halves exactly. Other approximations are never used.
static const char *with_half_conversions(sg_c_writer *w, const sg_instruction *i, const char *x,
                                         const char *exact) {
    if (i->mode > SG_NARROW_TO_HALF || !w->target.has_avx || w->lanes < 8)
        return exact;
    const char *helper = i->mode == SG_WIDEN_HALF ? "widen_half" : "narrow_to_half";
    return sg_format("%s(%s)", sg_c_helper(w, helper, SG_U16), x);
}

static const char *vector_expression(sg_c_writer *w, const sg_instruction *i) {
    const char *a = sg_c_lanes(w, i->operands[0]),
               *b = i->operands[1] ? sg_c_lanes(w, i->operands[1]) : NULL,
               *c = i->operands[2] ? sg_c_lanes(w, i->operands[2]) : NULL;
    sg_dtype from = sg_type_of(w->ir, i->operands[0]);
    const char *unsigned_type = sg_c_placeholder(w, 'U', from);
    switch (i->op) {
    case SG_OP_CHECK: return sg_format("MASK((%s)%s < (%s)%s)", unsigned_type, a, unsigned_type, b);
    case SG_OP_SELECT: return call(w, "select", i->type, a, b, c);
    case SG_OP_APPROXIMATE: return with_half_conversions(w, i, a, b);
    case SG_OP_CAST: return sg_c_cast_lanes(w, from, i->type, a);
    case SG_OP_BITCAST:
        if (from == SG_BOOL || i->type == SG_BOOL)
            return sg_c_cast_lanes(w, from, i->type, a);
        return wrapped(w, i->type, sg_format("(%s)%s", sg_c_vector_type(i->type), a));
    case SG_OP_EQ:
    case SG_OP_NE:
    case SG_OP_LT:
    case SG_OP_LE: return comparison(w, i->op, from, a, b);
    default:
        return sg_is_float(from) ? float_arithmetic(w, i, a, b, c) : integer_arithmetic(w, i, a, b);
    }
}

// The last lane is the furthest, and is worked out at twice the width so that it cannot wrap.
static const char *test_of_lanes(const sg_c_writer *w, sg_ref check, uint32_t lanes) {
    const sg_ref *operands = w->ir->code.items[check].operands;
    sg_dtype dtype = sg_type_of(w->ir, operands[0]);
    bool is_wide = sg_size_of(dtype) == 8;
    if (w->ir->code.items[check].op == SG_OP_CHECK)
        dtype = is_wide ? SG_U64 : SG_U32;
    const char *type = sg_c_scalar_type(dtype);
    return sg_format("((%s)(%s)%s + %u < (%s)%s)", is_wide ? "unsigned __int128" : "int64_t", type,
                     sg_c_name(w, operands[0]), (uint32_t)w->forms[operands[0]].step * (lanes - 1),
                     type, sg_c_name(w, operands[1]));
}

static const char *test_of_copy(const sg_c_writer *w, sg_ref check) {
    return test_of_lanes(w, check, w->lanes);
}

static const char *range_expression(sg_c_writer *w, sg_ref range) {
    const sg_instruction *i = &w->ir->code.items[range];
    if (i->op == SG_OP_AND)
        return sg_format("%s & %s", sg_c_all(w, i->operands[0]), sg_c_all(w, i->operands[1]));
    return w->forms[i->operands[0]].is_even && w->forms[i->operands[1]].is_even
               ? test_of_lanes(w, range, sg_c_gang(w))
               : for_all_copies(w, range, " & ", test_of_copy);
}

const char *sg_c_expression(sg_c_writer *w, sg_ref pure) {
    const sg_instruction *i = &w->ir->code.items[pure];
    if (w->forms[pure].kind == SG_C_VECTOR)
        return vector_expression(w, i);
    if (w->forms[pure].kind == SG_C_RANGE)
        return range_expression(w, pure);
    return i->op == SG_OP_CHECK ? test_of_copy(w, pure) : scalar_expression(w, i);
}

// NumPy's element-wise functions, and our own, on one number each. They give NaN or an infinity
// where Python's raise.
#include "lower/symbols.h"

#include <string.h>

static const char PREFIX[] = "numpy.";

// Each is one of Python's operators, or has a pattern for operands that have been given one kind.
typedef struct {
    const char *name;
    uint32_t count;
    bool needs_floats; // What it gives for integers depends on NumPy's version.
    const char *in_python, *pattern;
} function;

#define MATHS(name, own) \
    { #name, 1, .in_python = "math." #own }
#define SAME(name) MATHS(name, name)

// clang-format off
static const function functions[] = {
    SAME(sqrt), SAME(cbrt), SAME(exp), SAME(exp2), SAME(expm1), SAME(erf), SAME(fabs),
    SAME(log), SAME(log2), SAME(log10), SAME(log1p), SAME(isnan), SAME(isinf), SAME(isfinite),
    SAME(sin), SAME(cos), SAME(tan), SAME(sinh), SAME(cosh), SAME(tanh),
    SAME(asin), SAME(acos), SAME(atan), SAME(asinh), SAME(acosh), SAME(atanh),
    MATHS(arcsin, asin), MATHS(arccos, acos), MATHS(arctan, atan),
    MATHS(arcsinh, asinh), MATHS(arccosh, acosh), MATHS(arctanh, atanh),
    SAME(degrees), SAME(radians), MATHS(rad2deg, degrees), MATHS(deg2rad, radians),
    {"atan2", 2, .in_python = "math.atan2"}, {"arctan2", 2, .in_python = "math.atan2"},
    {"hypot", 2, .in_python = "math.hypot"}, {"copysign", 2, .in_python = "math.copysign"},
    {"fma", 3, .in_python = "math.fma", .needs_floats = true},
    {"fmod", 2, .in_python = "math.fmod", .needs_floats = true},
    {"abs", 1, .in_python = "abs"}, {"absolute", 1, .in_python = "abs"},
    {"negative", 1, .in_python = "-"}, {"add", 2, .in_python = "+"},
    {"subtract", 2, .in_python = "-"}, {"multiply", 2, .in_python = "*"},
    {"divide", 2, .in_python = "/"}, {"floor_divide", 2, .in_python = "//"},
    {"remainder", 2, .in_python = "%"}, {"power", 2, .in_python = "**"},
    {"square", 1, .pattern = "$0 * $0"}, {"sign", 1, .pattern = "sign($0)"},
    {"minimum", 2, .pattern = "min($0, $1)"}, {"maximum", 2, .pattern = "max($0, $1)"},
    {"clip", 3, .pattern = "min(max($0, $1), $2)"},
    {"floor", 1, .pattern = "floor($0)", .needs_floats = true},
    {"ceil", 1, .pattern = "ceil($0)", .needs_floats = true},
    {"trunc", 1, .pattern = "trunc($0)", .needs_floats = true},
    {"rint", 1, .pattern = "round($0)", .needs_floats = true},
    {"round", 1, .pattern = "round($0)", .needs_floats = true},
    {"where", 3, .pattern = "select($2, $1, $0)"},
};
// clang-format on

static const function *find(const char *name) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return NULL;
    for (const function *f = functions; f < functions + SG_COUNT(functions); f++)
        if (strcmp(f->name, name + strlen(PREFIX)) == 0)
            return f;
    return NULL;
}

bool sg_is_numpy_function(const char *name) {
    return find(name) != NULL;
}

// NumPy promotes its operands to one type, for each element apart.
static const sg_symbol *apply_pattern(sg_lowering *l, const function *f, const sg_symbol *const *x,
                                      uint32_t first) {
    sg_terms *terms = &l->terms;
    sg_term *integers[3] = {first ? sg_truth_of(l, x[0]) : NULL}, *reals[3] = {integers[0]};
    sg_symbol result = {.is[SG_IS_INTEGER] = terms->yes};
    for (uint32_t i = first; i < f->count; i++) {
        sg_term *is_integer = x[i]->is[SG_IS_INTEGER] ? x[i]->is[SG_IS_INTEGER] : terms->no;
        result.is[SG_IS_INTEGER] = sg_and(terms, result.is[SG_IS_INTEGER], is_integer);
        integers[i] = x[i]->as[SG_IS_INTEGER];
        reals[i] = sg_as_one_kind(l, x[i], SG_IS_REAL);
    }
    result.is[SG_IS_REAL] = sg_not(terms, result.is[SG_IS_INTEGER]);
    result.as[SG_IS_REAL] = sg_term_of(terms, SG_IS_REAL, f->pattern, reals[0], reals[1], reals[2]);
    result.as[SG_IS_INTEGER] =
        sg_term_of(terms, SG_IS_INTEGER, f->pattern, integers[0], integers[1], integers[2]);
    return sg_settled_symbol(l, result);
}

// Integers keep their guards, as the host warns of an overflow, or raises.
static const sg_symbol *apply_as_in_python(sg_lowering *l, const function *f,
                                           const sg_symbol *const *x, bool has_float) {
    sg_host host = l->host;
    l->host = SG_PYTHON;
    l->never_raises = has_float || strchr(f->in_python, '.');
    const sg_symbol *result = sg_apply_operator(l, f->in_python, x, f->count);
    l->host = host;
    l->never_raises = false;
    return result;
}

const sg_symbol *sg_apply_numpy(sg_lowering *l, const char *name, const sg_symbol *const *operands,
                                uint32_t count) {
    const function *f = find(name);
    if (!f || count != f->count)
        return NULL;
    sg_need_guards(l);
    l->has_numpy_scalars = true;
    uint32_t first = strcmp(f->name, "where") == 0; // Its condition is no number.
    bool has_float = false;
    for (uint32_t i = first; i < count; i++) {
        const sg_symbol *operand = sg_expect_data(l, operands[i]);
        if (operand->is[SG_IS_NIL] || operand->is[SG_IS_BOOLEAN])
            sg_refuse(l, sg_format("%s on what may not be a number", f->name));
        has_float |= !operand->is[SG_IS_INTEGER];
    }
    if (f->needs_floats && !has_float)
        sg_refuse(l, sg_format("%s on what may be an integer", f->name));
    return f->pattern ? apply_pattern(l, f, operands, first)
                      : apply_as_in_python(l, f, operands, has_float);
}

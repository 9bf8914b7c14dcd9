// What the hosts' operators and built-in functions mean. The patterns call the built-ins of the
// kernel language, shaders/elementwise.seen and shaders/builtins/hosts.seen.
#include "lower/symbols.h"

#include <math.h>
#include <string.h>

enum { PYTHON = SG_PYTHON, LUA = SG_LUA, BOTH = SG_PYTHON | SG_LUA };

enum {
    COSTLY = 1,        // or it may divide by zero: either way, it runs only in its own branch
    GIVES_BOOLEAN = 2, // otherwise the result is of the operands' kind
    GIVES_INTEGER = 4,
    COMPARES = 8 | GIVES_BOOLEAN,
    EQUATES = 16 | COMPARES, // things of any kinds
    ON_BOOLEANS = 32,        // two of Python's give a boolean
    ANY_COUNT = 64,          // more operands are folded from the left
};

// Gives the result where a case needs more than its pattern, else NULL.
typedef sg_term *special_case(sg_lowering *l, sg_term **operands);

// With no pattern for integers they become floats. With none for floats, Lua's become integers.
typedef struct {
    const char *name;
    uint8_t hosts, count, flags;
    const char *on_integers, *on_reals;
    special_case *special;
} meaning;

static special_case quotient, rest, divides, python_power, real_power, magnitude, masked,
    round_to_digits, scale_by_power;

static const char UNCHANGED[] = "$0";

#define SAME(pattern) pattern, pattern
#define MATHS(hosts, name) \
    { "math." #name, hosts, 1, COSTLY, NULL, #name "($0)", NULL }

// clang-format off
static const meaning meanings[] = {
    {"+",      BOTH,   1, 0,           SAME(UNCHANGED), NULL},
    {"-",      BOTH,   1, 0,           SAME("-$0"), NULL},
    {"~",      BOTH,   1, 0,           "~$0", NULL, NULL},
    {"+",      BOTH,   2, 0,           SAME("$0 + $1"), NULL},
    {"-",      BOTH,   2, 0,           SAME("$0 - $1"), NULL},
    {"*",      BOTH,   2, 0,           SAME("$0 * $1"), NULL},
    {"/",      BOTH,   2, 0,           NULL, "$0 / $1", NULL},
    {"//",     PYTHON, 2, COSTLY,      SAME("floor_divide($0, $1)"), quotient},
    {"//",     LUA,    2, COSTLY,      "floor_divide($0, $1)", "floor($0 / $1)", quotient},
    {"%",      PYTHON, 2, COSTLY,      SAME("mod($0, $1)"), rest},
    {"%",      LUA,    2, COSTLY,      "mod($0, $1)", "lua_mod($0, $1)", rest},
    {"**",     PYTHON, 2, COSTLY,      "integer_power($0, $1)", "host_power($0, $1)", python_power},
    {"^",      LUA,    2, COSTLY,      NULL, "host_power($0, $1)", real_power},
    {"&",      BOTH,   2, ON_BOOLEANS, "$0 & $1", NULL, masked},
    {"|",      BOTH,   2, ON_BOOLEANS, "$0 | $1", NULL, NULL},
    {"^",      PYTHON, 2, ON_BOOLEANS, "$0 ^ $1", NULL, NULL},
    {"~",      LUA,    2, 0,           "$0 ^ $1", NULL, NULL},
    {"<<",     PYTHON, 2, 0,           "$0 << $1", NULL, NULL},
    {">>",     PYTHON, 2, 0,           "$0 >> $1", NULL, NULL},
    {"<<",     LUA,    2, 0,           "logical_right_shift($0, -$1)", NULL, NULL},
    {">>",     LUA,    2, 0,           "logical_right_shift($0, $1)", NULL, NULL},
    {"<",      BOTH,   2, COMPARES,    SAME("$0 < $1"), NULL},
    {"<=",     BOTH,   2, COMPARES,    SAME("$0 <= $1"), NULL},
    {">",      BOTH,   2, COMPARES,    SAME("$0 > $1"), NULL},
    {">=",     BOTH,   2, COMPARES,    SAME("$0 >= $1"), NULL},
    {"==",     BOTH,   2, EQUATES,     SAME("$0 == $1"), divides},

    {"abs",    PYTHON, 1, 0,             SAME("abs($0)"), magnitude},
    {"int",    PYTHON, 1, GIVES_INTEGER, UNCHANGED, "$0 as Int64", NULL},
    {"float",  PYTHON, 1, 0,             NULL, UNCHANGED, NULL},
    {"round",  PYTHON, 1, GIVES_INTEGER, UNCHANGED, "round($0) as Int64", NULL},
    {"round",  PYTHON, 2, 0,             NULL, NULL, round_to_digits},
    {"pow",    PYTHON, 2, COSTLY, "integer_power($0, $1)", "host_power($0, $1)", python_power},

    {"math.abs",      LUA,    1, 0,                  SAME("abs($0)"), magnitude},
    {"math.fabs",     PYTHON, 1, 0,                  NULL, "abs($0)", NULL},
    {"math.floor",    BOTH,   1, GIVES_INTEGER,      UNCHANGED, "floor($0) as Int64", NULL},
    {"math.ceil",     BOTH,   1, GIVES_INTEGER,      UNCHANGED, "ceil($0) as Int64", NULL},
    {"math.trunc",    PYTHON, 1, GIVES_INTEGER,      UNCHANGED, "$0 as Int64", NULL},
    {"math.fmod",     PYTHON, 2, COSTLY,             NULL, "$0 % $1", NULL},
    {"math.fmod",     LUA,    2, COSTLY,             SAME("$0 % $1"), NULL},
    {"math.copysign", PYTHON, 2, 0,                  NULL, "with_sign_of($0, $1)", NULL},
    {"math.isnan",    PYTHON, 1, GIVES_BOOLEAN,      NULL, "is_nan($0)", NULL},
    {"math.isinf",    PYTHON, 1, GIVES_BOOLEAN,      NULL, "is_inf($0)", NULL},
    {"math.isfinite", PYTHON, 1, GIVES_BOOLEAN,      NULL, "is_finite($0)", NULL},
    {"math.isclose",  PYTHON, 2, GIVES_BOOLEAN,      NULL, "is_close($0, $1)", NULL},
    {"math.ult",      LUA,    2, GIVES_BOOLEAN,      "to_bits($0) < to_bits($1)", NULL, NULL},
    {"math.gcd",      PYTHON, 2, COSTLY | ANY_COUNT, "common_divisor($0, $1)", NULL, NULL},
    {"math.lcm",      PYTHON, 2, COSTLY | ANY_COUNT, "common_multiple($0, $1)", NULL, NULL},
    {"math.isqrt",    PYTHON, 1, COSTLY,             "integer_root($0)", NULL, NULL},
    {"math.degrees",  PYTHON, 1, 0,                  NULL, "degrees($0)", NULL},
    {"math.radians",  PYTHON, 1, 0,                  NULL, "radians($0)", NULL},
    {"math.deg",      LUA,    1, 0,                  NULL, "degrees($0)", NULL},
    {"math.rad",      LUA,    1, 0,                  NULL, "radians($0)", NULL},
    {"math.sqrt",     BOTH,   1, 0,                  NULL, "sqrt($0)", NULL},
    {"math.cbrt",     PYTHON, 1, COSTLY,             NULL, "cube_root($0)", NULL},
    {"math.fma",      PYTHON, 3, 0,                  NULL, "fma($0, $1, $2)", NULL},
    {"math.ldexp",    BOTH,   2, 0,                  NULL, NULL, scale_by_power},
    {"math.hypot",    PYTHON, 2, COSTLY | ANY_COUNT, NULL, "hypotenuse($0, $1)", NULL},
    {"math.pow",      BOTH,   2, COSTLY,             NULL, "host_power($0, $1)", real_power},
    {"math.log",      PYTHON, 2, COSTLY,             NULL, "log($0) / log($1)", NULL},
    {"math.log",      LUA,    2, COSTLY,             NULL, "lua_log($0, $1)", NULL},
    {"math.atan2",    BOTH,   2, COSTLY,             NULL, "atan2($0, $1)", NULL},
    {"math.atan",     LUA,    2, COSTLY,             NULL, "atan2($0, $1)", NULL},
    MATHS(BOTH, exp), MATHS(PYTHON, exp2), MATHS(PYTHON, expm1), MATHS(PYTHON, erf),
    MATHS(BOTH, log), MATHS(PYTHON, log2), MATHS(BOTH, log10), MATHS(PYTHON, log1p),
    MATHS(BOTH, sin), MATHS(BOTH, cos), MATHS(BOTH, tan),
    MATHS(BOTH, asin), MATHS(BOTH, acos), MATHS(BOTH, atan),
    MATHS(BOTH, sinh), MATHS(BOTH, cosh), MATHS(BOTH, tanh),
    MATHS(PYTHON, asinh), MATHS(PYTHON, acosh), MATHS(PYTHON, atanh),
};
// clang-format on

// Special cases

static sg_term *term_of(sg_lowering *l, sg_kind kind, const char *pattern, sg_term *a, sg_term *b) {
    return sg_term_of(&l->terms, kind, pattern, a, b, NULL);
}

static sg_term *knowing(unsigned facts, sg_term *term) {
    term->facts |= facts;
    return term;
}

static sg_term *costly(const sg_lowering *l, sg_term *term) {
    term->needed_if = l->is_reached;
    return term;
}

static bool are_integers(sg_term *const *x) {
    return x[0]->kind == SG_IS_INTEGER && x[1]->kind == SG_IS_INTEGER;
}

// The divisor, if these are integers and it is a positive constant; else 0.
static sg_bits positive_divisor(sg_term *const *x) {
    bool is_known = are_integers(x) && x[1]->form == SG_CONSTANT_TERM && (int64_t)x[1]->bits > 0;
    return is_known ? x[1]->bits : 0;
}

static sg_term *quotient(sg_lowering *l, sg_term **x) {
    sg_bits divisor = positive_divisor(x);
    if (!divisor)
        return NULL;
    if (divisor & (divisor - 1))
        return term_of(l, SG_IS_INTEGER, "floor_divide_by_positive($0, $1)", x[0], x[1]);
    return term_of(l, SG_IS_INTEGER, "$0 >> $1", x[0],
                   sg_integer_term(&l->terms, __builtin_ctzll(divisor)));
}

static const char ANY_MOD[] = "mod($0, $1)", POSITIVE_MOD[] = "mod_by_positive($0, $1)";

static sg_term *rest(sg_lowering *l, sg_term **x) {
    if (!are_integers(x))
        return NULL;
    sg_bits divisor = positive_divisor(x);
    const char *by_constant = divisor & (divisor - 1) ? POSITIVE_MOD : "$0 & ($1 - 1)";
    sg_term *result = term_of(l, SG_IS_INTEGER, divisor ? by_constant : ANY_MOD, x[0], x[1]);
    return knowing(x[1]->facts, divisor ? result : costly(l, result));
}

// In `a % b == 0`, the remainder's sign does not matter.
static sg_term *divides(sg_lowering *l, sg_term **x) {
    // A linker may give ANY_MOD the address of the floats' pattern, which has the same text.
    bool is_mod = x[0]->pattern == ANY_MOD || x[0]->pattern == POSITIVE_MOD;
    if (!is_mod || x[0]->kind != SG_IS_INTEGER || !sg_term_is(x[1], 0))
        return NULL;
    sg_term *truncated = term_of(l, SG_IS_INTEGER, "$0 % $1", x[0]->operands[0], x[0]->operands[1]);
    truncated->needed_if = x[0]->needed_if;
    return term_of(l, SG_IS_BOOLEAN, "$0 == 0", truncated, NULL);
}

static sg_term *real_power(sg_lowering *l, sg_term **x) {
    const char *pattern = sg_term_is(x[1], 2)     ? "$0 * $0"
                          : sg_term_is(x[1], 0.5) ? "power_of_half($0)"
                          : sg_term_is(x[1], -1)  ? "1 / $0"
                                                  : NULL;
    return pattern
               ? term_of(l, SG_IS_REAL, pattern, sg_widen_term(&l->terms, x[0], SG_IS_REAL), NULL)
               : NULL;
}

// A negative power of an integer is a float, so the exponent's sign decides the result's type.
static sg_term *python_power(sg_lowering *l, sg_term **x) {
    bool is_guarded = l->budget && x[1]->form != SG_CONSTANT_TERM;
    if (are_integers(x) && !(x[1]->facts & SG_NOT_NEGATIVE) && !is_guarded) {
        if (x[1]->form != SG_CONSTANT_TERM)
            sg_refuse(l, "an integer to an integer power that may be negative");
        x[0] = sg_widen_term(&l->terms, x[0], SG_IS_REAL);
    }
    if (!are_integers(x))
        return real_power(l, x);
    if (x[0]->form == SG_CONSTANT_TERM && x[1]->form == SG_CONSTANT_TERM &&
        fabs(pow((double)(int64_t)x[0]->bits, (double)x[1]->bits)) >= 0x1p63)
        sg_refuse(l, "an integer that does not fit int64");
    const char *pattern = sg_term_is(x[1], 2)   ? "$0 * $0"
                          : sg_term_is(x[1], 3) ? "$0 * $0 * $0"
                                                : NULL;
    return pattern ? term_of(l, SG_IS_INTEGER, pattern, x[0], NULL) : NULL;
}

static sg_term *magnitude(sg_lowering *l, sg_term **x) {
    return knowing(SG_NOT_NEGATIVE, term_of(l, x[0]->kind, "abs($0)", x[0], NULL));
}

static sg_term *masked(sg_lowering *l, sg_term **x) {
    return are_integers(x) ? knowing((x[0]->facts | x[1]->facts) & SG_NOT_NEGATIVE,
                                     term_of(l, SG_IS_INTEGER, "$0 & $1", x[0], x[1]))
                           : NULL;
}

static sg_term *round_to_digits(sg_lowering *l, sg_term **x) {
    enum { MOST_DIGITS = 22 }; // no higher power of ten is a float64
    if (x[1]->kind != SG_IS_INTEGER || x[1]->form != SG_CONSTANT_TERM || x[1]->bits > MOST_DIGITS)
        sg_refuse(l, "round with digits other than a literal from 0 to 22");
    if (l->has_numpy_scalars)
        sg_refuse(l, "round with digits, which NumPy's numbers do in their own way");
    double scale = 1;
    for (sg_bits digit = 0; digit < x[1]->bits; digit++)
        scale *= 10;
    return x[0]->kind == SG_IS_INTEGER ? x[0]
                                       : term_of(l, SG_IS_REAL, "round_scaled($0, $1)", x[0],
                                                 sg_real_term(&l->terms, scale));
}

static sg_term *scale_by_power(sg_lowering *l, sg_term **x) {
    if (x[1]->kind != SG_IS_INTEGER)
        sg_refuse(l, "math.ldexp with a float for the exponent");
    return term_of(l, SG_IS_REAL, "ldexp($0 as Float64, $1 as Float64)", x[0], x[1]);
}

// Operands of one kind each. A NULL term is nil.

static bool is_number(const sg_lowering *l, const sg_term *term) {
    return term && (term->kind != SG_IS_BOOLEAN || l->host == SG_PYTHON);
}

static sg_term *equate_others(sg_lowering *l, sg_term *a, sg_term *b) {
    if (a && b && a->kind == b->kind)
        return sg_choice(&l->terms, a, b, sg_not(&l->terms, b));
    return a == b ? l->terms.yes : l->terms.no;
}

// Both hosts compare an integer with a float exactly.
static void keep_order(sg_lowering *l, sg_term **x) {
    int integer = x[1]->kind == SG_IS_INTEGER;
    if (x[0]->kind != x[1]->kind && !((x[0]->facts | x[1]->facts) & SG_SMALL))
        x[integer] = term_of(l, SG_IS_REAL, "compared_as_float($0, $1)", x[integer], x[!integer]);
}

static sg_term *apply_pattern(sg_lowering *l, const meaning *m, sg_term **x) {
    bool has_real = false;
    for (int i = 0; i < m->count; i++)
        has_real |= x[i]->kind == SG_IS_REAL;
    if (has_real && !m->on_reals && l->host == SG_PYTHON)
        sg_refuse(l, sg_format("%s on a float", m->name));
    bool is_on_reals = m->on_reals && (has_real || !m->on_integers);
    sg_kind kind = is_on_reals ? SG_IS_REAL : SG_IS_INTEGER;
    for (int i = 0; i < m->count; i++)
        x[i] = x[i]->kind > kind ? sg_whole_term(l, x[i]) : sg_widen_term(&l->terms, x[i], kind);
    const char *pattern = is_on_reals ? m->on_reals : m->on_integers;
    if (pattern == UNCHANGED)
        return x[0];
    sg_term *result = sg_term_of(&l->terms,
                                 m->flags & GIVES_BOOLEAN   ? SG_IS_BOOLEAN
                                 : m->flags & GIVES_INTEGER ? SG_IS_INTEGER
                                                            : kind,
                                 pattern, x[0], x[1], x[2]);
    return m->flags & COSTLY ? costly(l, result) : result;
}

static sg_term *apply_to_terms(sg_lowering *l, const meaning *m, sg_term *const *operands) {
    sg_term *x[3] = {operands[0], operands[1], operands[2]};
    if ((m->flags & EQUATES) == EQUATES && !(is_number(l, x[0]) && is_number(l, x[1])))
        return equate_others(l, x[0], x[1]);
    bool are_booleans = true;
    for (int i = 0; i < m->count; i++) {
        if (!x[i] || !is_number(l, x[i]))
            sg_refuse(l, sg_format("%s on what may not be a number", m->name));
        are_booleans &= x[i]->kind == SG_IS_BOOLEAN;
    }
    if (are_booleans && m->flags & ON_BOOLEANS)
        return term_of(l, SG_IS_BOOLEAN, m->on_integers, x[0], x[1]);
    if (are_booleans && strcmp(m->name, "~") == 0) // Python's and NumPy's disagree
        sg_refuse(l, "~ on a boolean");
    if (are_booleans && l->has_numpy_scalars && !(m->flags & (GIVES_BOOLEAN | GIVES_INTEGER)))
        sg_refuse(l, sg_format("%s on booleans that may be NumPy's", m->name));
    sg_term *numbers[3] = {0};
    for (int i = 0; i < m->count; i++)
        numbers[i] = x[i] = sg_widen_term(&l->terms, x[i], SG_MAX_OF(x[i]->kind, SG_IS_INTEGER));
    if (m->count == 2 && (m->flags & COMPARES) == COMPARES)
        keep_order(l, x);
    sg_term *special = m->special ? m->special(l, x) : NULL;
    sg_term *result = special ? special : apply_pattern(l, m, x);
    sg_guard_operation(l, m->name, numbers, result);
    return result;
}

// Operands of any kinds

// Tries each kind of the operands from `next` on, with those before it fixed in `chosen`.
static const sg_symbol *apply_to_kinds(sg_lowering *l, const meaning *m,
                                       const sg_symbol *const *operands, sg_term **chosen,
                                       int next) {
    if (next == m->count)
        return sg_symbol_of(l, apply_to_terms(l, m, chosen));
    const sg_symbol *operand = sg_expect_data(l, operands[next]), *result = NULL;
    bool is_only_real = !m->on_integers && m->on_reals && !l->budget; // Guards see each kind.
    if (is_only_real && !operand->is[SG_IS_NIL] && !operand->is[SG_IS_BOOLEAN])
        operand = sg_symbol_of(l, sg_as_one_kind(l, operand, SG_IS_REAL));
    for (int kind = 0; kind < SG_KIND_COUNT; kind++) {
        if (!operand->is[kind])
            continue;
        chosen[next] = operand->as[kind];
        sg_term *is_reached = l->is_reached;
        l->is_reached = sg_and(&l->terms, is_reached, operand->is[kind]);
        const sg_symbol *one = apply_to_kinds(l, m, operands, chosen, next + 1);
        l->is_reached = is_reached;
        result = result ? sg_symbol_choice(l, operand->is[kind], one, result) : one;
    }
    return result;
}

static const sg_symbol *apply_meaning(sg_lowering *l, const meaning *m,
                                      const sg_symbol *const *operands, uint32_t count) {
    const sg_symbol *result = apply_to_kinds(l, m, operands, (sg_term *[3]){0}, 0);
    for (uint32_t i = m->count; i < count; i++)
        result =
            apply_to_kinds(l, m, (const sg_symbol *[3]){result, operands[i]}, (sg_term *[3]){0}, 0);
    return result;
}

// Operators that are made of others

const sg_symbol *sg_apply_to_pair(sg_lowering *l, const char *name, const sg_symbol *a,
                                  const sg_symbol *b) {
    return sg_apply_operator(l, name, (const sg_symbol *[]){a, b}, 2);
}

static sg_term *holds(sg_lowering *l, const char *comparison, const sg_symbol *a,
                      const sg_symbol *b) {
    return sg_truth_of(l, sg_apply_to_pair(l, comparison, a, b));
}

// The first of equal operands wins and keeps its kind, and a NaN wins only if it is first.
static const sg_symbol *extreme(sg_lowering *l, const char *beats, const sg_symbol *const *x,
                                uint32_t count) {
    const sg_symbol *best = x[0];
    for (uint32_t i = 1; i < count; i++)
        best = sg_symbol_choice(l, holds(l, beats, x[i], best), x[i], best);
    return best;
}

static const sg_symbol *least(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    return extreme(l, "<", x, count);
}

static const sg_symbol *greatest(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    return extreme(l, ">", x, count);
}

static const sg_symbol *truth(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    return sg_symbol_of(l, count ? sg_truth_of(l, x[0]) : l->terms.no);
}

static const sg_symbol *negation(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    return sg_symbol_of(l, sg_not(&l->terms, sg_truth_of(l, truth(l, x, count))));
}

static const sg_symbol *unequal(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    return sg_symbol_of(l, sg_not(&l->terms, sg_truth_of(l, sg_apply_operator(l, "==", x, count))));
}

static const sg_symbol *identical(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    if (sg_widest_kind(x[0]) != SG_IS_NIL && sg_widest_kind(x[1]) != SG_IS_NIL)
        sg_refuse(l, "'is' on something other than None");
    return sg_apply_operator(l, "==", x, count);
}

// Whether the first is one of the rest.
static const sg_symbol *among(sg_lowering *l, const sg_symbol *const *x, uint32_t count) {
    sg_term *found = l->terms.no;
    for (uint32_t i = 1; i < count; i++)
        found = sg_or(&l->terms, found, holds(l, "==", x[0], x[i]));
    return sg_symbol_of(l, found);
}

static const sg_composite composites[] = {
    {"min", PYTHON, 2, UINT32_MAX, least},   {"max", PYTHON, 2, UINT32_MAX, greatest},
    {"math.min", LUA, 2, UINT32_MAX, least}, {"math.max", LUA, 2, UINT32_MAX, greatest},
    {"bool", PYTHON, 0, 1, truth},           {"not", BOTH, 1, 1, negation},
    {"!=", PYTHON, 2, 2, unequal},           {"is", PYTHON, 2, 2, identical},
    {"in", PYTHON, 1, UINT32_MAX, among},    {0},
};

static const sg_composite *find_composite(const sg_lowering *l, const char *name) {
    const sg_composite *const tables[] = {composites, sg_series_operators};
    for (size_t i = 0; i < SG_COUNT(tables); i++)
        for (const sg_composite *c = tables[i]; c->name; c++)
            if (c->hosts & l->host && strcmp(c->name, name) == 0)
                return c;
    return NULL;
}

bool sg_is_operator(const sg_lowering *l, const char *name) {
    if (find_composite(l, name) || sg_is_numpy_function(name))
        return true;
    for (const meaning *m = meanings; m < meanings + SG_COUNT(meanings); m++)
        if (m->hosts & l->host && strcmp(m->name, name) == 0)
            return true;
    return false;
}

const sg_symbol *sg_apply_operator(sg_lowering *l, const char *name,
                                   const sg_symbol *const *operands, uint32_t count) {
    const sg_composite *composite = find_composite(l, name);
    if (composite && count >= composite->fewest && count <= composite->most)
        return composite->apply(l, operands, count);
    const sg_symbol *of_numpy = sg_apply_numpy(l, name, operands, count);
    if (of_numpy)
        return of_numpy;
    for (const meaning *m = meanings; m < meanings + SG_COUNT(meanings); m++)
        if (m->hosts & l->host && strcmp(m->name, name) == 0 &&
            (count == m->count || (count > m->count && m->flags & ANY_COUNT)))
            return apply_meaning(l, m, operands, count);
    sg_refuse(l, sg_is_operator(l, name)
                     ? sg_format("%s with %u argument%s", name, count, count == 1 ? "" : "s")
                     : name);
}

// Plain forms

static bool is_on_both_arguments(const sg_term *term, const char *pattern) {
    const sg_term *a = term->operands[0], *b = term->operands[1];
    return term->form == SG_OTHER_TERM && strcmp(term->pattern, pattern) == 0 &&
           a->form == SG_INPUT_TERM && b->form == SG_INPUT_TERM && a->bits + b->bits == 1;
}

sg_plain_form sg_plain_form_of(const sg_term *result) {
    if (result->form != SG_CHOICE_TERM)
        return is_on_both_arguments(result, "$0 + $1")   ? SG_PLAIN_SUM
               : is_on_both_arguments(result, "$0 * $1") ? SG_PLAIN_PRODUCT
                                                         : SG_NOT_PLAIN;
    const sg_term *test = result->operands[0];
    bool is_less = is_on_both_arguments(test, "$0 < $1") || is_on_both_arguments(test, "$0 <= $1");
    if (!is_less && !is_on_both_arguments(test, "$0 > $1") &&
        !is_on_both_arguments(test, "$0 >= $1"))
        return SG_NOT_PLAIN;
    const sg_term *lesser = test->operands[!is_less], *greater = test->operands[is_less];
    return result->operands[1] == lesser && result->operands[2] == greater   ? SG_PLAIN_MIN
           : result->operands[1] == greater && result->operands[2] == lesser ? SG_PLAIN_MAX
                                                                             : SG_NOT_PLAIN;
}

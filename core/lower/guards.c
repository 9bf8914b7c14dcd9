// Guards. Where the host would raise, or give what 64 bits cannot hold, a guarded function gives
// up, and the call runs on the host. Plain arithmetic has no guards, so that it can stay lazy, and
// docs/functions.md lists how it differs.
#include "lower/symbols.h"

#include <string.h>

void sg_need_guards(sg_lowering *l) {
    l->needs_guards = true;
    if (!l->budget)
        sg_raise(SG_LOWERING_ERROR, "it needs guards");
}

void sg_give_up_if(sg_lowering *l, sg_term *condition) {
    sg_term *gives_up = sg_and(&l->terms, l->is_reached, condition);
    if (gives_up != l->terms.no)
        sg_add_statement(&l->terms, "$0 = select($0, 0, $1)", l->budget, gives_up, NULL);
}

sg_term *sg_whole_term(sg_lowering *l, sg_term *number) {
    if (number->kind == SG_IS_INTEGER)
        return number;
    if (l->budget)
        sg_give_up_if(l,
                      sg_term_of(&l->terms, SG_IS_BOOLEAN,
                                 "is_past_integers($0) | (floor($0) != $0)", number, NULL, NULL));
    return sg_term_of(&l->terms, SG_IS_INTEGER, "$0 as Int64", number, NULL, NULL);
}

typedef enum { ALWAYS, ON_INTEGERS, TO_INTEGER, TO_REAL } occasion;

// In a pattern, $0 and $1 are the operands and $2 is the result.
typedef struct {
    const char *names; // with a space on each side of each
    sg_host host;
    int count; // 0 for any
    occasion when;
    const char *pattern;
} guard;

static const char ZERO_DIVISOR[] = "$1 == 0",
                  NOT_FINITE[] = "not (is_finite($2) | is_nan($0 as Float64))";

// clang-format off
static const guard guards[] = {
    {" + ",             SG_PYTHON, 2, ON_INTEGERS, "(($0 ^ $2) & ($1 ^ $2)) < 0"},
    {" - ",             SG_PYTHON, 2, ON_INTEGERS, "(($0 ^ $1) & ($0 ^ $2)) < 0"},
    {" - ",             SG_PYTHON, 1, ON_INTEGERS, "($0 & $2) < 0"},
    {" abs math.gcd ",  SG_PYTHON, 0, ON_INTEGERS, "$2 < 0"},
    {" * math.lcm ",    SG_PYTHON, 2, ON_INTEGERS, "product_may_overflow($0, $1)"},
    {" / // % ",        SG_PYTHON, 2, ALWAYS,      ZERO_DIVISOR},
    {" // ",            SG_PYTHON, 2, ON_INTEGERS, "($0 & $1 & $2) < 0"},
    {" / ",             SG_PYTHON, 2, ON_INTEGERS, "is_past_floats($0) | is_past_floats($1)"},
    {" ** pow ",        SG_PYTHON, 2, ON_INTEGERS, "power_may_overflow($0, $1)"},
    {" << ",            SG_PYTHON, 2, ALWAYS,      "(to_bits($1) > 62) | (($2 >> $1) != $0)"},
    {" >> ",            SG_PYTHON, 2, ALWAYS,      "$1 < 0"},
    {" math.isqrt ",    SG_PYTHON, 1, ALWAYS,      "$0 < 0"},
    {" math.log ",      SG_PYTHON, 2, ALWAYS,      "$1 <= 0"},
    {" int round math.floor math.ceil math.trunc ", SG_PYTHON, 1, TO_INTEGER, "is_past_integers($0)"},
    {" ** pow math.pow math.fmod math.fma math.ldexp math.hypot math.sqrt math.exp math.exp2"
     " math.expm1 math.log math.log2 math.log10 math.log1p math.sin math.cos math.tan math.asin"
     " math.acos math.sinh math.cosh math.acosh math.atanh ", SG_PYTHON, 0, TO_REAL, NOT_FINITE},
    {" // % math.fmod ",       SG_LUA, 2, ON_INTEGERS, ZERO_DIVISOR},
    {" math.floor math.ceil ", SG_LUA, 1, TO_INTEGER,  "is_past_integers($0)"},
};
// clang-format on

static bool applies(const guard *g, sg_term *const *x, const sg_term *result) {
    bool are_integers = x[0]->kind == SG_IS_INTEGER && (!x[1] || x[1]->kind == SG_IS_INTEGER);
    if (g->count && g->count != (x[1] ? 2 : 1))
        return false;
    if (g->pattern == ZERO_DIVISOR && x[1] && x[1]->form == SG_CONSTANT_TERM && x[1]->bits << 1)
        return false;
    switch (g->when) {
    case ON_INTEGERS: return are_integers;
    case TO_INTEGER: return !are_integers;
    case TO_REAL: return result->kind == SG_IS_REAL;
    default: return true;
    }
}

static bool is_small_step(const sg_term *term) {
    enum { LARGEST = 1 << 16 };
    return term->form == SG_CONSTANT_TERM && term->bits + LARGEST <= (sg_bits)2 * LARGEST;
}

// Counters need no guard, which keeps loops lean.
static bool is_modest_sum(const char *name, sg_term *const *x, sg_term *sum) {
    bool adds = strcmp(name, "+") == 0;
    if (!(adds || strcmp(name, "-") == 0) || !x[1] || sum->kind != SG_IS_INTEGER ||
        !(x[0]->facts & x[1]->facts & SG_MODEST))
        return false;
    if (is_small_step(x[0]) || is_small_step(x[1]))
        sum->facts |= SG_MODEST | (adds ? x[0]->facts & x[1]->facts & SG_NOT_NEGATIVE : 0);
    return true;
}

void sg_guard_operation(sg_lowering *l, const char *name, sg_term *const *x, sg_term *result) {
    if (!l->budget || l->never_raises || is_modest_sum(name, x, result))
        return;
    const char *word = sg_format(" %s ", name);
    for (const guard *g = guards; g < guards + SG_COUNT(guards); g++)
        if (g->host == l->host && strstr(g->names, word) && applies(g, x, result))
            sg_give_up_if(l, sg_term_of(&l->terms, SG_IS_BOOLEAN, g->pattern, x[0], x[1], result));
}

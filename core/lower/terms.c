#include "lower/terms.h"

#include "ir/fold.h"

#include <math.h>

// Helpers are inlined at each call, so a short function can unfold into any number.
enum { MOST_TERMS = 20000 };

static sg_term *add(sg_terms *terms, sg_term term) {
    if (terms->all.count == MOST_TERMS)
        sg_raise(SG_LOWERING_ERROR, "it is too long");
    sg_term *added = sg_copy(sg_scratch(), &term, sizeof term);
    if (term.form == SG_CONSTANT_TERM || term.form == SG_INPUT_TERM)
        SG_PUSH(sg_scratch(), terms->leaves, added);
    else
        SG_PUSH(sg_scratch(), terms->all, added);
    return added;
}

void sg_terms_start(sg_terms *terms) {
    *terms = (sg_terms){0};
    terms->no = add(terms, (sg_term){SG_CONSTANT_TERM, SG_IS_BOOLEAN, .bits = false});
    terms->yes = add(terms, (sg_term){SG_CONSTANT_TERM, SG_IS_BOOLEAN, .bits = true});
}

sg_dtype sg_dtype_of_kind(sg_kind kind) {
    return kind == SG_IS_REAL ? SG_F64 : kind == SG_IS_INTEGER ? SG_I64 : SG_BOOL;
}

unsigned sg_facts_about(const sg_value *number) {
    double real = number->kind == SG_REAL ? number->real : (double)number->integer;
    return (real >= 0 ? SG_NOT_NEGATIVE : 0) |
           (fabs(real) < 0x1p53 || !isfinite(real) ? SG_SMALL | SG_MODEST : 0);
}

static sg_term *constant(sg_terms *terms, sg_kind kind, sg_value number, sg_bits bits) {
    return add(terms, (sg_term){SG_CONSTANT_TERM, kind, sg_facts_about(&number), .bits = bits});
}

sg_term *sg_integer_term(sg_terms *terms, int64_t integer) {
    return constant(terms, SG_IS_INTEGER, sg_integer(integer), (sg_bits)integer);
}

sg_term *sg_real_term(sg_terms *terms, double real) {
    return constant(terms, SG_IS_REAL, sg_real(real), sg_bits_from_real(SG_F64, real));
}

sg_term *sg_input_term(sg_terms *terms, sg_kind kind, uint32_t position, unsigned facts) {
    return add(terms, (sg_term){SG_INPUT_TERM, kind, facts, .bits = position});
}

sg_term *sg_term_of(sg_terms *terms, sg_kind kind, const char *pattern, sg_term *a, sg_term *b,
                    sg_term *c) {
    return add(terms, (sg_term){SG_OTHER_TERM, kind, .pattern = pattern, .operands = {a, b, c}});
}

sg_term *sg_variable_term(sg_terms *terms, sg_term *start, unsigned facts) {
    return add(terms, (sg_term){SG_VARIABLE_TERM, start->kind, facts, .pattern = "$0",
                                .operands = {start}});
}

sg_term *sg_narrow_variable_term(sg_terms *terms, int32_t start) {
    return add(terms, (sg_term){SG_VARIABLE_TERM, SG_IS_INTEGER, .pattern = sg_format("%d", start),
                                .is_narrow = true});
}

void sg_add_statement(sg_terms *terms, const char *pattern, sg_term *a, sg_term *b, sg_term *c) {
    add(terms, (sg_term){SG_STATEMENT_TERM, .pattern = pattern, .operands = {a, b, c}});
}

sg_term *sg_zero_term(sg_terms *terms, sg_kind kind) {
    return kind == SG_IS_BOOLEAN ? terms->no : sg_widen_term(terms, terms->no, kind);
}

sg_term *sg_widen_term(sg_terms *terms, sg_term *term, sg_kind kind) {
    if (term->kind == kind)
        return term;
    if (term->form == SG_CONSTANT_TERM)
        return kind == SG_IS_REAL ? sg_real_term(terms, (double)(int64_t)term->bits)
                                  : sg_integer_term(terms, (int64_t)term->bits);
    sg_term *wide = sg_term_of(terms, kind, kind == SG_IS_REAL ? "$0 as Float64" : "$0 as Int64",
                               term, NULL, NULL);
    wide->facts =
        term->kind == SG_IS_BOOLEAN ? SG_NOT_NEGATIVE | SG_SMALL | SG_MODEST : term->facts;
    return wide;
}

bool sg_term_is(const sg_term *term, double constant) {
    return term->form == SG_CONSTANT_TERM &&
           term->bits == sg_bits_from_real(sg_dtype_of_kind(term->kind), constant) &&
           (term->kind == SG_IS_REAL || constant == trunc(constant));
}

static sg_term *with_form(sg_term_form form, sg_term *term) {
    term->form = form;
    return term;
}

sg_term *sg_not(sg_terms *terms, sg_term *a) {
    if (a->form == SG_CONSTANT_TERM)
        return a->bits ? terms->no : terms->yes;
    if (a->form == SG_NOT_TERM)
        return a->operands[0];
    return with_form(SG_NOT_TERM, sg_term_of(terms, SG_IS_BOOLEAN, "not $0", a, NULL, NULL));
}

static bool are_opposite(const sg_term *a, const sg_term *b) {
    return (a->form == SG_NOT_TERM && a->operands[0] == b) ||
           (b->form == SG_NOT_TERM && b->operands[0] == a);
}

sg_term *sg_and(sg_terms *terms, sg_term *a, sg_term *b) {
    if (a == terms->no || b == terms->no || are_opposite(a, b))
        return terms->no;
    if (a == terms->yes || b == terms->yes || a == b)
        return a == terms->yes ? b : a;
    return with_form(SG_AND_TERM, sg_term_of(terms, SG_IS_BOOLEAN, "$0 & $1", a, b, NULL));
}

sg_term *sg_or(sg_terms *terms, sg_term *a, sg_term *b) {
    if (a == terms->yes || b == terms->yes || are_opposite(a, b))
        return terms->yes;
    if (a == terms->no || b == terms->no || a == b)
        return a == terms->no ? b : a;
    if (a->form == SG_AND_TERM && b->form == SG_AND_TERM && a->operands[0] == b->operands[0])
        return sg_and(terms, a->operands[0], sg_or(terms, a->operands[1], b->operands[1]));
    return sg_term_of(terms, SG_IS_BOOLEAN, "$0 | $1", a, b, NULL);
}

sg_term *sg_choice(sg_terms *terms, sg_term *condition, sg_term *a, sg_term *b) {
    if (condition->form == SG_CONSTANT_TERM || a == b)
        return condition == terms->yes ? a : b;
    if (condition->form == SG_NOT_TERM)
        return sg_choice(terms, condition->operands[0], b, a);
    if (a == terms->yes || a == condition)
        return sg_or(terms, condition, b);
    if (b == terms->no || b == condition)
        return sg_and(terms, condition, a);
    if (a == terms->no)
        return sg_and(terms, sg_not(terms, condition), b);
    if (b == terms->yes)
        return sg_or(terms, sg_not(terms, condition), a);
    sg_term *choice = sg_term_of(terms, a->kind, "select($2, $1, $0)", condition, a, b);
    choice->facts = a->facts & b->facts;
    return with_form(SG_CHOICE_TERM, choice);
}

#include "lower/symbols.h"

#include <inttypes.h>

void sg_refuse(const sg_lowering *l, const char *construct) {
    sg_raise(SG_LOWERING_ERROR, "%s uses %s%s", l->helper ? l->helper : "it", construct,
             l->line ? sg_format(" on line %" PRId64, l->line) : "");
}

// A symbol that can be of only one kind needs no condition.
const sg_symbol *sg_settled_symbol(sg_lowering *l, sg_symbol symbol) {
    int count = 0, last = 0;
    for (int kind = 0; kind < SG_KIND_COUNT; kind++) {
        if (symbol.is[kind] == l->terms.no)
            symbol.is[kind] = NULL;
        count += symbol.is[kind] != NULL;
        last = symbol.is[kind] ? kind : last;
    }
    if (count == 1)
        symbol.is[last] = l->terms.yes;
    return sg_copy(sg_scratch(), &symbol, sizeof symbol);
}

const sg_symbol *sg_symbol_of(sg_lowering *l, sg_term *term) {
    sg_symbol symbol = {0};
    sg_kind kind = term ? term->kind : SG_IS_NIL;
    symbol.is[kind] = l->terms.yes;
    symbol.as[kind] = term;
    return sg_settled_symbol(l, symbol);
}

const sg_symbol *sg_symbol_choice(sg_lowering *l, sg_term *condition, const sg_symbol *a,
                                  const sg_symbol *b) {
    static const sg_symbol either = {.unusable = "a function that is chosen by a condition"};
    sg_terms *terms = &l->terms;
    if (a == b || condition->form == SG_CONSTANT_TERM)
        return condition == terms->yes ? a : b;
    if (a->unusable || b->unusable)
        return a->unusable ? a : b;
    if (a->series || b->series)
        return sg_series_choice(l, condition, a, b);
    if (a->function || b->function)
        return a->function == b->function ? a : &either;
    sg_symbol chosen = {0};
    for (int kind = 0; kind < SG_KIND_COUNT; kind++) {
        chosen.is[kind] = sg_choice(terms, condition, a->is[kind] ? a->is[kind] : terms->no,
                                    b->is[kind] ? b->is[kind] : terms->no);
        chosen.as[kind] = !a->is[kind]   ? b->as[kind]
                          : !b->is[kind] ? a->as[kind]
                                         : sg_choice(terms, condition, a->as[kind], b->as[kind]);
    }
    return sg_settled_symbol(l, chosen);
}

const sg_symbol *sg_expect_data(const sg_lowering *l, const sg_symbol *symbol) {
    if (!sg_is_data(symbol))
        sg_refuse(l, symbol->unusable ? symbol->unusable
                     : symbol->series ? "a sequence as a value"
                                      : "a function as a value");
    return symbol;
}

sg_kind sg_widest_kind(const sg_symbol *symbol) {
    int kind = SG_IS_REAL;
    while (kind > SG_IS_NIL && !symbol->is[kind])
        kind--;
    return (sg_kind)kind;
}

sg_term *sg_as_one_kind(sg_lowering *l, const sg_symbol *symbol, sg_kind kind) {
    sg_term *result = NULL;
    for (int own = SG_IS_BOOLEAN; own < SG_KIND_COUNT; own++) {
        if (!symbol->is[own])
            continue;
        sg_term *wide = sg_widen_term(&l->terms, symbol->as[own], kind);
        result = result ? sg_choice(&l->terms, symbol->is[own], wide, result) : wide;
    }
    return result;
}

sg_term *sg_decoded(sg_lowering *l, sg_term *bits, sg_kind kind) {
    const char *pattern =
        kind == SG_IS_REAL ? "float_with_bits(Float64(0), $0 as UInt64)" : "$0 != 0";
    return kind == SG_IS_INTEGER ? bits : sg_term_of(&l->terms, kind, pattern, bits, NULL, NULL);
}

static sg_term *truth_of_term(sg_lowering *l, sg_term *term) {
    if (term->kind == SG_IS_BOOLEAN)
        return term;
    if (l->host == SG_LUA)
        return l->terms.yes;
    if (term->form == SG_CONSTANT_TERM)
        return sg_term_is(term, 0.0) || sg_term_is(term, -0.0) ? l->terms.no : l->terms.yes;
    return sg_term_of(&l->terms, SG_IS_BOOLEAN, "$0 != 0", term, NULL, NULL);
}

sg_term *sg_truth_of(sg_lowering *l, const sg_symbol *symbol) {
    if (symbol->function)
        return l->terms.yes;
    sg_expect_data(l, symbol);
    sg_term *truth = symbol->is[SG_IS_NIL] ? l->terms.no : NULL;
    for (int kind = SG_IS_BOOLEAN; kind < SG_KIND_COUNT; kind++) {
        if (!symbol->is[kind])
            continue;
        sg_term *own = truth_of_term(l, symbol->as[kind]);
        truth = truth ? sg_choice(&l->terms, symbol->is[kind], own, truth) : own;
    }
    return truth;
}

const sg_symbol *sg_symbol_given(sg_lowering *l, const sg_symbol *symbol, bool truth) {
    if (!sg_is_data(symbol))
        return symbol;
    sg_term *known = truth ? l->terms.yes : l->terms.no, *opposite = sg_not(&l->terms, known);
    sg_symbol left = *symbol;
    for (int kind = 0; kind < SG_KIND_COUNT; kind++)
        if (left.is[kind] &&
            (kind == SG_IS_NIL ? l->terms.no : truth_of_term(l, left.as[kind])) == opposite)
            left.is[kind] = NULL;
    left.as[SG_IS_BOOLEAN] = known;
    return sg_settled_symbol(l, left);
}

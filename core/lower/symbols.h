// What a host's variable holds, for all elements at once. Its kind may differ from element to
// element, as that of `v if v > 0 else 0` does for a float, so it has a term for each kind.
#pragma once

#include "lower/terms.h"

typedef struct {
    sg_term *is[SG_KIND_COUNT]; // the condition that it is of that kind; NULL if it never is
    sg_term *as[SG_KIND_COUNT]; // its value then
    const struct sg_described *function; // if it is a function, and so of no kind
    const char *unusable;                // if it cannot be read: the construct to refuse
} sg_symbol;

// Where a lowering has got to.
typedef struct {
    sg_terms terms;
    sg_host host;
    sg_term *is_reached; // the condition under which an element gets here
    const char *helper;  // NULL in the function itself
    int64_t line;
    uint32_t depth, calls;
} sg_lowering;

// `construct` completes "it uses ...".
_Noreturn void sg_refuse(const sg_lowering *l, const char *construct);

const sg_symbol *sg_symbol_of(sg_lowering *l, sg_term *term); // nil for NULL
const sg_symbol *sg_symbol_choice(sg_lowering *l, sg_term *condition, const sg_symbol *a,
                                  const sg_symbol *b);
const sg_symbol *sg_expect_data(const sg_lowering *l, const sg_symbol *symbol); // not a function
sg_kind sg_widest_kind(const sg_symbol *symbol);
sg_term *sg_as_one_kind(sg_lowering *l, const sg_symbol *symbol, sg_kind kind); // it is never nil

sg_term *sg_truth_of(sg_lowering *l, const sg_symbol *symbol);
// What is left of it on a branch that is taken only if its truth is `truth`.
const sg_symbol *sg_symbol_given(sg_lowering *l, const sg_symbol *symbol, bool truth);

// operators.c. An operator or a built-in function, by the host's name for it.
const sg_symbol *sg_apply_operator(sg_lowering *l, const char *name,
                                   const sg_symbol *const *operands, uint32_t count);
bool sg_is_operator(const sg_lowering *l, const char *name);
sg_plain_form sg_plain_form_of(const sg_term *result); // of a function of two arguments

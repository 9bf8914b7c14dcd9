// Terms to a function of the kernel language. No text of the user's reaches it.
#include "lower/terms.h"

#include <inttypes.h>
#include <string.h>

// The heaviest function, inlined, stays well within the limit on a kernel's instructions.
enum { TERMS_PER_WEIGHT = 64, MOST_WEIGHT = 96 };

static void mark_needed(const sg_terms *terms, sg_term *result) {
    result->name = 1;
    for (uint32_t i = terms->all.count; i-- > 0;) {
        const sg_term *term = terms->all.items[i];
        for (int k = 0; term->name && k < 3; k++)
            if (term->operands[k])
                term->operands[k]->name = 1;
        if (term->name && term->needed_if)
            term->needed_if->name = 1;
    }
}

static const char *type_of(const sg_term *term) {
    return sg_dtypes[sg_dtype_of_kind(term->kind)].source_name;
}

static void print_constant(sg_text *text, const sg_term *term) {
    if (term->kind == SG_IS_REAL)
        sg_text_add(text, "float_with_bits(Float64(0), 0x%" PRIx64 ")", term->bits);
    else if (term->kind == SG_IS_INTEGER)
        sg_text_add(text, "%" PRId64, (int64_t)term->bits);
    else
        sg_text_add(text, "%s", term->bits ? "true" : "false");
}

// A costly term is skipped where no element takes its branch.
static void print_operation(sg_text *text, const sg_term *term) {
    bool is_guarded = term->needed_if && term->needed_if->form != SG_CONSTANT_TERM;
    if (is_guarded)
        sg_text_add(text, "if t%u { ", term->needed_if->name);
    for (const char *next = term->pattern; *next; next++) {
        if (*next == '$')
            sg_text_add(text, "t%u", term->operands[*++next - '0']->name);
        else
            sg_text_put(text, next, 1);
    }
    if (is_guarded)
        sg_text_add(text, " } else { %s(0) }", type_of(term));
}

// Gives the position of the parameter that holds it.
static uint32_t take_input(sg_lowered *lowered, const sg_term *input, uint32_t argument_count) {
    if (input->bits < argument_count)
        return (uint32_t)input->bits;
    if (argument_count + lowered->capture_count == SG_MOST_LOWERED_OPERANDS)
        sg_raise(SG_LOWERING_ERROR, "it reads more than %d arguments and captured numbers",
                 SG_MOST_LOWERED_OPERANDS);
    lowered->captures[lowered->capture_count] = (uint32_t)input->bits - argument_count;
    return argument_count + lowered->capture_count++;
}

static const char *print_body(sg_lowered *lowered, const sg_terms *terms, const sg_term *result,
                              uint32_t argument_count) {
    sg_text text = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < terms->all.count; i++) {
        sg_term *term = terms->all.items[i];
        if (!term->name)
            continue;
        term->name = ++count;
        lowered->weight += term->needed_if != NULL;
        sg_text_add(&text, "    let t%u: %s = ", term->name, type_of(term));
        if (term->form == SG_CONSTANT_TERM)
            print_constant(&text, term);
        else if (term->form == SG_INPUT_TERM)
            sg_text_add(&text, "x%u as %s", take_input(lowered, term, argument_count),
                        type_of(term));
        else
            print_operation(&text, term);
        sg_text_add(&text, "\n");
    }
    lowered->weight += count / TERMS_PER_WEIGHT;
    sg_text_add(&text, "    t%u\n", result->name);
    return text.data;
}

sg_lowered sg_print_terms(const sg_terms *terms, sg_term *result, uint32_t argument_count) {
    sg_lowered lowered = {.result = sg_dtype_of_kind(result->kind)};
    mark_needed(terms, result);
    const char *body = print_body(&lowered, terms, result, argument_count);
    if (lowered.weight > MOST_WEIGHT)
        sg_raise(SG_LOWERING_ERROR, "it is too long");
    sg_text text = {0};
    for (uint32_t i = 0; i < argument_count + lowered.capture_count; i++)
        sg_text_add(&text, "%sx%u", i ? ", " : "(", i);
    sg_text_add(&text, ") {\n%s}\n", body);
    sg_uint128 digest = sg_digest(0, text.data, text.length);
    lowered.name =
        sg_format("lowered_%016" PRIx64 "%016" PRIx64, (uint64_t)(digest >> 64), (uint64_t)digest);
    lowered.source = sg_format("fun %s%s", lowered.name, text.data);
    return lowered;
}

#include "lower/walk.h"

#include "ir/fold.h"

bool sg_describes_table(const sg_value *description) {
    return description->kind == SG_SEQUENCE && description->count &&
           description->items[0].kind == SG_BOOLEAN;
}

static bool is_function(const sg_value *description) {
    return description->kind == SG_SEQUENCE && description->count >= SG_FIRST_OUTER &&
           !sg_describes_table(description);
}

static bool is_captured_number(const sg_value *description) {
    return description->kind == SG_INTEGER || description->kind == SG_REAL;
}

const char *sg_function_name(const sg_value *function) {
    bool has_items = function->kind == SG_SEQUENCE && function->count;
    return sg_expect_string(has_items ? &function->items[0] : function, "a function's name");
}

static void add_to_survey(sg_survey *survey, const sg_value *value, bool is_in_table) {
    uint64_t head[2] = {value->kind,
                        value->kind == SG_BOOLEAN ? (size_t)value->integer : value->count};
    if (is_captured_number(value) && is_in_table)
        head[1] = value->kind == SG_REAL ? sg_bits_from_real(SG_F64, value->real)
                                         : (uint64_t)value->integer;
    else if (is_captured_number(value)) {
        head[1] = value->is_huge || value->is_unsigned ? UINT64_MAX : sg_facts_about(value);
        SG_PUSH(sg_scratch(), survey->numbers, value);
    }
    survey->key = sg_digest(survey->key, head, sizeof head);
    if (value->kind == SG_STRING)
        survey->key = sg_digest(survey->key, value->string, value->count);
    for (size_t i = 0; value->kind == SG_SEQUENCE && i < value->count; i++)
        add_to_survey(survey, &value->items[i], sg_describes_table(value));
}

sg_survey sg_survey_function(const sg_value *function, const sg_usage *usage) {
    sg_survey survey = {sg_digest(0, usage, offsetof(sg_usage, arguments) + usage->count), {0}};
    add_to_survey(&survey, function, false);
    return survey;
}

// Counts the numbers in the survey's order.
static sg_described describe(const sg_value *value, uint32_t *inputs) {
    sg_described thing = {.description = value};
    if (is_captured_number(value))
        thing.input = (*inputs)++;
    else if (value->kind != SG_NIL && value->kind != SG_BOOLEAN && !sg_describes_table(value))
        sg_function_name(value); // which checks its form
    if (!is_function(value))
        return thing;
    thing.code = sg_parse_code(sg_expect_string(&value->items[1], "a function's code"));
    thing.outers = SG_SCRATCH(sg_described, value->count);
    for (size_t i = SG_FIRST_OUTER; i < value->count; i++)
        thing.outers[i - SG_FIRST_OUTER] = describe(&value->items[i], inputs);
    return thing;
}

static sg_kind kind_of(sg_dtype dtype) {
    return dtype == SG_BOOL ? SG_IS_BOOLEAN : sg_is_float(dtype) ? SG_IS_REAL : SG_IS_INTEGER;
}

static const sg_symbol *argument(sg_lowering *l, sg_dtype dtype, uint32_t position) {
    unsigned facts = (sg_dtypes[dtype].kind == 'u' ? SG_NOT_NEGATIVE : 0) |
                     (sg_is_integer(dtype) && sg_size_of(dtype) < 8 ? SG_SMALL | SG_MODEST : 0);
    sg_term *input = sg_input_term(&l->terms, kind_of(dtype), position, facts);
    if (l->budget && l->host == SG_PYTHON && dtype == SG_U64)
        sg_give_up_if(l, sg_term_of(&l->terms, SG_IS_BOOLEAN, "$0 < 0", input, NULL, NULL));
    return sg_symbol_of(l, input);
}

// The total of a guarded fold stays given up.
static const sg_symbol *total_so_far(sg_lowering *l, sg_kind kind) {
    sg_term *bits = sg_input_term(&l->terms, SG_IS_INTEGER, 0, 0);
    sg_give_up_if(l, sg_term_of(&l->terms, SG_IS_BOOLEAN, "$0 == $1", bits,
                                sg_integer_term(&l->terms, SG_GAVE_UP), NULL));
    return sg_symbol_of(l, sg_decoded(l, bits, kind));
}

static sg_term *encoded(sg_lowering *l, sg_term *result) {
    sg_term *bits = sg_term_of(&l->terms, SG_IS_INTEGER,
                               result->kind == SG_IS_REAL ? "to_bits($0) as Int64" : "$0 as Int64",
                               result, NULL, NULL);
    return sg_term_of(&l->terms, SG_IS_INTEGER, "select($0, $1, $2 <= 0)", bits,
                      sg_integer_term(&l->terms, SG_GAVE_UP), l->budget);
}

static bool has_statements(const sg_terms *terms) {
    for (uint32_t i = 0; i < terms->all.count; i++)
        if (terms->all.items[i]->form == SG_STATEMENT_TERM)
            return true;
    return false;
}

// An array, or the total of a fold, has one type.
static sg_term *settle(sg_lowering *l, const sg_symbol *result, const sg_usage *usage) {
    if (usage->purpose == SG_FOR_TRUTH)
        return sg_truth_of(l, result);
    if (sg_expect_data(l, result)->is[SG_IS_NIL])
        sg_raise(SG_LOWERING_ERROR, "it may return %s", l->host == SG_LUA ? "nil" : "None");
    sg_kind kind = sg_widest_kind(result);
    if (usage->purpose == SG_FOR_FOLD) {
        if (l->has_numpy_scalars) // The host would give that, and not a plain number.
            sg_raise(SG_LOWERING_ERROR, "its total may be a NumPy scalar or an array");
        sg_kind total = kind_of(usage->arguments[0]);
        kind = SG_MAX_OF(kind, total);
        if (kind != SG_IS_BOOLEAN && (result->is[SG_IS_BOOLEAN] || total == SG_IS_BOOLEAN))
            sg_raise(SG_LOWERING_ERROR, "its total may be a boolean or a number");
    }
    return sg_as_one_kind(l, result, kind);
}

typedef struct {
    const sg_value *function;
    const sg_usage *usage;
    sg_lowering l;
    sg_lowered lowered;
} attempt;

static void start(sg_lowering *l, sg_host host) {
    *l = (sg_lowering){.host = host, .needs_guards = l->needs_guards};
    sg_terms_start(&l->terms);
    l->is_reached = l->terms.yes;
    if (l->needs_guards)
        l->budget = sg_narrow_variable_term(&l->terms, SG_MOST_ROUNDS);
}

static void lower(void *context) {
    attempt *a = context;
    sg_lowering *l = &a->l;
    const sg_usage *usage = a->usage;
    start(l, usage->host);
    uint32_t inputs = usage->count;
    sg_described described = describe(a->function, &inputs);
    const sg_symbol *arguments[SG_MOST_LOWERED_OPERANDS];
    for (uint32_t i = 0; i < usage->count; i++)
        arguments[i] = l->budget && usage->purpose == SG_FOR_FOLD && i == 0
                           ? total_so_far(l, kind_of(usage->arguments[0]))
                           : argument(l, usage->arguments[i], i);
    const sg_symbol *result =
        sg_call_described(l, &described, (sg_symbolic_arguments){arguments, usage->count, ""});
    sg_term *settled = settle(l, result, usage);
    bool may_give_up = has_statements(&l->terms);
    a->lowered =
        sg_print_terms(&l->terms, may_give_up ? encoded(l, settled) : settled, usage->count);
    if (may_give_up && settled->kind == SG_IS_REAL && usage->purpose == SG_FOR_VALUE) {
        sg_lowered plain = sg_print_terms(&l->terms, settled, usage->count);
        a->lowered.plain_name = plain.name;
        a->lowered.plain_source = plain.source;
    }
    a->lowered.result = sg_dtype_of_kind(settled->kind);
    a->lowered.plain_form = l->budget ? SG_NOT_PLAIN : sg_plain_form_of(settled);
    a->lowered.is_guarded = l->needs_guards;
    a->lowered.may_give_up = may_give_up;
    a->lowered.has_loops = l->has_loops;
    a->lowered.may_be_narrower =
        l->budget && usage->purpose != SG_FOR_TRUTH && result->is[settled->kind] != l->terms.yes;
}

sg_lowered sg_lower(const sg_value *function, const sg_usage *usage) {
    attempt a = {function, usage, .l = {.needs_guards = false}};
    if (sg_try(lower, &a))
        return a.lowered;
    if (!a.l.needs_guards)
        sg_raise_again();
    lower(&a);
    return a.lowered;
}

// Recognises what `for` makes of a range that counts up.
#include "ir/analysis.h"
#include "ir/builder.h"
#include "ir/fold.h"

// The nearest instruction in that direction that is not a constant.
static const sg_instruction *beside(const sg_instruction *i, int direction) {
    do
        i += direction;
    while (i->op == SG_OP_CONST);
    return i;
}

static bool is_integer_constant(const sg_ir *ir, sg_ref value, sg_int128 *integer) {
    sg_bits bits;
    if (!sg_is_constant(ir, value, &bits) || !sg_is_integer(sg_type_of(ir, value)))
        return false;
    *integer = sg_integer_from_bits(sg_type_of(ir, value), bits);
    return true;
}

static bool sets(const sg_instruction *i, uint32_t variable) {
    return i->op == SG_OP_SET && i->target == variable;
}

// LOOP; i = GET counter; EXIT if end <= i; ...; SET counter = i + step; END
sg_range sg_find_range(const sg_ir *ir, const sg_structure *structure, sg_ref loop) {
    const sg_instruction *code = ir->code.items, *get = beside(&code[loop], 1),
                         *advance = beside(&code[structure->close[loop]], -1);
    if (get->op != SG_OP_GET || !sets(advance, get->target))
        return (sg_range){0};
    const sg_instruction *test = beside(get, 1), *exit = beside(test, 1),
                         *sum = &code[advance->operands[0]];
    sg_range range = {(sg_ref)(get - code), test->operands[0], (sg_ref)(exit - code), 0};
    bool is_counted = test->op == SG_OP_LE && test->operands[1] == range.counter &&
                      range.end != range.counter && exit->op == SG_OP_EXIT &&
                      exit->target == loop && &code[exit->operands[0]] == test &&
                      sum->op == SG_OP_ADD && sum->operands[0] == range.counter &&
                      is_integer_constant(ir, sum->operands[1], &range.step) && range.step > 0;
    return is_counted ? range : (sg_range){0};
}

sg_counter sg_find_counter(const sg_ir *ir, const sg_structure *structure, sg_ref loop) {
    sg_range range = sg_find_range(ir, structure, loop);
    const sg_instruction *code = ir->code.items, *start = beside(&code[loop], -1),
                         *get = &code[range.counter];
    sg_int128 first, end, step = range.step;
    if (!range.exit || !sets(start, get->target) ||
        !is_integer_constant(ir, start->operands[0], &first) ||
        !is_integer_constant(ir, range.end, &end))
        return (sg_counter){0};
    bool wraps = end - 1 + step > sg_highest_integer(get->type);
    if (first >= end || wraps)
        return (sg_counter){0};
    return (sg_counter){.value = range.counter,
                        .rounds = (uint64_t)((end - first + step - 1) / step),
                        .bound = (uint64_t)SG_MAX_OF(-first, end),
                        .may_be_negative = first < 0};
}

double sg_times_run(const sg_ir *ir, const sg_structure *structure, sg_ref at,
                    double other_rounds) {
    double times = 1;
    for (sg_ref arm = structure->arm[at]; arm; arm = structure->arm[arm]) {
        if (ir->code.items[arm].op != SG_OP_LOOP)
            continue;
        uint64_t rounds = sg_find_counter(ir, structure, arm).rounds;
        times *= rounds ? (double)rounds : other_rounds;
    }
    return times;
}

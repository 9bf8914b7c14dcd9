// Recognises what `for` makes of a constant range that counts up.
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

// SET counter = first; LOOP; i = GET counter; EXIT if end <= i; ...; SET counter = i + step; END
sg_counter sg_find_counter(const sg_ir *ir, const sg_structure *structure, sg_ref loop) {
    const sg_instruction *code = ir->code.items, *start = beside(&code[loop], -1),
                         *get = beside(&code[loop], 1),
                         *advance = beside(&code[structure->close[loop]], -1);
    if (get->op != SG_OP_GET || !sets(start, get->target) || !sets(advance, get->target))
        return (sg_counter){0};
    const sg_instruction *test = beside(get, 1), *exit = beside(test, 1),
                         *sum = &code[advance->operands[0]];
    sg_int128 first, end, step;
    if (test->op != SG_OP_LE || &code[test->operands[1]] != get || exit->op != SG_OP_EXIT ||
        exit->target != loop || &code[exit->operands[0]] != test || sum->op != SG_OP_ADD ||
        &code[sum->operands[0]] != get || !is_integer_constant(ir, start->operands[0], &first) ||
        !is_integer_constant(ir, test->operands[0], &end) ||
        !is_integer_constant(ir, sum->operands[1], &step))
        return (sg_counter){0};
    bool wraps = end - 1 + step > sg_highest_integer(get->type);
    if (step <= 0 || first >= end || wraps)
        return (sg_counter){0};
    return (sg_counter){.value = (sg_ref)(get - code),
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

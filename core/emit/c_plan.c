// Choosing a gang's size, how each value is kept, and where gangs pause for one another.
#include "emit/c_writer.h"
#include "ir/fold.h"

enum { LONGEST_STEP = 1 << 16, DEEPEST_RANGE = 4, MANY_ZEROS = 32, LOOP_WEIGHT = 8 };

// Vector instructions in a kernel. Fewer leave more registers for copies, and compile sooner.
enum { TINY_KERNEL = 80, SMALL_KERNEL = 1200 };

static const sg_c_form VECTOR = {.kind = SG_C_VECTOR};

static const sg_instruction *code_at(const sg_c_writer *w, sg_ref at) {
    return &w->ir->code.items[at];
}

static bool is_scalar(sg_c_form form) {
    return form.kind == SG_C_UNIFORM || (form.kind == SG_C_STEPPED && !form.step);
}

static bool is_stepped(sg_c_form form) {
    return form.kind <= SG_C_STEPPED;
}

static uint8_t lane_bits(const sg_c_writer *w) {
    return (uint8_t)__builtin_ctz(w->lanes);
}

// Its lanes differ only in their lowest bits, so they cannot wrap.
static bool is_aligned(const sg_c_writer *w, sg_c_form form) {
    return form.kind == SG_C_STEPPED && form.step == 1 && form.zeros >= lane_bits(w);
}

static uint8_t known_zeros(const sg_c_writer *w, const sg_instruction *i) {
    uint8_t a = w->forms[i->operands[0]].zeros, b = w->forms[i->operands[1]].zeros;
    if (!sg_is_integer(i->type))
        return 0;
    switch (i->op) {
    case SG_OP_CONST: return (uint8_t)__builtin_ctzll(i->bits | 1ULL << MANY_ZEROS);
    case SG_OP_ADD:
    case SG_OP_SUB: return SG_MIN_OF(a, b);
    case SG_OP_MUL: return (uint8_t)SG_MIN_OF(a + b, MANY_ZEROS);
    case SG_OP_AND: return SG_MAX_OF(a, b);
    case SG_OP_SHL:
    case SG_OP_CAST:
    case SG_OP_BITCAST: return a;
    default: return 0;
    }
}

static sg_c_form stepped(int64_t step) {
    bool fits = step >= -LONGEST_STEP && step <= LONGEST_STEP;
    return fits ? (sg_c_form){.kind = SG_C_STEPPED, .step = (int32_t)step} : VECTOR;
}

// Of an operation on an aligned value and the constant `k`.
static sg_c_form split_aligned(const sg_c_writer *w, const sg_instruction *i, int64_t k) {
    bool is_multiple = !sg_is_signed(i->type) && k > 0 && k % w->lanes == 0;
    sg_c_form low = stepped(1);
    low.zeros = lane_bits(w);
    switch (i->op) {
    case SG_OP_DIV: return is_multiple ? stepped(0) : VECTOR;
    case SG_OP_REM: return is_multiple ? low : VECTOR;
    case SG_OP_SHR: return k >= lane_bits(w) ? stepped(0) : VECTOR;
    case SG_OP_AND: return (k & (w->lanes - 1)) == w->lanes - 1 ? low : VECTOR;
    default: return VECTOR;
    }
}

static bool is_small_constant(const sg_c_writer *w, sg_ref value, int64_t *k) {
    const sg_instruction *i = code_at(w, value);
    if (i->op != SG_OP_CONST || !sg_is_integer(i->type))
        return false;
    sg_int128 integer = sg_integer_from_bits(i->type, i->bits);
    *k = (int64_t)integer;
    return integer >= INT32_MIN && integer <= INT32_MAX;
}

static sg_c_form integer_form(const sg_c_writer *w, const sg_instruction *i) {
    sg_c_form a = w->forms[i->operands[0]], b = w->forms[i->operands[1]];
    if (!is_stepped(a) || !is_stepped(b))
        return VECTOR;
    int64_t k;
    switch (i->op) {
    case SG_OP_ADD: return stepped(a.step + b.step);
    case SG_OP_SUB: return stepped(a.step - b.step);
    case SG_OP_BITCAST: return stepped(a.step);
    case SG_OP_CAST: return sg_size_of(i->type) == 4 || is_aligned(w, a) ? stepped(a.step) : VECTOR;
    case SG_OP_MUL:
        if (is_small_constant(w, i->operands[0], &k))
            return stepped(b.step * k);
        return is_small_constant(w, i->operands[1], &k) ? stepped(a.step * k) : VECTOR;
    default:
        return is_aligned(w, a) && is_small_constant(w, i->operands[1], &k) ? split_aligned(w, i, k)
                                                                            : VECTOR;
    }
}

static sg_c_form truth_form(const sg_c_writer *w, const sg_instruction *i) {
    sg_c_form a = w->forms[i->operands[0]], b = w->forms[i->operands[1]];
    bool is_bound = i->op == SG_OP_LT && sg_size_of(sg_type_of(w->ir, i->operands[0])) == 4;
    if (i->op == SG_OP_CHECK || is_bound)
        return is_stepped(a) && a.step > 0 && is_scalar(b) ? (sg_c_form){.kind = SG_C_RANGE}
                                                           : VECTOR;
    bool joins_ranges = i->op == SG_OP_AND && a.kind != SG_C_VECTOR && b.kind != SG_C_VECTOR &&
                        a.depth + b.depth < DEEPEST_RANGE;
    return joins_ranges ? (sg_c_form){.kind = SG_C_RANGE, .depth = (uint8_t)(a.depth + b.depth + 1)}
                        : VECTOR;
}

static sg_c_form varying_form(const sg_c_writer *w, const sg_instruction *i) {
    if (i->op == SG_OP_GLOBAL_ID || i->op == SG_OP_LOCAL_INDEX)
        return (sg_c_form){.kind = SG_C_STEPPED, .step = 1, .zeros = lane_bits(w)};
    if (i->op == SG_OP_SUBGROUP_ID)
        return w->ir->subgroup_size >= w->lanes ? stepped(0) : VECTOR;
    if (!(sg_op_properties[i->op] & SG_PURE) && i->op != SG_OP_CHECK)
        return VECTOR;
    if (is_scalar(w->forms[i->operands[0]]) && is_scalar(w->forms[i->operands[1]]) &&
        is_scalar(w->forms[i->operands[2]]))
        return stepped(0);
    if (i->type == SG_BOOL)
        return truth_form(w, i);
    return sg_is_integer(i->type) && sg_size_of(i->type) >= 4 ? integer_form(w, i) : VECTOR;
}

static bool is_even(const sg_c_writer *w, const sg_instruction *i, sg_c_form form) {
    if (form.kind != SG_C_STEPPED)
        return form.kind == SG_C_UNIFORM;
    bool keeps_steps = i->op == SG_OP_ADD || i->op == SG_OP_SUB || i->op == SG_OP_MUL ||
                       i->op == SG_OP_BITCAST || i->op == SG_OP_GLOBAL_ID ||
                       i->op == SG_OP_LOCAL_INDEX;
    // An id is the one narrower value that is sure not to wrap between two copies.
    keeps_steps |= i->op == SG_OP_CAST &&
                   (sg_size_of(i->type) == 4 || !code_at(w, i->operands[0])->operands[0]);
    return form.step && keeps_steps && w->forms[i->operands[0]].is_even &&
           w->forms[i->operands[1]].is_even;
}

static void find_forms(sg_c_writer *w) {
    w->forms[0].is_even = true;
    for (sg_ref at = 1; at < w->ir->code.count; at++) {
        const sg_instruction *i = code_at(w, at);
        sg_c_form form = w->divergence.varies[at] ? varying_form(w, i) : (sg_c_form){0};
        form.zeros = is_stepped(form) ? SG_MAX_OF(form.zeros, known_zeros(w, i)) : 0;
        form.is_even = is_even(w, i, form);
        w->forms[at] = form;
    }
}

typedef struct {
    uint32_t count;
    double wide, narrow; // weighted by the loops around them
    bool has_subgroups;
} census;

static census count_vectors(const sg_c_writer *w) {
    census c = {0};
    double *weights = SG_SCRATCH(double, w->ir->code.count);
    weights[0] = 1;
    for (sg_ref at = 1; at < w->ir->code.count; at++) {
        const sg_instruction *i = code_at(w, at);
        double weight = weights[w->structure.arm[at]];
        weights[at] =
            i->op == SG_OP_LOOP ? weight * LOOP_WEIGHT : weight / (i->op == SG_OP_BLOCK ? 1 : 2);
        c.has_subgroups |= (sg_op_properties[i->op] & SG_GROUP) && i->op != SG_OP_BARRIER;
        if (w->forms[at].kind != SG_C_VECTOR || i->op == SG_OP_GET)
            continue;
        c.count++;
        if (i->type != SG_BOOL)
            *(sg_size_of(i->type) == 8 ? &c.wide : &c.narrow) += weight;
    }
    return c;
}

// A loop that the whole workgroup makes together, and that reads rows of a buffer. One gang after
// another would each go through memory in strides.
static bool streams_rows(const sg_c_writer *w, sg_ref loop) {
    if (code_at(w, loop)->op != SG_OP_LOOP || w->divergence.split_by[loop] ||
        w->divergence.left_early_by[loop])
        return false;
    bool reads_row = false;
    for (sg_ref at = loop + 1; at < w->structure.close[loop]; at++) {
        const sg_instruction *i = code_at(w, at);
        sg_c_form index = w->forms[i->operands[0]];
        if (i->op == SG_OP_LOOP || i->op == SG_OP_BARRIER ||
            (i->op == SG_OP_EXIT && i->target < loop))
            return false;
        reads_row |= i->op == SG_OP_LOAD && i->target < w->ir->buffer_count && index.is_even &&
                     index.step == 1;
    }
    return reads_row;
}

// A vector is one register of whichever width does most of the work. Compilers handle larger ones
// badly.
static void size_gang(sg_c_writer *w) {
    w->lanes = w->target.vector_bits / 32;
    find_forms(w);
    census c = count_vectors(w);
    w->mask_bits = 4 * c.wide > c.narrow ? 64 : 32;
    w->lanes = w->target.vector_bits / w->mask_bits;
    find_forms(w);
    w->copies = c.count <= TINY_KERNEL ? 4 : c.count <= SMALL_KERNEL ? 2 : 1;
    for (sg_ref at = 1; w->ir->is_cooperative && c.count <= TINY_KERNEL && at < w->ir->code.count;
         at++)
        if (streams_rows(w, at)) // each turn of a gang should repay fetching its variables
            w->copies = w->target.vector_bits == 512 ? 4 : 8;
    if (c.has_subgroups) // a gang holds whole ones
        w->copies = SG_MAX_OF(w->ir->subgroup_size / w->lanes, 1);
    while (w->ir->is_cooperative && !c.has_subgroups && w->copies > 1 &&
           sg_c_gang(w) / 2 >= sg_workgroup_size(w->ir))
        w->copies /= 2;
}

// The outermost loop that holds `at` and starts after `outside`, or 0.
static sg_ref loop_around(const sg_c_writer *w, sg_ref at, sg_ref outside) {
    sg_ref loop = 0;
    for (sg_ref arm = w->structure.arm[at]; arm > outside; arm = w->structure.arm[arm])
        loop = code_at(w, arm)->op == SG_OP_LOOP ? arm : loop;
    return loop;
}

// A range is worked out again from its operands wherever its lanes are needed.
static void find_last_uses(sg_c_writer *w) {
    for (sg_ref at = w->ir->code.count; --at;) {
        for (int k = 0; k < 4; k++) {
            sg_ref operand = code_at(w, at)->operands[k];
            sg_ref loop = operand ? loop_around(w, at, operand) : 0;
            sg_ref use = SG_MAX_OF(loop ? w->structure.close[loop] : at,
                                   w->forms[at].kind == SG_C_RANGE ? w->last_use[at] : 0);
            w->last_use[operand] = SG_MAX_OF(w->last_use[operand], use);
        }
    }
}

static void find_pauses(sg_c_writer *w) {
    if (!w->ir->is_cooperative || sg_workgroup_size(w->ir) <= sg_c_gang(w))
        return;
    sg_ref next_pause = w->ir->code.count;
    for (sg_ref at = w->ir->code.count; --at;) {
        const sg_instruction *i = code_at(w, at);
        w->is_kept[at] =
            next_pause < w->last_use[at] && i->op != SG_OP_CONST && i->op != SG_OP_ARGUMENT;
        w->is_pause[at] = i->op == SG_OP_BARRIER || streams_rows(w, at);
        next_pause = w->is_pause[at] ? at : next_pause;
        w->has_pauses |= w->is_pause[at];
    }
}

void sg_c_plan(sg_c_writer *w) {
    uint32_t count = w->ir->code.count;
    w->structure = sg_find_structure(w->ir);
    w->divergence = sg_find_divergence(w->ir, &w->structure, SG_ACROSS_LOCKSTEP);
    w->forms = SG_SCRATCH(sg_c_form, count);
    w->last_use = SG_SCRATCH(sg_ref, count);
    w->is_pause = SG_SCRATCH(bool, count);
    w->is_kept = SG_SCRATCH(bool, count);
    size_gang(w);
    w->bundles = sg_find_bundles(w->ir, w->target.vector_bits / 8, false);
    find_last_uses(w);
    find_pauses(w);
}

// If no store to a memory has an index that changes in a loop, an invocation writes only a few of
// its elements. Each of those gets a *slot* of variables. Loads look there first, and a buffer
// takes the slots' values at the end.
#include "adjoint/prepare.h"
#include "adjoint/rewriting.h"

enum { MOST_SLOTS = 128 };

// An index as a base and a constant. With one base, two such are equal only if their constants are.
typedef struct {
    sg_dtype type; // of the element
    sg_ref base, is_valid;
    sg_bits offset;
} address;

typedef struct {
    address address;
    uint32_t is_set, value, index, is_valid; // variables
} slot;

typedef SG_LIST(slot) slots;

typedef struct {
    sg_rewriter r;
    slots *of_memory;
} promotion;

static address address_of(const sg_ir *ir, const sg_instruction *access) {
    address a = {sg_accessed_type(ir, access), access->operands[0], access->operands[1], 0};
    sg_bits bits;
    while (ir->code.items[a.base].op == SG_OP_ADD &&
           sg_is_constant(ir, ir->code.items[a.base].operands[1], &bits)) {
        a.offset += bits;
        a.base = ir->code.items[a.base].operands[0];
    }
    if (sg_is_constant(ir, a.base, &bits)) {
        a.offset += bits;
        a.base = 0;
    }
    a.offset = sg_size_of(sg_type_of(ir, access->operands[0])) == 4 ? (uint32_t)a.offset : a.offset;
    return a;
}

static bool may_be_same(address a, address b) {
    return a.type == b.type && (a.base != b.base || a.offset == b.offset);
}

static bool is_same(address a, address b) {
    return a.type == b.type && a.base == b.base && a.offset == b.offset && a.is_valid == b.is_valid;
}

static slot *slot_at(const slots *all, address a) {
    for (uint32_t i = 0; i < all->count; i++)
        if (is_same(all->items[i].address, a))
            return &all->items[i];
    return NULL;
}

static void find_slots(promotion *p, bool *is_dynamic) {
    const sg_ir *ir = p->r.from;
    const bool *is_invariant = sg_find_invariants(ir, &p->r.structure);
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++) {
        if (i->op != SG_OP_STORE || is_dynamic[i->target])
            continue;
        slots *all = &p->of_memory[i->target];
        if (!slot_at(all, address_of(ir, i)))
            SG_PUSH(sg_scratch(), *all, {.address = address_of(ir, i)});
        is_dynamic[i->target] = !is_invariant[i->operands[0]] || !is_invariant[i->operands[1]] ||
                                all->count > MOST_SLOTS;
    }
}

// One type serves for all indices of a kernel that has any of 64 bits.
static sg_dtype index_type_of(const sg_ir *ir, uint32_t memory) {
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++)
        if (sg_op_class_of(i->op) == SG_CLASS_ACCESS && i->target == memory &&
            sg_type_of(ir, i->operands[0]) == SG_U64)
            return SG_U64;
    return SG_U32;
}

static void start_slots(promotion *p, uint32_t memory) {
    sg_builder *b = &p->r.out;
    sg_dtype index_type = index_type_of(p->r.from, memory);
    for (uint32_t i = 0; i < p->of_memory[memory].count; i++) {
        slot *s = &p->of_memory[memory].items[i];
        s->is_set = sg_build_variable_from(b, sg_build_truth(b, false));
        s->value = sg_build_variable_from(b, sg_build_constant(b, s->address.type, 0));
        s->index = sg_build_variable_from(b, sg_build_constant(b, index_type, 0));
        s->is_valid = sg_build_variable_from(b, sg_build_truth(b, false));
    }
}

// A value that is in sight everywhere is used itself, as it may fold where a variable would not.
static sg_ref at_top(const promotion *p, sg_ref value) {
    return sg_old(&p->r, value)->op == SG_OP_CONST || !p->r.structure.arm[value]
               ? p->r.splice.values[value]
               : 0;
}

static sg_ref index_of(promotion *p, const slot *s) {
    sg_builder *b = &p->r.out;
    sg_dtype type = b->ir.variables.items[s->index];
    if (!s->address.base)
        return sg_build_constant(b, type, s->address.offset);
    sg_ref base = at_top(p, s->address.base);
    return base ? sg_build_cast(b, type,
                                sg_build_with(b, SG_OP_ADD, base, (int64_t)s->address.offset))
                : sg_build_get(b, s->index);
}

static sg_ref holds_value(promotion *p, const slot *s) {
    sg_builder *b = &p->r.out;
    sg_ref is_valid = at_top(p, s->address.is_valid);
    return sg_build_and(b, sg_build_get(b, s->is_set),
                        is_valid ? is_valid : sg_build_get(b, s->is_valid));
}

static sg_ref is_at(promotion *p, const slot *s, const sg_instruction *access) {
    sg_builder *b = &p->r.out;
    sg_ref own = index_of(p, s);
    sg_ref index = sg_build_cast(b, sg_type_of(&b->ir, own), access->operands[0]);
    return sg_build_and(b, access->operands[1], sg_build_binary(b, SG_OP_EQ, own, index));
}

static void store(promotion *p, sg_ref at) {
    sg_builder *b = &p->r.out;
    sg_instruction access = sg_spliced(&p->r.splice, at);
    const slots *all = &p->of_memory[access.target];
    const slot *own = slot_at(all, address_of(p->r.from, sg_old(&p->r, at)));
    for (const slot *s = all->items; s < all->items + all->count; s++)
        if (s != own && may_be_same(s->address, own->address))
            sg_build_set(
                b, s->is_set,
                sg_build_and(b, sg_build_get(b, s->is_set), sg_build_not(b, is_at(p, s, &access))));
    sg_build_set(b, own->is_set, sg_build_truth(b, true));
    sg_build_set(b, own->value, access.operands[2]);
    sg_build_set(b, own->index,
                 sg_build_cast(b, b->ir.variables.items[own->index], access.operands[0]));
    sg_build_set(b, own->is_valid, access.operands[1]);
}

static sg_ref load(promotion *p, sg_ref at) {
    sg_builder *b = &p->r.out;
    sg_instruction access = sg_spliced(&p->r.splice, at);
    const slots *all = &p->of_memory[access.target];
    address a = address_of(p->r.from, sg_old(&p->r, at));
    sg_ref zero = sg_build_constant(b, access.type, 0);
    sg_ref value =
        b->ir.memories.items[access.target].space == SG_IN_LOCAL ? zero : sg_build(b, access);
    const slot *own = slot_at(all, a);
    for (const slot *s = all->items; s < all->items + all->count; s++)
        if (s != own && may_be_same(s->address, a))
            value = sg_build_select(b, sg_build_and(b, holds_value(p, s), is_at(p, s, &access)),
                                    sg_build_get(b, s->value), value);
    if (!own)
        return value;
    sg_ref kept = sg_build_select(b, access.operands[1], sg_build_get(b, own->value), zero);
    return sg_build_select(b, sg_build_get(b, own->is_set), kept, value);
}

static void clear(promotion *p, uint32_t memory) {
    for (uint32_t i = 0; i < p->of_memory[memory].count; i++)
        sg_build_set(&p->r.out, p->of_memory[memory].items[i].is_set,
                     sg_build_truth(&p->r.out, false));
}

static void store_slots(promotion *p, uint32_t buffer) {
    sg_builder *b = &p->r.out;
    const slots *all = &p->of_memory[buffer];
    for (const slot *s = all->items; s < all->items + all->count; s++) {
        sg_ref index = index_of(p, s), is_stored = holds_value(p, s);
        if (sg_is_float(s->address.type))
            sg_build_store(b, buffer, index, is_stored, sg_build_get(b, s->value));
    }
}

sg_ir sg_promote_stores(const sg_ir *ir, bool *is_dynamic) {
    promotion p = {.of_memory = SG_SCRATCH(slots, ir->memories.count)};
    sg_start_rewriting(&p.r, ir);
    find_slots(&p, is_dynamic);
    for (uint32_t memory = 0; memory < ir->memories.count; memory++)
        if (!is_dynamic[memory])
            start_slots(&p, memory);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = sg_old(&p.r, at);
        bool is_access = i->op == SG_OP_LOAD || i->op == SG_OP_STORE || i->op == SG_OP_CLEAR;
        if (!is_access || is_dynamic[i->target])
            sg_copy_instruction(&p.r, at);
        else if (i->op == SG_OP_LOAD)
            p.r.splice.values[at] = load(&p, at);
        else if (i->op == SG_OP_STORE)
            store(&p, at);
        else
            clear(&p, i->target);
    }
    for (uint32_t buffer = 0; buffer < ir->buffer_count; buffer++)
        if (!is_dynamic[buffer])
            store_slots(&p, buffer);
    return p.r.out.ir;
}

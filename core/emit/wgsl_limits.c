// What WebGPU lacks.
#include "emit/wgsl_writer.h"

enum { DEEPEST_BRACES = 127, OWN_BRACES = 4 }; // WGSL's limit; the most that we add to the code's

_Noreturn static void refuse(const sg_export *e, uint32_t position, const char *lack) {
    sg_refuse_export(e, position, "WGSL", sg_format("WebGPU has no %s", lack));
}

static void check_parameters(const sg_export *e) {
    for (uint32_t i = 0; i < e->signature->parameter_count; i++) {
        const sg_parameter *parameter = &e->signature->parameters[i];
        bool is_value = sg_is_value_type(parameter->type);
        const sg_type *type = is_value ? parameter->type : parameter->type->element;
        for (uint32_t leaf = 0; leaf < (type->dtype ? 1 : type->leaves); leaf++) {
            sg_dtype dtype = sg_leaf_at(type, leaf).dtype;
            if (dtype == SG_BOOL ? !is_value : sg_size_of(dtype) != 4)
                refuse(e, parameter->position,
                       sg_format("%s%s, which '%s' holds", sg_dtypes[dtype].source_name,
                                 dtype == SG_BOOL ? " in a buffer" : "", parameter->name));
        }
    }
}

static void check_widths(const sg_export *e) {
    if (e->widths.float_type == SG_F64 || e->widths.int_type == SG_I64)
        sg_raise(SG_VALUE_ERROR, "WebGPU has no %s, so WGSL needs float=32 and int=32",
                 e->widths.float_type == SG_F64 ? "Float64" : "Int64");
}

// An array holds a Bool as a UInt8, which a word can stand for while nothing computes with it.
static bool is_stored_boolean(const sg_ir *ir, const sg_instruction *i) {
    return i->type == SG_U8 && (i->op == SG_OP_LOAD ||
                                (i->op == SG_OP_CAST && sg_type_of(ir, i->operands[0]) == SG_BOOL));
}

static bool is_lacking(sg_dtype dtype) {
    return dtype != SG_VOID && dtype != SG_BOOL && sg_size_of(dtype) != 4;
}

// A constant is shared by all its uses, so it is refused at one of them.
static void check_types(const sg_export *e, const sg_instruction *i) {
    if (i->op == SG_OP_BALLOT)
        refuse(e, i->position, "UInt64, which subgroup_ballot gives");
    if (i->op != SG_OP_CONST && is_lacking(i->type) && !is_stored_boolean(&e->ir, i))
        refuse(e, i->position, sg_dtypes[i->type].source_name);
    for (size_t k = 0; k < SG_COUNT(i->operands); k++) {
        sg_dtype dtype = sg_type_of(&e->ir, i->operands[k]);
        if (dtype != SG_U8 && is_lacking(dtype))
            refuse(e, i->position, sg_dtypes[dtype].source_name);
    }
}

// Only through an atomic on a buffer can one tell a fence from nothing, short of a data race.
static bool has_buffer_atomics(const sg_ir *ir) {
    bool has_any = false;
    for (uint32_t i = 0; i < ir->buffer_count; i++)
        has_any |= ir->memories.items[i].is_atomic;
    return has_any;
}

static uint32_t braces_of(sg_op op) {
    return op == SG_OP_BLOCK ? 2 : sg_opens(op);
}

void sg_wgsl_refuse_lacks(const sg_export *e) {
    const sg_ir *ir = &e->ir;
    check_widths(e);
    check_parameters(e);
    sg_structure structure = sg_find_structure(ir);
    for (uint32_t at = 1, braces = OWN_BRACES; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        check_types(e, i);
        if (i->op == SG_OP_FENCE && has_buffer_atomics(ir))
            refuse(e, i->position, "memory_barrier to order writes with atomics on a buffer");
        braces += braces_of(i->op);
        braces -= i->op == SG_OP_END ? braces_of(ir->code.items[structure.open[at]].op) : 0;
        if (braces > DEEPEST_BRACES)
            refuse(e, i->position, sg_format("nesting past %d deep", DEEPEST_BRACES));
    }
}

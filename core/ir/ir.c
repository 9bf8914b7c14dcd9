#include "ir/ir.h"

#include <string.h>

#define X(id, class, properties) SG_CLASS_##class,
const uint8_t sg_op_classes[SG_OP_COUNT] = {SG_OPS(X)};
#undef X

#define X(id, class, properties) properties,
const uint8_t sg_op_properties[SG_OP_COUNT] = {SG_OPS(X)};
#undef X

#define X(name) #name,
const char *const sg_approximation_names[] = {SG_APPROXIMATIONS(X) NULL};
#undef X

bool sg_atomic_commutes(sg_op mode, sg_dtype type) {
    return mode == SG_OP_MIN || mode == SG_OP_MAX || mode == SG_OP_AND || mode == SG_OP_OR ||
           mode == SG_OP_XOR || (mode == SG_OP_ADD && !sg_is_float(type));
}

static bool has_valid_target(const sg_ir *ir, sg_ref at) {
    const sg_instruction *i = &ir->code.items[at];
    switch (sg_op_class_of(i->op)) {
    case SG_CLASS_ARGUMENT: return i->target < ir->arguments.count;
    case SG_CLASS_ID: return i->target < 3;
    case SG_CLASS_GET:
    case SG_CLASS_SET: return i->target < ir->variables.count;
    case SG_CLASS_ACCESS:
    case SG_CLASS_CLEAR: return i->target < ir->memories.count;
    case SG_CLASS_CHECK:
    case SG_CLASS_PRINT:
    case SG_CLASS_ASSERT: return i->target < ir->strings.count;
    case SG_CLASS_CONTROL:
        return i->op != SG_OP_EXIT || (i->target < at && sg_opens(ir->code.items[i->target].op));
    case SG_CLASS_NOTHING:
    case SG_CLASS_CONSTANT:
    case SG_CLASS_ARITHMETIC:
    case SG_CLASS_COMPARISON:
    case SG_CLASS_CONVERSION:
    case SG_CLASS_BARRIER:
    case SG_CLASS_SUBGROUP: break;
    }
    return true;
}

bool sg_ir_is_well_formed(const sg_ir *ir) {
    int depth = 0;
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        for (size_t k = 0; k < SG_COUNT(i->operands); k++)
            if (i->operands[k] >= at)
                return false;
        if (sg_opens(i->op))
            depth++;
        if (i->op == SG_OP_END)
            depth--;
        if (depth < 0 || !has_valid_target(ir, at))
            return false;
    }
    return depth == 0;
}

#define COPY_LIST(arena, list)       \
    ((list).capacity = (list).count, \
     (list).items =                  \
         sg_copy(arena, (list).items, (list).count * sizeof(__typeof__(*(list).items))))

static const char *copy_string(sg_arena *arena, const char *string) {
    return sg_copy(arena, string, strlen(string));
}

sg_ir sg_ir_copy(sg_arena *arena, const sg_ir *ir) {
    sg_ir copy = *ir;
    copy.name = copy_string(arena, ir->name);
    copy.origins = sg_copy_origins(arena, ir->origins);
    COPY_LIST(arena, copy.code);
    COPY_LIST(arena, copy.variables);
    COPY_LIST(arena, copy.arguments);
    COPY_LIST(arena, copy.memories);
    COPY_LIST(arena, copy.strings);
    for (uint32_t i = 0; i < copy.strings.count; i++)
        copy.strings.items[i] = copy_string(arena, copy.strings.items[i]);
    for (uint32_t i = 0; i < copy.memories.count; i++) {
        sg_memory *memory = &copy.memories.items[i];
        memory->name = copy_string(arena, memory->name);
        if (memory->data)
            memory->data =
                sg_copy(arena, memory->data, (size_t)memory->length * memory->element_size);
    }
    return copy;
}

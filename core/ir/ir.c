#include "ir/ir.h"

#include <string.h>

#define X(id, properties) properties,
const uint8_t sg_op_properties[SG_OP_COUNT] = {SG_OPS(X)};
#undef X

#define X(name) #name,
const char *const sg_approximation_names[] = {SG_APPROXIMATIONS(X) NULL};
#undef X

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

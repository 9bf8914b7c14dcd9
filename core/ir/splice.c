#include "ir/splice.h"

sg_splice sg_start_splice(sg_builder *builder, const sg_ir *from, const uint32_t *memories,
                          const sg_ref *arguments) {
    sg_splice splice = {from, memories, arguments, builder->ir.variables.count,
                        SG_SCRATCH(sg_ref, from->code.count)};
    for (uint32_t i = 0; i < from->variables.count; i++)
        sg_build_variable(builder, from->variables.items[i]);
    return splice;
}

sg_instruction sg_spliced(const sg_splice *splice, sg_ref at) {
    sg_instruction i = splice->from->code.items[at];
    for (size_t k = 0; k < SG_COUNT(i.operands); k++)
        i.operands[k] = splice->values[i.operands[k]];
    if (splice->memories && (sg_op_class_of(i.op) == SG_CLASS_ACCESS || i.op == SG_OP_CLEAR))
        i.target = splice->memories[i.target];
    else if (i.op == SG_OP_GET || i.op == SG_OP_SET)
        i.target += splice->first_variable;
    else if (i.op == SG_OP_EXIT)
        i.target = splice->values[i.target];
    return i;
}

void sg_splice_instruction(sg_builder *builder, sg_splice *splice, sg_ref at) {
    sg_instruction i = sg_spliced(splice, at);
    bool is_given = i.op == SG_OP_ARGUMENT && splice->arguments;
    splice->values[at] = is_given ? splice->arguments[i.target] : sg_build(builder, i);
    SG_ASSERT(sg_type_of(&builder->ir, splice->values[at]) == i.type);
}

void sg_splice_kernel(sg_builder *builder, const sg_ir *from, const uint32_t *memories,
                      const sg_ref *arguments) {
    SG_ASSERT(from->memories.count == from->buffer_count);
    sg_splice splice = sg_start_splice(builder, from, memories, arguments);
    for (sg_ref at = 1; at < from->code.count; at++)
        sg_splice_instruction(builder, &splice, at);
}

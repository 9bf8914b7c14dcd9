// Indexing a SPIR-V module. It has passed the validator, so its ids and lengths are trusted.
#include "support/text.h"
#include "vulkan/foreign.h"

#include <math.h>
#include <string.h>

enum { BOUND_AT = 3, DEEPEST_TYPE = 64, LONGEST_NAME = 255 };

void sg_spv_refuse(const sg_spv_module *module, const char *format, ...) {
    sg_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_list(&text, format, arguments);
    va_end(arguments);
    sg_raise(SG_COMPILE_ERROR, "%s: %s", module->name, text.data);
}

bool sg_spv_is_identifier(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return length && length <= LONGEST_NAME && !text[length] && *text > '9';
}

sg_spv_id *sg_spv_at(const sg_spv_module *module, uint32_t id) {
    if (!module->ids[id]) {
        module->ids[id] = SG_SCRATCH(sg_spv_id, 1);
        module->ids[id]->value = module->ids[id]->leaves = NAN;
    }
    return module->ids[id];
}

static bool is_type(SpvOp op) {
    return op >= SpvOpTypeVoid && op <= SpvOpTypePointer;
}

static bool is_constant(SpvOp op) {
    return op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp;
}

static void define(const sg_spv_module *module, const uint32_t *code) {
    SpvOp op = SG_SPV_OP(code);
    if (!is_type(op) && !is_constant(op) && op != SpvOpVariable)
        return;
    sg_spv_id *id = sg_spv_at(module, code[is_type(op) ? 1 : 2]);
    id->code = code;
    id->op = op;
    if (op == SpvOpTypeStruct)
        id->members = SG_SCRATCH(sg_spv_member, SG_SPV_LENGTH(code) - 2);
}

// Names and decorations

static const char *name_at(const uint32_t *words) {
    return sg_spv_is_identifier((const char *)words) ? (const char *)words : NULL;
}

static sg_spv_member *member_at(const sg_spv_module *module, const uint32_t *code) {
    const sg_spv_id *type = sg_spv_at(module, code[1]);
    if (!type->members || code[2] >= SG_SPV_LENGTH(type->code) - 2)
        sg_spv_refuse(module, "the SPIR-V is damaged: %%%u has no member %u", code[1], code[2]);
    return &type->members[code[2]];
}

static void decorate_member(sg_spv_member *member, const uint32_t *decoration) {
    switch (*decoration) {
    case SpvDecorationOffset: member->offset = decoration[1]; break;
    case SpvDecorationMatrixStride: member->matrix_stride = decoration[1]; break;
    case SpvDecorationRowMajor: member->is_row_major = true; break;
    case SpvDecorationNonReadable: member->is_not_read = true; break;
    case SpvDecorationNonWritable: member->is_not_written = true; break;
    default: break;
    }
}

static void decorate(sg_spv_module *module, sg_spv_id *id, const uint32_t *decoration) {
    switch (*decoration) {
    case SpvDecorationDescriptorSet: id->set = decoration[1], id->has_set = true; break;
    case SpvDecorationBinding: id->binding = decoration[1], id->has_binding = true; break;
    case SpvDecorationArrayStride: id->array_stride = decoration[1]; break;
    case SpvDecorationBufferBlock: id->is_buffer_block = true; break;
    case SpvDecorationBuiltIn:
        id->is_built_in = true;
        id->is_position =
            decoration[1] == SpvBuiltInGlobalInvocationId || decoration[1] == SpvBuiltInWorkgroupId;
        if (decoration[1] == SpvBuiltInWorkgroupSize)
            module->workgroup = id;
        break;
    default: decorate_member(&id->own, decoration);
    }
}

static void annotate(sg_spv_module *module, const uint32_t *code) {
    switch (SG_SPV_OP(code)) {
    case SpvOpName: sg_spv_at(module, code[1])->own.name = name_at(code + 2); break;
    case SpvOpMemberName: member_at(module, code)->name = name_at(code + 3); break;
    case SpvOpDecorate: decorate(module, sg_spv_at(module, code[1]), code + 2); break;
    case SpvOpMemberDecorate: decorate_member(member_at(module, code), code + 3); break;
    case SpvOpDecorationGroup: sg_spv_refuse(module, "decoration groups are not supported");
    default: break;
    }
}

// Constants. A specialisation constant keeps its default.

static double folded(const sg_spv_module *module, const uint32_t *code) {
    if (SG_SPV_LENGTH(code) != 6)
        return NAN;
    const sg_spv_id *left = sg_spv_at(module, code[4]);
    if (code[3] == SpvOpCompositeExtract) {
        bool is_listed =
            left->op == SpvOpConstantComposite || left->op == SpvOpSpecConstantComposite;
        return is_listed && code[5] < SG_SPV_LENGTH(left->code) - 3
                   ? sg_spv_at(module, left->code[3 + code[5]])->value
                   : NAN;
    }
    switch (code[3]) {
    case SpvOpIAdd: return left->value + sg_spv_at(module, code[5])->value;
    case SpvOpISub: return left->value - sg_spv_at(module, code[5])->value;
    case SpvOpIMul: return left->value * sg_spv_at(module, code[5])->value;
    case SpvOpUDiv:
    case SpvOpSDiv: return floor(left->value / sg_spv_at(module, code[5])->value);
    default: return NAN;
    }
}

static double value_of(const sg_spv_module *module, const uint32_t *code) {
    SpvOp op = SG_SPV_OP(code);
    double value = op == SpvOpSpecConstantOp ? folded(module, code) : NAN;
    if (op == SpvOpConstant || op == SpvOpSpecConstant)
        value = code[3] + (SG_SPV_LENGTH(code) > 4 ? code[4] * 0x1p32 : 0);
    return value >= 0 && value <= INT32_MAX ? value : NAN;
}

// Types

// The bytes up to the end of a member of this type, leaving out a runtime array.
static double extent_of(const sg_spv_module *module, const sg_spv_id *type,
                        const sg_spv_member *member) {
    if (type->op == SpvOpTypeStruct)
        return type->extent;
    if (type->op == SpvOpTypeArray)
        return (sg_spv_at(module, type->code[3])->value - 1) * type->array_stride +
               extent_of(module, sg_spv_at(module, type->code[2]), member);
    if (type->op != SpvOpTypeMatrix)
        return type->packed_bytes;
    double lines = member->is_row_major ? sg_spv_at(module, type->code[2])->leaves : type->code[3];
    return (lines - 1) * member->matrix_stride + type->packed_bytes / lines;
}

// Arrays have no float16, so its bits stand for it.
static void measure_number(sg_spv_id *type, char kind, uint32_t bits) {
    type->dtype = kind == 'f' && bits == 16 ? SG_U16 : sg_dtype_of(kind, bits / 8);
    type->packed_bytes = bits / 8.0;
    type->leaves = 1;
}

static void measure_repeated(const sg_spv_module *module, sg_spv_id *type, double count) {
    const sg_spv_id *element = sg_spv_at(module, type->code[2]);
    type->dtype = element->dtype;
    type->depth = element->depth + 1;
    type->leaves = count * element->leaves;
    type->packed_bytes = count * element->packed_bytes;
}

static void measure_struct(const sg_spv_module *module, sg_spv_id *type) {
    uint32_t count = SG_SPV_LENGTH(type->code) - 2;
    type->leaves = count ? 0 : NAN;
    for (uint32_t i = 0; i < count; i++) {
        const sg_spv_id *field = sg_spv_at(module, type->code[2 + i]);
        const sg_spv_member *member = &type->members[i];
        type->dtype = !i || type->dtype == field->dtype ? field->dtype : SG_VOID;
        type->depth = SG_MAX_OF(type->depth, field->depth + 1);
        type->leaves += field->leaves;
        type->packed_bytes += field->packed_bytes;
        type->extent = fmax(type->extent, member->offset + extent_of(module, field, member));
    }
}

// A type comes after those that it is made of.
static void measure(const sg_spv_module *module, const uint32_t *code) {
    sg_spv_id *type = sg_spv_at(module, code[1]);
    switch (type->op) {
    case SpvOpTypeBool: measure_number(type, 'u', 32); break;
    case SpvOpTypeInt: measure_number(type, code[3] ? 'i' : 'u', code[2]); break;
    case SpvOpTypeFloat: measure_number(type, 'f', code[2]); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: measure_repeated(module, type, code[3]); break;
    case SpvOpTypeRuntimeArray: measure_repeated(module, type, 0); break;
    case SpvOpTypeStruct: measure_struct(module, type); break;
    case SpvOpTypeArray:
        if (sg_spv_at(module, code[3])->value == 0)
            sg_spv_refuse(module, "it has an array of no elements");
        measure_repeated(module, type, sg_spv_at(module, code[3])->value);
        break;
    default: break;
    }
    if (type->depth > DEEPEST_TYPE)
        sg_spv_refuse(module, "its types nest more than %d deep", DEEPEST_TYPE);
}

// Which axes of its position the code picks out

static void note_axis(sg_spv_module *module, double axis) {
    if (axis < 3)
        module->axes_read = SG_MAX_OF(module->axes_read, (int)axis + 1);
}

static bool is_position(const sg_spv_module *module, uint32_t id) {
    return module->ids[id] && module->ids[id]->is_position;
}

static void follow_position(sg_spv_module *module, const uint32_t *code) {
    SpvOp op = SG_SPV_OP(code);
    bool copies = op == SpvOpLoad || op == SpvOpBitcast || op == SpvOpCopyObject;
    bool points = op == SpvOpAccessChain || op == SpvOpInBoundsAccessChain;
    if (op == SpvOpStore && is_position(module, code[2]))
        sg_spv_at(module, code[1])->is_position = true;
    if (!(copies || points || op == SpvOpCompositeExtract || op == SpvOpVectorShuffle) ||
        !is_position(module, code[3]))
        return;
    if (copies)
        sg_spv_at(module, code[2])->is_position = true;
    for (uint32_t at = op == SpvOpVectorShuffle ? 5 : 4; !copies && at < SG_SPV_LENGTH(code); at++)
        note_axis(module, points ? sg_spv_at(module, code[at])->value : code[at]);
}

sg_spv_module sg_spv_index(const char *name, sg_spirv valid) {
    sg_spv_module module = {.name = name,
                            .first = valid.words + SG_SPV_HEADER_WORDS,
                            .end = valid.words + valid.size / sizeof(uint32_t),
                            .ids = SG_SCRATCH(sg_spv_id *, valid.words[BOUND_AT]),
                            .axes_read = 1};
    SG_EACH_INSTRUCTION(code, &module) {
        define(&module, code);
    }
    SG_EACH_INSTRUCTION(code, &module) {
        annotate(&module, code);
        if (is_type(SG_SPV_OP(code)))
            measure(&module, code);
        else if (is_constant(SG_SPV_OP(code)))
            sg_spv_at(&module, code[2])->value = value_of(&module, code);
        follow_position(&module, code);
    }
    return module;
}

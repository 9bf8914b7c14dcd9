// What the files for foreign shaders share.
#pragma once

#include "backend/foreign.h"
#include "vulkan/context.h"

#include <spirv/unified1/spirv.h>

// modules.c. A valid module, indexed by id.

typedef struct {
    const char *name; // NULL unless it has one that is an identifier
    uint32_t offset, matrix_stride;
    bool is_row_major, is_not_read, is_not_written;
} sg_spv_member;

typedef struct {
    const uint32_t *code; // the instruction of a type, a constant or a global variable
    SpvOp op;
    sg_spv_member own, *members; // the second of a struct
    uint32_t set, binding, array_stride;
    bool has_set, has_binding, is_buffer_block, is_built_in, is_pointer;
    bool is_position; // it is, or points to, the id of the invocation or of its workgroup

    // Doubles cannot overflow here, and are NaN where the answer is not known.
    double value;        // of an integer constant
    double leaves;       // of a type, leaving out a runtime array
    double packed_bytes; // of those
    double extent;       // of a struct, as its decorations lay it out
    sg_dtype dtype;      // of all a type's numbers; SG_VOID if they differ
    uint32_t depth;
} sg_spv_id;

typedef struct {
    const char *name; // for messages
    const uint32_t *first, *end;
    sg_spv_id **ids;
    const sg_spv_id *workgroup; // the constant that is the built-in WorkgroupSize, or NULL
    int axes_read;
} sg_spv_module;

#define SG_SPV_OP(code) ((SpvOp)(*(code)&SpvOpCodeMask))
#define SG_SPV_LENGTH(code) (*(code) >> SpvWordCountShift)
#define SG_EACH_INSTRUCTION(code, module) \
    for (const uint32_t *code = (module)->first; code < (module)->end; code += SG_SPV_LENGTH(code))

sg_spv_module sg_spv_index(const char *name, sg_spirv valid); // in scratch memory
sg_spv_id *sg_spv_at(const sg_spv_module *module, uint32_t id);
_Noreturn void sg_spv_refuse(const sg_spv_module *module, const char *format, ...) SG_PRINTF(2, 3);
bool sg_spv_is_identifier(const char *text);

// loading.c

const char *sg_spv_show_capability(const uint32_t *instruction);

// reflection.c

// Fills in the program's workgroup, and `shader` but for its words as given and its needs.
void sg_spv_reflect(const sg_spv_module *module, sg_program *program, sg_foreign *shader);

// soundness.c

void sg_spv_check_soundness(const sg_spv_module *module);

// capabilities.c

// Raises for a capability or an extension that no device is opened with.
uint64_t sg_vk_needs_of(const sg_spv_module *module, bool has_scalar_layout);
const char *sg_vk_first_lack(uint64_t needs); // of the open device; NULL if it has them all

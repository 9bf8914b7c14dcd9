// Making a program of the user's GLSL or SPIR-V. No device is needed.
#include "support/text.h"
#include "vulkan/foreign.h"

#include <spirv-tools/libspirv.h> // which defines a constant, so only one file can include it
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 64 << 20, NEWEST_VERSION = 0x10500 };

static void destroy_context(void *context) {
    spvContextDestroy(context);
}

static void destroy_options(void *options) {
    spvValidatorOptionsDestroy(options);
}

static void destroy_diagnostic(void *diagnostic) {
    spvDiagnosticDestroy(diagnostic);
}

// The tools quote their input, which may hold any bytes.
static const char *printable(const char *text) {
    char *copy = sg_copy(sg_scratch(), text, strnlen(text, 1500)), *end = copy;
    for (char *c = copy; *c; c++) {
        if (*c != '\n' && (*c < ' ' || *c > '~'))
            *c = '?';
        end = *c == '\n' ? end : c + 1;
    }
    *end = '\0';
    return copy;
}

// NULL if it is valid.
static const char *complaint_about(sg_spirv spirv, bool allows_scalar_layout) {
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_2);
    sg_defer(destroy_context, context);
    spv_validator_options options = spvValidatorOptionsCreate();
    sg_defer(destroy_options, options);
    spvValidatorOptionsSetUniformBufferStandardLayout(options, true); // as all of Vulkan 1.2 has
    spvValidatorOptionsSetScalarBlockLayout(options, allows_scalar_layout);
    spv_const_binary_t binary = {spirv.words, spirv.size / sizeof(uint32_t)};
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = spvValidateWithOptions(context, options, &binary, &diagnostic);
    sg_defer(destroy_diagnostic, diagnostic);
    return result == SPV_SUCCESS ? NULL : printable(diagnostic ? diagnostic->error : "");
}

static void destroy_text(void *text) {
    spvTextDestroy(text);
}

const char *sg_spv_show_capability(const uint32_t *instruction) {
    uint32_t words[] = {SpvMagicNumber, 0x10000, 0, 1, 0, instruction[0], instruction[1]};
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_2);
    spv_text text = NULL;
    spvBinaryToText(context, words, SG_COUNT(words), SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &text,
                    NULL);
    spvContextDestroy(context);
    sg_defer(destroy_text, text);
    return text ? sg_copy(sg_scratch(), text->str, strcspn(text->str, "\n")) : "a capability";
}

static sg_spirv with_sound_header(const char *name, const void *bytes, size_t size) {
    if (size < SG_SPV_HEADER_WORDS * sizeof(uint32_t) || size % sizeof(uint32_t) ||
        size > MOST_BYTES)
        sg_raise(SG_COMPILE_ERROR,
                 "%s: %zu bytes are not a SPIR-V module, which has whole 32-bit words, from 5 of "
                 "them up to %d MiB",
                 name, size, MOST_BYTES >> 20);
    const uint32_t *words = sg_copy(sg_scratch(), bytes, size); // which aligns them
    if (words[0] != SpvMagicNumber)
        sg_raise(SG_COMPILE_ERROR, "%s: this is not SPIR-V: it starts with 0x%08x, not 0x%08x",
                 name, words[0], SpvMagicNumber);
    if (words[1] > NEWEST_VERSION)
        sg_raise(SG_COMPILE_ERROR,
                 "%s: it is SPIR-V %u.%u, and 1.5 is the newest that runs; compile it for Vulkan "
                 "1.2, as with glslc --target-env=vulkan1.2",
                 name, words[1] >> 16, words[1] >> 8 & 0xff);
    return (sg_spirv){words, size};
}

static void list_in_ir(sg_program *program, const sg_foreign *shader) {
    sg_ir *ir = &program->ir;
    for (uint32_t i = 0; i < ir->buffer_count; i++) {
        const sg_foreign_parameter *buffer = &shader->parameters.items[i];
        SG_PUSH(&program->arena, ir->memories,
                (sg_memory){.name = buffer->name,
                            .is_read = buffer->is_read,
                            .is_written = buffer->is_written});
    }
    while (ir->arguments.count * sizeof(sg_bits) < shader->push_bytes)
        SG_PUSH(&program->arena, ir->arguments, SG_U64);
}

static const char *checked_name(const char *name) {
    if (name && !sg_spv_is_identifier(name))
        sg_raise(SG_VALUE_ERROR, "a shader's name must be an identifier, not '%.60s'",
                 printable(name));
    return name ? name : "shader";
}

sg_program *sg_vulkan_load_spirv(const char *name, const void *bytes, size_t size) {
    name = checked_name(name);
    sg_spirv spirv = with_sound_header(name, bytes, size);
    sg_will_block();
    bool has_scalar_layout = complaint_about(spirv, false);
    const char *complaint = has_scalar_layout ? complaint_about(spirv, true) : NULL;
    if (complaint)
        sg_raise(SG_COMPILE_ERROR, "%s: the SPIR-V is damaged, or is not for Vulkan 1.2: %s", name,
                 complaint);
    sg_program *program = sg_empty_program();
    sg_foreign *shader = SG_NEW(&program->arena, sg_foreign, 1);
    shader->words = sg_copy(&program->arena, spirv.words, size);
    shader->size = size;
    sg_spv_module module = sg_spv_index(name, spirv);
    sg_spv_reflect(&module, program, shader);
    shader->needs = sg_vk_needs_of(&module, has_scalar_layout);
    sg_spv_check_soundness(&module);
    list_in_ir(program, shader);
    program->ir.name = sg_copy(&program->arena, name, strlen(name));
    program->cost = size / (4 * sizeof(uint32_t)); // about its instructions
    program->foreign = shader;
    return program;
}

// shaderc's lines start with "kernel:" and, in most, a line number.
_Noreturn static void raise_for_glsl(const char *name, const char *complaint) {
    static const char tag[] = "kernel:";
    sg_text text = {0};
    long line = 0;
    for (const char *rest = printable(complaint); *rest;) {
        if (strncmp(rest, tag, strlen(tag)) == 0) {
            rest += strlen(tag);
            char *after;
            long number = strtol(rest, &after, 10);
            line = !line && strncmp(after, ": error", strlen(": error")) == 0 ? number : line;
            sg_text_add(&text, "%s:", name);
        }
        size_t length = strcspn(rest, "\n");
        length += rest[length] == '\n';
        sg_text_put(&text, rest, length);
        rest += length;
    }
    sg_raise_at(SG_COMPILE_ERROR, (int)line, 0, text.data ? text.data : name);
}

sg_program *sg_vulkan_load_glsl(const char *name, const char *text) {
    name = checked_name(name);
    sg_will_block();
    const char *complaint;
    sg_spirv spirv = sg_vk_compile_users_glsl(text, &complaint);
    if (!spirv.words)
        raise_for_glsl(name, complaint);
    return sg_vulkan_load_spirv(name, spirv.words, spirv.size);
}

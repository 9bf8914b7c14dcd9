// GLSL to SPIR-V, through the disk cache and shaderc.
#include "support/cache.h"
#include "support/os.h"
#include "vulkan/context.h"

#include <shaderc/shaderc.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

static void release_result(void *result) {
    shaderc_result_release(result);
}

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;

// Any thread, one at a time. NULL if memory ran out.
static shaderc_compilation_result_t compile(const char *text) {
    if (!compiler)
        compiler = shaderc_compiler_initialize();
    if (!options)
        options = shaderc_compile_options_initialize();
    if (!compiler || !options)
        return NULL;
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    return shaderc_compile_into_spv(compiler, text, strlen(text),
                                    shaderc_glsl_default_compute_shader, "kernel", "main", options);
}

// The first compile in a process takes about 0.3 s, as does opening a device, so the two overlap.
// A process whose kernels are all cached must pay for neither a compile nor this.

static sg_thread *warming;

static void *warm(void *unused) {
    (void)unused;
    shaderc_result_release(compile("#version 460\nvoid main() {}"));
    return NULL;
}

static void finish_warming(void *unused) {
    (void)unused;
    sg_join_thread(warming);
    warming = NULL;
}

// A kernel's text depends on the device test, so an empty entry says that it has been compiled.
static sg_uint128 mark_of(const sg_program *program) {
    static const char maker[] = "compiled by seengpu " SG_VERSION;
    return sg_digest(program ? program->digest : 0, maker, sizeof maker);
}

static bool was_compiled(const sg_program *program) {
    size_t size;
    return sg_cache_get(mark_of(program), &size);
}

void sg_vk_note_compiled(const sg_program *program) {
    if (!was_compiled(program))
        sg_cache_put(mark_of(program), "", 0);
}

void sg_vk_warm_compiler_for(const sg_program *program) {
    if (compiler || was_compiled(program))
        return;
    sg_defer(finish_warming, NULL);
    warming = sg_start_joinable_thread(warm, NULL);
    sg_counters.shader_compiles += warming != NULL;
}

static void *compile_on_thread(void *text) {
    return compile(text);
}

// glslang recurses for each term of an expression. Ours are short, but a user's may fill the text.
static shaderc_compilation_result_t compile_with_deep_stack(const char *text) {
    enum { LEAST_STACK = 8 << 20, STACK_A_CHARACTER = 512 };
    return sg_run_on_stack(LEAST_STACK + STACK_A_CHARACTER * strlen(text), compile_on_thread,
                           (void *)text);
}

typedef shaderc_compilation_result_t compiling(const char *text);

static sg_spirv run_shaderc(compiling *run, const char *text, const char **complaint) {
    finish_warming(NULL);
    shaderc_compilation_result_t result = run(text);
    if (!result)
        sg_raise(SG_MEMORY_ERROR, "out of host memory for the shader compiler");
    sg_defer(release_result, result);
    sg_counters.shader_compiles++;
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        *complaint = shaderc_result_get_error_message(result);
        return (sg_spirv){0};
    }
    size_t size = shaderc_result_get_length(result);
    return (sg_spirv){sg_copy(sg_scratch(), shaderc_result_get_bytes(result), size), size};
}

static sg_spirv through_cache(compiling *run, const char *text, const char **complaint) {
    static const char maker[] = "SPIR-V of seengpu " SG_VERSION " and shaderc " SG_SHADERC_DIGEST;
    sg_uint128 key = sg_digest(sg_digest(0, maker, sizeof maker), text, strlen(text));
    sg_spirv spirv;
    if ((spirv.words = sg_cache_get(key, &spirv.size)))
        return spirv;
    spirv = run_shaderc(run, text, complaint);
    if (spirv.words)
        sg_cache_put(key, spirv.words, spirv.size);
    return spirv;
}

sg_spirv sg_vk_compile_users_glsl(const char *text, const char **complaint) {
    return through_cache(compile_with_deep_stack, text, complaint);
}

sg_spirv sg_vk_compile_glsl(const char *text) {
    const char *complaint = "";
    sg_spirv spirv = through_cache(compile, text, &complaint);
    if (!spirv.words)
        sg_raise(SG_GPU_ERROR,
                 "seengpu wrote a shader that does not compile, which is a bug in seengpu: %.1000s",
                 complaint);
    return spirv;
}

// Without these modes, infinities, NaNs, signed zeros, ties and subnormals are the driver's choice.
// GLSL cannot ask for them at two widths, so the words are added here.

enum { HEADER_WORDS = 5 };

typedef struct {
    uint32_t capability, mode;
    bool at_width[2]; // 32, 64
} float_control;

typedef SG_LIST(uint32_t) word_list;

static void add_words(word_list *list, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        SG_PUSH(sg_scratch(), *list, words[i]);
}

// A device may demand one mode for all widths, or for all but 32 bits.
static float_control if_allowed(float_control control,
                                VkShaderFloatControlsIndependence independence, bool has_float64) {
    if (has_float64 && independence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE &&
        control.at_width[0] != control.at_width[1])
        control.at_width[0] = control.at_width[1] = false;
    control.at_width[1] &= has_float64;
    return control;
}

static sg_spirv with_controls(sg_spirv spirv, const float_control *controls, size_t count) {
    const uint32_t *entry = spirv.words + HEADER_WORDS,
                   *end = spirv.words + spirv.size / sizeof *end;
    while ((*entry & 0xffff) != SpvOpEntryPoint)
        entry += *entry >> 16;
    const uint32_t *modes = entry + (*entry >> 16);
    word_list words = {0};
    add_words(&words, spirv.words, HEADER_WORDS);
    for (size_t i = 0; i < count; i++)
        if (controls[i].at_width[0] || controls[i].at_width[1])
            add_words(&words, (uint32_t[]){2 << 16 | SpvOpCapability, controls[i].capability}, 2);
    add_words(&words, spirv.words + HEADER_WORDS, (size_t)(modes - spirv.words - HEADER_WORDS));
    for (size_t i = 0; i < 2 * count; i++)
        if (controls[i / 2].at_width[i % 2])
            add_words(&words,
                      (uint32_t[]){4 << 16 | SpvOpExecutionMode, entry[2], controls[i / 2].mode,
                                   32U << i % 2},
                      4);
    add_words(&words, modes, (size_t)(end - modes));
    return (sg_spirv){words.items, words.count * sizeof(uint32_t)};
}

sg_spirv sg_vk_add_float_controls(sg_spirv spirv, bool has_float64) {
    const VkPhysicalDeviceVulkan12Properties *can = &sg_vk.adapter->properties12;
    const float_control controls[] = {
        if_allowed(
            (float_control){SpvCapabilityDenormPreserve,
                            SpvExecutionModeDenormPreserve,
                            {can->shaderDenormPreserveFloat32, can->shaderDenormPreserveFloat64}},
            can->denormBehaviorIndependence, has_float64),
        {SpvCapabilitySignedZeroInfNanPreserve,
         SpvExecutionModeSignedZeroInfNanPreserve,
         {can->shaderSignedZeroInfNanPreserveFloat32,
          can->shaderSignedZeroInfNanPreserveFloat64 && has_float64}},
        if_allowed(
            (float_control){SpvCapabilityRoundingModeRTE,
                            SpvExecutionModeRoundingModeRTE,
                            {can->shaderRoundingModeRTEFloat32, can->shaderRoundingModeRTEFloat64}},
            can->roundingModeIndependence, has_float64),
    };
    return with_controls(spirv, controls, SG_COUNT(controls));
}

static bool uses_float64(sg_spirv spirv) {
    for (const uint32_t *at = spirv.words + HEADER_WORDS; (*at & 0xffff) == SpvOpCapability;
         at += 2)
        if (at[1] == SpvCapabilityFloat64)
            return true;
    return false;
}

// The device is unknown, so it is asked only for the one control that nearly all have.
sg_value sg_vulkan_spirv(const char *glsl, bool keeps_special_values) {
    sg_spirv spirv = sg_vk_compile_glsl(glsl);
    if (keeps_special_values)
        spirv = with_controls(spirv,
                              &(float_control){SpvCapabilitySignedZeroInfNanPreserve,
                                               SpvExecutionModeSignedZeroInfNanPreserve,
                                               {true, uses_float64(spirv)}},
                              1);
    return sg_bytes(spirv.words, spirv.size);
}

// Asking a driver for IEEE arithmetic, in the SPIR-V.
//
// Without these modes, infinities, NaNs, signed zeros, ties and subnormals are the driver's choice.
// GLSL cannot ask for them at two widths, so the words are added here.
#include "vulkan/context.h"

#include <spirv/unified1/spirv.h>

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
    const uint32_t *entry = spirv.words + SG_SPV_HEADER_WORDS,
                   *end = spirv.words + spirv.size / sizeof *end;
    while ((*entry & 0xffff) != SpvOpEntryPoint)
        entry += *entry >> 16;
    const uint32_t *modes = entry + (*entry >> 16);
    word_list words = {0};
    add_words(&words, spirv.words, SG_SPV_HEADER_WORDS);
    for (size_t i = 0; i < count; i++)
        if (controls[i].at_width[0] || controls[i].at_width[1])
            add_words(&words, (uint32_t[]){2 << 16 | SpvOpCapability, controls[i].capability}, 2);
    add_words(&words, spirv.words + SG_SPV_HEADER_WORDS,
              (size_t)(modes - spirv.words - SG_SPV_HEADER_WORDS));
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
    for (const uint32_t *at = spirv.words + SG_SPV_HEADER_WORDS; (*at & 0xffff) == SpvOpCapability;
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

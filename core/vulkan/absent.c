// Stands in for the rest of this folder in a build without the Vulkan headers or shaderc.
#include "support/settings.h"
#include "support/text.h"
#include "vulkan/loader.h"
#include "vulkan/vulkan.h"

static const char *const note =
    "seengpu was built without Vulkan: install the Vulkan headers and shaderc (on Debian and "
    "Ubuntu libvulkan-dev, libshaderc-dev, glslang-dev and spirv-tools) and build it again";

// pip and luarocks hide what the build said. A machine with no Vulkan of its own has lost nothing
// by it, unless the settings ask for a GPU. Under backend "gpu" the error says it.
void sg_vulkan_note_missed_work(bool is_gpu_asked_for) {
    static bool has_warned, has_looked;
    if (has_warned || sg_setting(SG_SETTING_DISABLE_VULKAN) ||
        sg_setting(SG_SETTING_BACKEND) == SG_BACKEND_GPU)
        return;
    has_warned = is_gpu_asked_for || (!has_looked && sg_open_vulkan_loader());
    has_looked = true;
    if (has_warned)
        sg_notify(SG_WARNING, sg_format("work for a GPU is running on the CPU, as %s", note));
}

const sg_device *sg_vulkan_open(bool software_will_do, const sg_program *first_use,
                                const char **why_not) {
    (void)software_will_do;
    (void)first_use;
    *why_not = note;
    return NULL;
}

const char *sg_vulkan_findings(void) {
    SG_UNREACHABLE();
}

uint64_t sg_vulkan_launches(void) {
    return 0;
}

const sg_device *sg_vulkan_opened(void) {
    return NULL;
}

bool sg_vulkan_is_lost(void) {
    return false;
}

void sg_vulkan_retry(bool at_once) {
    (void)at_once;
}

sg_vulkan_status sg_vulkan_describe(void) {
    return (sg_vulkan_status){.state = SG_VULKAN_UNAVAILABLE, .note = note};
}

sg_value sg_vulkan_devices(void) {
    return sg_sequence(0);
}

sg_program *sg_vulkan_load_glsl(const char *name, const char *text) {
    return sg_vulkan_load_spirv(name, text, 0);
}

sg_program *sg_vulkan_load_spirv(const char *name, const void *bytes, size_t size) {
    (void)name;
    (void)bytes;
    (void)size;
    sg_raise(SG_GPU_ERROR, "GLSL and SPIR-V run on Vulkan only, but %s", note);
}

const char *sg_vulkan_prepare_foreign(sg_program *program) {
    (void)program;
    return note;
}

sg_value sg_vulkan_spirv(const char *glsl, bool keeps_special_values) {
    (void)glsl;
    (void)keeps_special_values;
    sg_raise(SG_GPU_ERROR, "there is no SPIR-V compiler: %s", note);
}

void sg_vulkan_barrier(void) {
}

sg_timer *sg_vulkan_stamp(void) {
    return NULL;
}

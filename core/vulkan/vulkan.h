// The Vulkan back end, as the rest of the core sees it. No Vulkan type leaves this folder.
#pragma once

#include "backend/backend.h"

typedef enum { SG_VULKAN_UNAVAILABLE, SG_VULKAN_LOADER, SG_VULKAN_DEVICE } sg_vulkan_state;

// The device that the settings choose, opened and tested on first use. NULL if there is none, or if
// it is a software one and that will not do; then `why_not` says so. `first_use` is the
// kernel that it is wanted for, or NULL.
const sg_device *sg_vulkan_open(bool software_will_do, const sg_program *first_use,
                                const char **why_not);
const sg_device *sg_vulkan_opened(void); // NULL until it has been opened, and while it is lost

const char *sg_vulkan_findings(void); // of the open device: indented lines, for a user to send
uint64_t sg_vulkan_launches(void);    // how many launches the device has been given so far

#define SG_GPU_WAS_LOST "the GPU was lost"

// A lost device is tried again after a while, which doubles with each loss, or `at_once`. Only
// mapped blocks and recorded launches may be left on it, and those can only be released.
bool sg_vulkan_is_lost(void);
void sg_vulkan_retry(bool at_once);
// Work that was meant for a GPU has found none. Only a build without Vulkan warns of that.
void sg_vulkan_note_missed_work(bool is_gpu_asked_for);

// On the open device, behind the work so far. A stamp's seconds count from the first stamp's, and
// are known once it is reached. It is NULL if the device has no clock.
void sg_vulkan_barrier(void);
sg_timer *sg_vulkan_stamp(void);

// Foreign shaders (backend/foreign.h). Loading needs no device, and a NULL name gets a usual one.
sg_program *sg_vulkan_load_glsl(const char *name, const char *text);
sg_program *sg_vulkan_load_spirv(const char *name, const void *bytes, size_t size);
const char *sg_vulkan_prepare_foreign(sg_program *program); // why the open device cannot, or NULL

// These start Vulkan, but open no device.
typedef struct {
    sg_vulkan_state state;
    const char *device, *note; // may be NULL
    bool is_hardware;
} sg_vulkan_status;

sg_vulkan_status sg_vulkan_describe(void);
sg_value sg_vulkan_devices(void);

// The bytes that a shader of ours compiles to. This does not start Vulkan.
sg_value sg_vulkan_spirv(const char *glsl, bool keeps_special_values);

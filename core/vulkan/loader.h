// Finding Vulkan's library, which needs none of its headers.
#pragma once

#include "support/os.h"

static inline void *sg_open_vulkan_loader(void) { // NULL if there is none
    void *loader = NULL;
    for (const char *const *name = sg_system.vulkan_libraries; *name && !loader; name++)
        loader = sg_shared_object_open(*name);
    return loader;
}

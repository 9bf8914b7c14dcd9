#include "api/functions.h"
#include "kernels/foreign.h"
#include "vulkan/vulkan.h"

static const char *name_in(const sg_value *value) {
    return value->kind == SG_NIL ? NULL : sg_expect_string(value, "name");
}

// (source, name)
sg_value sg_host_from_glsl(const sg_value *arguments) {
    const char *source = sg_expect_string(&arguments[0], "from_glsl: the source");
    if (arguments[0].count > SG_MAX_SOURCE_BYTES)
        sg_refuse_long_source("from_glsl");
    return sg_object_value(sg_foreign_kernel(sg_vulkan_load_glsl(name_in(&arguments[1]), source)));
}

// (bytes, name)
sg_value sg_host_from_spirv(const sg_value *arguments) {
    sg_value code = arguments[0];
    if (code.kind == SG_BUFFER) {
        const sg_host_buffer *buffer = code.buffer;
        sg_shape shape = sg_buffer_shape(buffer);
        uint32_t size = sg_size_of(buffer->dtype);
        int64_t strides[SG_MAX_AXES];
        sg_packed_strides(&shape, size, strides);
        char *bytes = sg_alloc(sg_scratch(), (size_t)sg_shape_size(&shape), size);
        sg_copy_strided((sg_strided){bytes, strides}, (sg_strided){buffer->data, buffer->strides},
                        &shape, size, buffer->swapped);
        code = sg_bytes(bytes, (size_t)sg_shape_size(&shape) * size);
    } else if (code.kind != SG_STRING) { // Lua's bytes
        sg_raise_expected("from_spirv: the module", "bytes", &code);
    }
    return sg_object_value(
        sg_foreign_kernel(sg_vulkan_load_spirv(name_in(&arguments[1]), code.string, code.count)));
}

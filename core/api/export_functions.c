// Each function takes (kernel, the width of Float, the width of Int).
#include "api/functions.h"
#include "backend/foreign.h"
#include "emit/export.h"
#include "kernels/kernel.h"
#include "vulkan/vulkan.h"

#include <inttypes.h>

static sg_dtype type_of_width(const sg_value *width, char kind, const char *what) {
    int64_t bits = width->kind == SG_NIL ? 32 : sg_expect_integer(width, what);
    if (bits != 32 && bits != 64)
        sg_raise(SG_VALUE_ERROR, "%s must be 32 or 64, not %" PRId64, what, bits);
    return sg_dtype_of(kind, (size_t)bits / 8);
}

static const sg_export *export_of(const sg_value *arguments) {
    const sg_kernel *kernel = sg_expect_object(&arguments[0], &sg_kernel_class, "the kernel");
    sg_widths widths;
    widths.float_type = type_of_width(&arguments[1], 'f', "float");
    widths.int_type = type_of_width(&arguments[2], 'i', "int");
    sg_will_block();
    sg_export *e = SG_SCRATCH(sg_export, 1);
    *e = sg_prepare_export(sg_module_of(kernel), kernel->signature, widths, kernel->is_fast);
    return e;
}

sg_value sg_host_glsl(const sg_value *arguments) {
    return sg_string(sg_export_glsl(export_of(arguments)));
}

sg_value sg_host_spirv(const sg_value *arguments) {
    const sg_kernel *kernel = sg_expect_object(&arguments[0], &sg_kernel_class, "the kernel");
    if (kernel->foreign)
        return sg_bytes(kernel->foreign->foreign->words, kernel->foreign->foreign->size);
    const sg_export *e = export_of(arguments);
    return sg_vulkan_spirv(sg_export_glsl(e), e->signature->stage == SG_COMPUTE && !e->ir.is_fast);
}

sg_value sg_host_wgsl(const sg_value *arguments) {
    return sg_string(sg_export_wgsl(export_of(arguments)));
}

sg_value sg_host_c_source(const sg_value *arguments) {
    return sg_string(sg_export_c(export_of(arguments)));
}

sg_value sg_host_interface(const sg_value *arguments) {
    return sg_describe_export(export_of(arguments));
}

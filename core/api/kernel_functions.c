#include "api/kernel_functions.h"

#include "api/functions.h"
#include "api/structs.h"
#include "backend/foreign.h"
#include "kernels/kernel.h"
#include "support/files.h"
#include "support/settings.h"

#include <errno.h>

sg_value sg_module_members(sg_module *module, bool is_fast) {
    uint32_t kernel_count, struct_count;
    const sg_signature *kernels = sg_module_kernels(module, &kernel_count);
    const sg_type *const *structs = sg_module_structs(module, &struct_count);
    sg_value members = sg_record((size_t)kernel_count + struct_count);
    for (uint32_t i = 0; i < kernel_count; i++)
        sg_record_add(&members, kernels[i].name,
                      sg_object_value(sg_kernel_new(module, &kernels[i], is_fast)));
    for (uint32_t i = 0; i < struct_count; i++)
        sg_record_add(&members, structs[i]->name,
                      sg_object_value(sg_struct_new(module, structs[i])));
    return members;
}

// `options` are the name, the constants and math. Gives the kernels and structs by name.
static sg_value compile_text(const char *text, size_t length, const char *usual_name,
                             const sg_value *options) {
    const char *name =
        options[0].kind == SG_NIL ? usual_name : sg_expect_string(&options[0], "name");
    bool is_fast = options[2].kind == SG_NIL ? sg_setting(SG_SETTING_MATH)
                                             : sg_expect_choice(&options[2], "exact, fast", "math");
    return sg_module_members(sg_module_compile(name, text, length, &options[1]), is_fast);
}

// (source, name, constants, math)
sg_value sg_host_compile(const sg_value *arguments) {
    if (arguments[0].kind != SG_STRING)
        sg_raise_expected("the source", "a string", &arguments[0]);
    return compile_text(arguments[0].string, arguments[0].count, "<source>", arguments + 1);
}

// (path, name, constants, math)
sg_value sg_host_compile_file(const sg_value *arguments) {
    const char *path = sg_expect_string(&arguments[0], "the path");
    size_t length;
    const char *text = sg_read_file(path, SG_MAX_SOURCE_BYTES, &length);
    if (!text && errno == EFBIG)
        sg_refuse_long_source(path);
    if (!text)
        sg_raise_for_file("read", path);
    return compile_text(text, length, path, arguments + 1);
}

static sg_kernel *kernel_in(const sg_value *value) {
    return sg_expect_object(value, &sg_kernel_class, "the kernel");
}

static sg_value describe_parameter(const sg_parameter *parameter) {
    const char *type = sg_type_name(parameter->type);
    sg_value record = sg_record(3);
    sg_record_add(&record, "name", sg_string(parameter->name));
    sg_record_add(&record, "type",
                  sg_string(parameter->is_uniform ? sg_format("Uniform<%s>", type) : type));
    sg_record_add(&record, "access", sg_string(sg_access_name(parameter)));
    return record;
}

sg_value sg_host_kernel_info(const sg_value *arguments) {
    const sg_signature *signature = kernel_in(&arguments[0])->signature;
    sg_value parameters = sg_sequence(signature->parameter_count), record = sg_record(4);
    for (size_t i = 0; i < parameters.count; i++)
        parameters.items[i] = describe_parameter(&signature->parameters[i]);
    sg_record_add(&record, "name", sg_string(signature->name));
    sg_record_add(&record, "stage", sg_string(sg_stage_names[signature->stage]));
    sg_record_add(&record, "workgroup_size", sg_workgroup_value(signature));
    sg_record_add(&record, "parameters", parameters);
    return record;
}

sg_value sg_host_kernel_source(const sg_value *arguments) {
    return sg_string(sg_module_source(sg_module_of(kernel_in(&arguments[0])))->text);
}

// What makes the kernel again: its module's recipe and `math`, or a foreign shader's `spirv`.
sg_value sg_host_kernel_recipe(const sg_value *arguments) {
    const sg_kernel *kernel = kernel_in(&arguments[0]);
    sg_value recipe = sg_record(2);
    if (kernel->foreign) {
        const sg_foreign *shader = kernel->foreign->foreign;
        sg_record_add(&recipe, "spirv", sg_bytes(shader->words, shader->size));
        return recipe;
    }
    sg_record_add(&recipe, "module", sg_module_recipe(kernel->module));
    sg_record_add(&recipe, "math", sg_string(kernel->is_fast ? "fast" : "exact"));
    return recipe;
}

static sg_value describe_struct(const sg_type *type);

static sg_value describe_field(const sg_field *field) {
    const sg_type *inner = field->type;
    size_t axes = 0;
    for (; inner->element; inner = inner->element)
        axes++;
    sg_value shape = sg_sequence(axes), record = sg_record(4);
    inner = field->type;
    for (size_t axis = 0; axis < axes; axis++, inner = inner->element)
        shape.items[axis] = sg_integer(inner->count);
    sg_record_add(&record, "name", sg_string(field->name));
    sg_record_add(&record, "offset", sg_integer(field->offset));
    sg_record_add(&record, "shape", shape);
    sg_record_add(&record, "element",
                  inner->kind == SG_TYPE_STRUCT ? describe_struct(inner)
                                                : sg_string(sg_element_name(inner)));
    return record;
}

static sg_value describe_struct(const sg_type *type) {
    sg_value fields = sg_sequence(type->count), record = sg_record(3);
    for (size_t i = 0; i < fields.count; i++)
        fields.items[i] = describe_field(&type->fields[i]);
    sg_record_add(&record, "name", sg_string(type->name));
    sg_record_add(&record, "itemsize", sg_integer(type->size));
    sg_record_add(&record, "fields", fields);
    return record;
}

sg_value sg_host_struct_info(const sg_value *arguments) {
    return describe_struct(
        ((const sg_struct *)sg_expect_object(&arguments[0], &sg_struct_class, "the struct"))->type);
}

// (kernel, a sequence of arguments, grid, a record of named ones)
static sg_value call(const sg_value *arguments, sg_grid_kind kind) {
    if (arguments[1].kind != SG_SEQUENCE)
        sg_raise_expected("a kernel's arguments", "a sequence", &arguments[1]);
    sg_call_kernel(kernel_in(&arguments[0]), kind, &arguments[2], &arguments[1], &arguments[3]);
    return sg_nil();
}

sg_value sg_host_call_kernel(const sg_value *arguments) {
    return call(arguments, SG_EACH_ELEMENT);
}

sg_value sg_host_launch(const sg_value *arguments) {
    return call(arguments, SG_THREADS);
}

sg_value sg_host_dispatch(const sg_value *arguments) {
    return call(arguments, SG_WORKGROUPS);
}

#include "lang/module.h"

#include "lang/kernel.h"
#include "support/interrupt.h"
#include "support/lock.h"

#include <string.h>

struct sg_module {
    sg_object object;
    sg_syntax syntax;
    SG_LIST(sg_signature) kernels;
    SG_LIST(const sg_type *) structs;
    bool has_groups;
};

static void destroy_module(sg_object *object) {
    sg_arena_free(&((sg_module *)object)->syntax.arena);
}

const sg_class sg_module_class = {"module", destroy_module};

static sg_module *parse_module(const char *name, const char *text, size_t length,
                               sg_origins origins, bool is_library) {
    if (length > SG_MAX_SOURCE_BYTES)
        sg_refuse_long_source(name);
    sg_module *module = sg_object_new(&sg_module_class, sizeof *module);
    sg_syntax *syntax = &module->syntax;
    syntax->source = (sg_source){sg_copy(&syntax->arena, name, strlen(name)),
                                 sg_copy(&syntax->arena, text, length), (uint32_t)length,
                                 sg_copy_origins(&syntax->arena, origins)};
    syntax->is_library = is_library;
    sg_check_encoding(&syntax->source);
    sg_parse(syntax);
    return module;
}

static sg_value lasting_copy(sg_arena *arena, const sg_value *given, const char *name) {
    sg_value value = sg_as_sequence(given);
    if (value.kind == SG_STRING) {
        value.string = sg_copy(arena, value.string, value.count);
    } else if (value.kind == SG_SEQUENCE || value.kind == SG_RECORD) {
        size_t count = value.kind == SG_RECORD ? 2 * value.count : value.count;
        sg_value *items = SG_NEW(arena, sg_value, count);
        for (size_t i = 0; i < count; i++)
            items[i] = lasting_copy(arena, &value.items[i], name);
        value.items = items;
    } else if (!sg_is_number(&value)) {
        sg_raise_expected(sg_format("the constant %s", name),
                          "a number, a sequence or named fields", given);
    }
    return value;
}

static bool is_constant(const sg_declaration *declaration) {
    return declaration->kind == SG_DECLARES_VALUE &&
           (declaration->node->kind == SG_NODE_CONST || declaration->node->kind == SG_NODE_LET);
}

static void override_constants(sg_syntax *syntax, const sg_value *constants) {
    for (size_t i = 0, count = sg_expect_record(constants, "constants"); i < count; i++) {
        const char *name = constants->items[2 * i].string;
        sg_declaration *declaration = sg_find_declaration(syntax, name);
        if (declaration && is_constant(declaration)) {
            sg_value value = lasting_copy(&syntax->arena, &constants->items[2 * i + 1], name);
            declaration->override = sg_copy(&syntax->arena, &value, sizeof value);
            continue;
        }
        sg_text names = {0};
        for (uint32_t k = 0; k < syntax->declarations.count; k++)
            if (is_constant(syntax->declarations.items[k]))
                sg_text_add(&names, "%s%s", names.length ? ", " : "",
                            syntax->declarations.items[k]->name->text);
        sg_raise(SG_VALUE_ERROR, "the source has no constant '%.60s'; it has %s", name,
                 names.length ? names.data : "none");
    }
}

static void note_use(sg_signature *signature, const sg_ir *ir) {
    const sg_memory *memory = ir->memories.items; // NULL if there is none
    for (sg_parameter *parameter = signature->parameters;
         parameter < signature->parameters + signature->parameter_count; parameter++) {
        bool is_value = sg_is_value_type(parameter->type);
        parameter->is_read = is_value || memory->is_read;
        parameter->is_written = !is_value && memory->is_written;
        if (!is_value)
            memory += sg_buffers_of(parameter->type);
    }
    signature->axes_read = 1;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++)
        if ((i->op == SG_OP_GLOBAL_ID || i->op == SG_OP_GROUP_ID) && !i->in_library)
            signature->axes_read = SG_MAX_OF(signature->axes_read, (int)i->target + 1);
}

typedef struct {
    sg_module *module;
    const sg_declaration *kernel;
} addition;

static void add_kernel(void *context) {
    sg_module *module = ((addition *)context)->module;
    const sg_declaration *kernel = ((addition *)context)->kernel;
    sg_signature signature = sg_check_signature(&module->syntax, kernel);
    sg_ir ir = sg_check_kernel(&module->syntax, kernel, &(sg_variant){.widths = signature.widths},
                               &signature, true);
    note_use(&signature, &ir);
    SG_PUSH(&module->syntax.arena, module->kernels, signature);
}

static void add_struct(sg_module *module, sg_declaration *declaration) {
    sg_type_checker c;
    sg_function outermost;
    sg_start_type_checker(&c, &outermost, &module->syntax, (sg_widths){SG_F32, SG_I32});
    c.in_constant = true;
    const sg_type *type = sg_resolve_struct(&c, &module->syntax, declaration);
    if (type->kind == SG_TYPE_STRUCT)
        SG_PUSH(&module->syntax.arena, module->structs, type);
    module->has_groups |= type->kind == SG_TYPE_GROUP;
}

static sg_module *check_module(sg_module *module) {
    sg_syntax *syntax = &module->syntax;
    for (uint32_t i = 0; i < syntax->declarations.count; i++)
        if (syntax->declarations.items[i]->kind == SG_DECLARES_STRUCT)
            add_struct(module, syntax->declarations.items[i]);
    // Each kernel may inline all the source, so together they may take long.
    for (uint32_t i = 0; i < syntax->declarations.count; i++) {
        sg_raise_if_interrupted();
        sg_take_turns();
        if (syntax->declarations.items[i]->role == SG_KERNEL)
            sg_with_own_scratch(add_kernel, &(addition){module, syntax->declarations.items[i]});
    }
    if (!module->kernels.count && !module->structs.count && !module->has_groups)
        sg_source_error(&syntax->source,
                        syntax->declarations.count ? syntax->declarations.items[0]->name->position
                                                   : 0,
                        "the source has no kernel; %s",
                        syntax->source.length ? "put @compute before a fun" : "it is empty");
    return module;
}

sg_module *sg_module_compile(const char *name, const char *text, size_t length,
                             const sg_value *constants) {
    sg_will_take_long();
    sg_module *module = parse_module(name, text, length, (sg_origins){0}, false);
    override_constants(&module->syntax, constants);
    return check_module(module);
}

sg_module *sg_module_compile_printed(const char *text, size_t length, sg_origins origins) {
    sg_will_take_long();
    const char *name = origins.count ? origins.items[0].file : "<source>";
    return check_module(parse_module(name, text, length, origins, false));
}

const char *sg_what_needs_a_host(const sg_signature *signature) {
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const sg_parameter *parameter = &signature->parameters[i];
        if (parameter->group)
            return sg_format("'%s' is a struct with buffers; list them as parameters",
                             parameter->group);
        if (parameter->axes)
            return sg_format("'%s' is used by its axes; index it flat", parameter->name);
    }
    return NULL;
}

const char *sg_access_name(const sg_parameter *parameter) {
    return !parameter->is_written ? "read" : parameter->is_read ? "read_write" : "write";
}

sg_value sg_workgroup_value(const sg_signature *signature) {
    sg_value axes = sg_sequence(signature->stage == SG_COMPUTE ? 3 : 0);
    for (size_t axis = 0; axis < axes.count; axis++)
        axes.items[axis] = sg_integer(signature->workgroup[axis]);
    return axes;
}

const sg_source *sg_module_source(const sg_module *module) {
    return &module->syntax.source;
}

static sg_value origin_value(const sg_origin *origin) {
    sg_value members[] = {sg_integer(origin->position), sg_string(origin->file),
                          sg_integer(origin->line), sg_integer(origin->column),
                          sg_string(origin->text)};
    return (sg_value){SG_SEQUENCE, .count = SG_COUNT(members),
                      .items = sg_copy(sg_scratch(), members, sizeof members)};
}

sg_value sg_module_recipe(const sg_module *module) {
    const sg_syntax *syntax = &module->syntax;
    sg_value constants = sg_record(syntax->declarations.count), recipe = sg_record(4);
    for (uint32_t i = 0; i < syntax->declarations.count; i++) {
        const sg_declaration *declaration = syntax->declarations.items[i];
        if (declaration->override)
            sg_record_add(&constants, declaration->name->text, *declaration->override);
    }
    sg_value origins = sg_sequence(syntax->source.origins.count);
    for (size_t i = 0; i < origins.count; i++)
        origins.items[i] = origin_value(&syntax->source.origins.items[i]);
    sg_record_add(&recipe, "source", sg_string(syntax->source.text));
    sg_record_add(&recipe, "name", sg_string(syntax->source.name));
    sg_record_add(&recipe, "constants", constants);
    sg_record_add(&recipe, "origins", origins);
    return recipe;
}

const sg_signature *sg_module_kernels(const sg_module *module, uint32_t *count) {
    *count = module->kernels.count;
    return module->kernels.items;
}

const sg_type *const *sg_module_structs(const sg_module *module, uint32_t *count) {
    *count = module->structs.count;
    return module->structs.items;
}

sg_ir sg_specialize(sg_module *module, const sg_signature *kernel, const sg_variant *variant) {
    return sg_check_kernel(&module->syntax, kernel->declaration, variant, (sg_signature *)kernel,
                           false);
}

sg_ir sg_compile_library(const char *name, const char *text, const char *kernel,
                         const sg_variant *variant) {
    sg_module *module = parse_module(name, text, strlen(text), (sg_origins){0}, true);
    return sg_check_kernel(&module->syntax, sg_find_declaration(&module->syntax, kernel), variant,
                           NULL, false);
}

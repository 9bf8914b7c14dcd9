// For bindings that print kernel source from their host's code: @sg.compute and sg.kernel.
#include "api/functions.h"
#include "api/kernel_functions.h"
#include "api/structs.h"
#include "lang/type_checker.h"
#include "support/settings.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 512 };

static void add_name(void *record, const char *name, const char *kind) {
    if (((sg_value *)record)->count == MOST_NAMES)
        sg_raise(SG_VALUE_ERROR, "the language has more than %d names", MOST_NAMES);
    sg_record_add(record, name, sg_string(kind));
}

// Gives the kind of each name of the language: "keyword", or as in sg_name_visitor.
sg_value sg_host_language(const sg_value *arguments) {
    (void)arguments;
    sg_value names = sg_record(MOST_NAMES);
#define X(id, text) add_name(&names, text, "keyword");
    SG_KEYWORDS(X)
#undef X
    sg_visit_types(add_name, &names);
    sg_visit_builtins(add_name, &names);
    return names;
}

static const char *spell_name(const char *name) {
    return sg_keyword(name) == SG_TOKEN_NAME ? name : sg_format("`%s`", name);
}

typedef SG_LIST(const sg_type *) struct_list;

// Adds the struct that the field holds, if any, to `structs`.
static const char *spell_field_type(const sg_type *type, struct_list *structs) {
    if (type->kind == SG_TYPE_ARRAY)
        return sg_format("[%s; %u]", spell_field_type(type->element, structs), type->count);
    if (type->kind == SG_TYPE_VECTOR || type->kind == SG_TYPE_MATRIX)
        return sg_vector_spelling(type);
    if (type->kind != SG_TYPE_STRUCT)
        return sg_type_name(type);
    uint32_t i = 0;
    while (i < structs->count && structs->items[i] != type)
        i++;
    if (i == structs->count)
        SG_PUSH(sg_scratch(), *structs, type);
    return spell_name(type->name);
}

// (struct). Gives its declaration, and those of the structs inside it.
sg_value sg_host_struct_declarations(const sg_value *arguments) {
    const sg_struct *outermost = sg_expect_object(&arguments[0], &sg_struct_class, "the struct");
    struct_list structs = {0};
    SG_LIST(sg_value) declarations = {0};
    SG_PUSH(sg_scratch(), structs, outermost->type);
    for (uint32_t i = 0; i < structs.count; i++) {
        const sg_type *type = structs.items[i];
        sg_text text = {0};
        sg_text_add(&text, "struct %s {", spell_name(type->name));
        for (uint32_t k = 0; k < type->count; k++)
            sg_text_add(&text, "%s %s: %s", k ? "," : "", spell_name(type->fields[k].name),
                        spell_field_type(type->fields[k].type, &structs));
        sg_text_add(&text, " }");
        SG_PUSH(sg_scratch(), declarations, sg_string(text.data));
    }
    return (sg_value){
        .kind = SG_SEQUENCE, .count = declarations.count, .items = declarations.items};
}

static sg_origin expect_origin(const sg_value *value, size_t position) {
    if (value->kind != SG_SEQUENCE || value->count != 4)
        sg_raise_expected("an origin", "a file, a line, a column and a text", value);
    return (sg_origin){.position = (uint32_t)position,
                       .file = sg_expect_string(&value->items[0], "the file"),
                       .line = (int)sg_expect_integer(&value->items[1], "the line"),
                       .column = (int)sg_expect_integer(&value->items[2], "the column"),
                       .text = sg_expect_string(&value->items[3], "the line's text")};
}

// (source, origins). The source has marks in it: an index into `origins`, from 0, between two NULs.
// Each tells where the text from there to the next mark came from. Gives what `compile` does.
sg_value sg_host_compile_printed(const sg_value *arguments) {
    const sg_value *marked = &arguments[0], *given = &arguments[1];
    if (marked->kind != SG_STRING || given->kind != SG_SEQUENCE)
        sg_raise_expected("printed source", "a string with its origins", marked);
    sg_text text = {0};
    SG_LIST(sg_origin) origins = {0};
    for (const char *at = marked->string, *end = at + marked->count;; at += strlen(at) + 1) {
        sg_text_put(&text, at, strlen(at));
        if ((at += strlen(at) + 1) > end)
            break;
        size_t index = strtoul(at, NULL, 10);
        if (index >= given->count || at + strlen(at) == end)
            sg_raise(SG_VALUE_ERROR, "printed source has a mark with no origin");
        SG_PUSH(sg_scratch(), origins, expect_origin(&given->items[index], text.length));
    }
    sg_module *module = sg_module_compile_printed(text.data, text.length,
                                                  (sg_origins){origins.items, origins.count});
    return sg_module_members(module, sg_setting(SG_SETTING_MATH));
}

// (origin, message). Raises the compile error for what a binding cannot print.
sg_value sg_host_refuse_printed(const sg_value *arguments) {
    sg_origin origin = expect_origin(&arguments[0], 0);
    sg_source_error(&(sg_source){.text = "", .origins = {&origin, 1}}, 0, "%s",
                    sg_expect_string(&arguments[1], "the message"));
}

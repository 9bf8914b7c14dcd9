// Turns each row of signatures.def into a function that a host can call, and into its description.
#include "api/functions.h"
#include "api/parameters.h"
#include "api/read.h"
#include "api/row_helpers.h"
#include "api/upload.h"
#include "ops/compositions.h"

// Shorthands for the rows

static sg_dtype or_float64(sg_dtype dtype) {
    return dtype ? dtype : SG_F64;
}

static sg_array *as_type(sg_array *array, sg_dtype dtype) {
    return dtype ? sg_astype(sg_shaped(array), dtype) : array;
}

static const sg_operand *one_of(const sg_operand *bound, const sg_operand *by_other_name) {
    if (bound && by_other_name)
        sg_raise(SG_VALUE_ERROR, "clip: a bound is given under both of its names");
    return bound ? bound : by_other_name;
}

// The functions

static sg_value none_as_value(void *none) {
    (void)none;
    return sg_nil();
}

#define None ((void *)0)
#define True ((bool)true)
#define False ((bool)false)
#define AS_VALUE(literal) \
    _Generic(literal, void *: none_as_value, bool: sg_boolean, int: sg_integer, char *: sg_string)(literal)

// NOLINTBEGIN(bugprone-macro-parentheses, clang-analyzer-deadcode.DeadStores)
#define VARIABLE(name) __extension__ __attribute__((unused)) __auto_type name
#define NEEDED(name, kind) VARIABLE(name) = sg_read_##kind(sg_next_argument(&reader, #name));
#define OPTIONAL(name, kind, fallback) \
    VARIABLE(name) =                   \
        sg_read_##kind(sg_next_argument_or(&reader, #name, (sg_value[]){AS_VALUE(fallback)}));
#define KEYWORD OPTIONAL
#define LIST NEEDED
#define OPTIONAL_LIST(name, kind) OPTIONAL(name, kind, None)
#define SECTION(title)
#define FUNCTION(home, name, parameters, result, computation, description) \
    static sg_value run_##home##_##name(const sg_value *arguments) {       \
        sg_reader reader = {.function = #name, .arguments = arguments};    \
        parameters return sg_give_##result(&reader, computation);          \
    }
#include "api/signatures.def"
// NOLINTEND(bugprone-macro-parentheses, clang-analyzer-deadcode.DeadStores)
#undef NEEDED
#undef OPTIONAL
#undef KEYWORD
#undef LIST
#undef OPTIONAL_LIST
#undef FUNCTION

// What the bindings register

#define CLASS_FOR_sg SG_GIVES_ARRAY
#define CLASS_FOR_array SG_GIVES_RECEIVERS_CLASS
#define CLASS_FOR_python_array SG_GIVES_RECEIVERS_CLASS
#define CLASS_FOR_lua_array SG_GIVES_RECEIVERS_CLASS
#define CLASS_FOR_np SG_GIVES_NDARRAY
#define CLASS_FOR_np_method SG_GIVES_NDARRAY
#define CLASS_FOR_ndarray SG_GIVES_NDARRAY

#define FUNCTION(home, name, parameters, result, computation, description) \
    {#home "_" #name, run_##home##_##name, CLASS_FOR_##home},
const sg_host_function sg_host_rows[] = {
#include "api/signatures.def"
    {0}};
#undef FUNCTION
#undef SECTION

// The descriptions

typedef struct {
    const char *name, *kind, *passing, *fallback;
} parameter;

typedef struct {
    const char *section; // If this is not NULL, it is a heading and not a row.
    const char *home, *name, *result, *description;
    parameter parameters[SG_MOST_HOST_ARGUMENTS];
} signature;

#define NEEDED(name, kind) {#name, #kind, "needed", NULL},
#define OPTIONAL(name, kind, fallback) {#name, #kind, "optional", #fallback},
#define KEYWORD(name, kind, fallback) {#name, #kind, "keyword", #fallback},
#define LIST(name, kind) {#name, #kind, "list", NULL},
#define OPTIONAL_LIST(name, kind) {#name, #kind, "optional_list", NULL},
#define SECTION(title) {.section = (title)},
#define FUNCTION(home, name, parameters, result, computation, description) \
    {NULL, #home, #name, #result, description, {parameters}},
static const signature signatures[] = {
#include "api/signatures.def"
};

static sg_value describe_parameters(const signature *row) {
    sg_value list = sg_sequence(SG_MOST_HOST_ARGUMENTS);
    list.count = 0;
    while (list.count < SG_MOST_HOST_ARGUMENTS && row->parameters[list.count].name) {
        const parameter *each = &row->parameters[list.count];
        sg_value record = sg_record(4);
        sg_record_add(&record, "name", sg_string(each->name));
        sg_record_add(&record, "kind", sg_string(each->kind));
        sg_record_add(&record, "passing", sg_string(each->passing));
        sg_record_add(&record, "default", sg_string(each->fallback));
        list.items[list.count++] = record;
    }
    return list;
}

// () -> a record for each row
sg_value sg_host_signatures(const sg_value *arguments) {
    (void)arguments;
    sg_value rows = sg_sequence(SG_COUNT(signatures));
    rows.count = 0;
    const char *section = NULL;
    for (const signature *row = signatures; row < signatures + SG_COUNT(signatures); row++) {
        if (row->section) {
            section = row->section;
            continue;
        }
        sg_value record = sg_record(6);
        sg_record_add(&record, "section", sg_string(section));
        sg_record_add(&record, "home", sg_string(row->home));
        sg_record_add(&record, "name", sg_string(row->name));
        sg_record_add(&record, "parameters", describe_parameters(row));
        sg_record_add(&record, "result", sg_string(row->result));
        sg_record_add(&record, "description", sg_string(row->description));
        rows.items[rows.count++] = record;
    }
    return rows;
}

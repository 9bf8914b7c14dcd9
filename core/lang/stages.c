// @vertex and @fragment functions. Their inputs are the IR's arguments, with the stage's ids last.
// Their result is left, as 32-bit words, in the IR's last memory.
#include "lang/type_checker.h"

#include <string.h>

const char *const sg_stage_names[SG_STAGE_COUNT] = {"compute", "vertex", "fragment"};

enum { MOST_LOCATIONS = 16 }; // which both Vulkan and WebGPU promise

static const struct {
    sg_stage stage;
    sg_port port;
} ids[] = {
    {SG_VERTEX, {"vertex_index", SG_U32, 1, SG_VERTEX_INDEX}},
    {SG_VERTEX, {"instance_index", SG_U32, 1, SG_INSTANCE_INDEX}},
    {SG_FRAGMENT, {"frag_coord", SG_F32, 4, SG_POSITION}},
};

// Ports

typedef struct {
    sg_type_checker *c;
    sg_ports *ports;
    const sg_token *at;
    int locations;
} port_list;

static bool is_vec4(const sg_type *type) {
    return type->kind == SG_TYPE_VECTOR && type->count == 4 && sg_is_float(type->dtype);
}

static bool is_position(const sg_field *field) {
    return strcmp(field->name, "position") == 0 && is_vec4(field->type);
}

static void add_port(port_list *list, const char *name, const sg_type *type, int location) {
    sg_arena *arena = &list->c->syntax->arena;
    if (sg_size_of(type->dtype) != 4)
        sg_fail(list->c, list->at,
                "'%.60s' is %s, but what passes between stages is made of Float, Int and UInt",
                name, sg_type_name(type));
    if (location == MOST_LOCATIONS)
        sg_fail(list->c, list->at,
                "'%.60s' does not fit: at most %d scalars and vectors pass into or out of a stage",
                name, MOST_LOCATIONS);
    SG_PUSH(arena, *list->ports,
            {sg_copy(arena, name, strlen(name)), type->dtype, type->leaves, location});
}

static void add_ports(port_list *list, const char *name, const sg_type *type, bool has_position) {
    if (sg_is_scalar_or_vector(type)) {
        add_port(list, name, type, list->locations++);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->kind != SG_TYPE_STRUCT) {
            add_ports(list, sg_format("%s[%u]", name, i), type->element, false);
            continue;
        }
        const sg_field *field = &type->fields[i];
        const char *path = sg_format("%s%s%s", name, *name ? "." : "", field->name);
        if (has_position && is_position(field))
            add_port(list, path, field->type, SG_POSITION);
        else
            add_ports(list, path, field->type, false);
    }
}

static void list_inputs(sg_type_checker *c, sg_signature *signature) {
    port_list list = {.c = c, .ports = &signature->inputs};
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const sg_parameter *parameter = &signature->parameters[i];
        list.at = signature->declaration->members.items[i]->token;
        if (sg_is_stage_input(signature, parameter))
            add_ports(&list, parameter->name, parameter->type, signature->stage == SG_FRAGMENT);
    }
    for (size_t i = 0; i < SG_COUNT(ids); i++)
        if (ids[i].stage == signature->stage)
            SG_PUSH(&c->syntax->arena, signature->inputs, ids[i].port);
}

static void list_outputs(sg_type_checker *c, sg_signature *signature) {
    const sg_declaration *function = signature->declaration;
    const sg_type *type = function->result ? sg_resolve_value_type(c, function->result) : NULL;
    port_list list = {c, &signature->outputs,
                      function->result ? function->result->token : function->name, 0};
    bool is_vertex = signature->stage == SG_VERTEX;
    const sg_field *position =
        type && type->kind == SG_TYPE_STRUCT ? sg_find_field(type, "position") : NULL;
    if (type && is_vec4(type))
        add_port(&list, is_vertex ? "position" : "color", type, is_vertex ? SG_POSITION : 0);
    else if (is_vertex && position && is_position(position))
        add_ports(&list, "", type, true);
    else
        sg_fail(c, list.at, "a @%s function returns %s, not %s", sg_stage_names[signature->stage],
                is_vertex ? "a Vec4 or a struct with a 'position: Vec4'" : "a colour as a Vec4",
                type ? sg_type_name(type) : "nothing");
}

void sg_list_ports(sg_type_checker *c, sg_signature *signature) {
    list_inputs(c, signature);
    list_outputs(c, signature);
}

// Ids

void sg_add_stage_ids(sg_type_checker *c) {
    c->first_stage_id = c->b.ir.arguments.count;
    for (size_t i = 0; i < SG_COUNT(ids); i++)
        for (uint32_t k = 0; ids[i].stage == c->stage && k < ids[i].port.count; k++)
            SG_PUSH(sg_scratch(), c->b.ir.arguments, ids[i].port.dtype);
}

static sg_typed_value read_id(sg_type_checker *c, const sg_port *id, uint32_t first_argument) {
    const sg_type *scalar =
        sg_is_float(id->dtype) ? c->function->float_type : c->function->int_type;
    sg_ref *parts;
    sg_typed_value value = sg_new_value(
        id->count == 1 ? scalar
                       : sg_compound_type(c->type_memory, SG_TYPE_VECTOR, scalar, id->count),
        &parts);
    for (uint32_t i = 0; i < id->count; i++)
        parts[i] = sg_build_cast(&c->b, scalar->dtype,
                                 sg_build_id(&c->b, SG_OP_ARGUMENT, id->dtype, first_argument + i));
    return value;
}

bool sg_check_stage_id(sg_type_checker *c, const sg_token *name, sg_typed_value *result) {
    const char *plain = sg_plain_spelling(name->text);
    uint32_t argument = c->first_stage_id;
    for (size_t i = 0; i < SG_COUNT(ids); i++) {
        if (strcmp(plain, sg_plain_spelling(ids[i].port.name)) == 0) {
            sg_need_run_time(c, name);
            sg_need_stage(c, name, ids[i].stage);
            *result = read_id(c, &ids[i].port, argument);
            return true;
        }
        argument += ids[i].stage == c->stage ? ids[i].port.count : 0;
    }
    return false;
}

void sg_suggest_stage_ids(sg_suggestion *suggestion) {
    for (size_t i = 0; i < SG_COUNT(ids); i++)
        sg_suggest(suggestion, ids[i].port.name);
}

// The body

void sg_need_stage(sg_type_checker *c, const sg_token *at, sg_stage stage) {
    if (c->stage != stage)
        sg_fail(c, at, "'%s' is only for @%s functions, and '%s' is @%s", at->text,
                sg_stage_names[stage], c->b.ir.name, sg_stage_names[c->stage]);
}

static void refuse_writes(const sg_type_checker *c) {
    const sg_ir *ir = &c->b.ir;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++)
        if (i->op == SG_OP_STORE && i->target < ir->buffer_count)
            sg_source_error(&c->syntax->source, i->position,
                            "a @%s function can only read '%s'; its result is what it returns",
                            sg_stage_names[c->stage], ir->memories.items[i->target].name);
}

void sg_finish_stage(sg_type_checker *c, sg_typed_value result) {
    sg_builder *b = &c->b;
    refuse_writes(c);
    SG_PUSH(sg_scratch(), b->ir.memories,
            {.name = "the result",
             .space = SG_IN_LOCAL,
             .element_size = 4,
             .length = result.type->leaves,
             .stride = 4,
             .is_written = true});
    for (uint32_t i = 0; i < result.type->leaves; i++) {
        sg_ref leaf = result.parts[i];
        if (sg_is_float(sg_type_of(&b->ir, leaf)))
            leaf = sg_build_cast(b, SG_F32, leaf);
        sg_instruction store = {.op = SG_OP_STORE, .target = b->ir.memories.count - 1};
        store.operands[0] = sg_build_integer(b, SG_U32, i);
        store.operands[1] = sg_build_constant(b, SG_BOOL, true);
        store.operands[2] =
            sg_build(b, (sg_instruction){.op = SG_OP_BITCAST, .type = SG_U32, .operands = {leaf}});
        sg_build(b, store);
    }
}

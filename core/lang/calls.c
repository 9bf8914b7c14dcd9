// Calls, which are all inlined.
#include "lang/type_checker.h"

#include <string.h>

void sg_expect_count(sg_type_checker *c, const sg_token *name, uint32_t given, uint32_t least,
                     uint32_t most) {
    if (given >= least && given <= most)
        return;
    uint32_t bound = given < least ? least : most;
    const char *side = given < least ? "at least " : "at most ";
    sg_fail(c, name, "'%s' takes %s%u argument%s, not %u", name->text, least == most ? "" : side,
            bound, bound == 1 ? "" : "s", given);
}

sg_typed_value sg_check_body(sg_type_checker *c) {
    sg_function *function = c->function;
    const sg_declaration *declaration = function->declaration;
    if (declaration->result)
        function->result_type = sg_resolve_value_type(c, declaration->result);
    const sg_type *type = function->result_type;
    bool infers_result = !type && sg_in_library(c) && declaration->role != SG_KERNEL;
    if (declaration->returns_early) {
        if (type) // some invocations may never return, so it gets a value
            sg_write(c, function->result = sg_new_variables(c, "a result", type), sg_zero(c, type));
        function->block = sg_build_control(&c->b, SG_OP_BLOCK, 0);
    }
    sg_typed_value value =
        sg_check_block(c, declaration->node, (sg_want){type || infers_result, type, type});
    bool has_value = value.type->kind != SG_TYPE_VOID;
    if (type && !has_value && !c->is_unreachable)
        sg_fail(c, declaration->name, "'%s' can reach its end without returning %s",
                declaration->name->text, sg_type_name(type));
    c->is_unreachable = false;
    if (!declaration->returns_early)
        return type && !has_value ? sg_zero(c, type) : value;
    if (type && has_value)
        sg_write(c, function->result, value);
    sg_build_control(&c->b, SG_OP_END, 0);
    return type ? sg_read(c, function->result) : sg_no_value();
}

// Shared arrays go by reference. So do local ones, which nothing can change during the call.
static sg_typed_value pass(sg_type_checker *c, const sg_token *at, sg_typed_value argument,
                           const sg_type *type) {
    const sg_place *place = argument.place;
    if (place && argument.type->has_array && place->space == SG_IN_SHARED) {
        if (!sg_same_type(argument.type, type))
            sg_fail(c, at, "expected %s, found a shared %s", sg_type_name(type),
                    sg_type_name(argument.type));
        return argument;
    }
    if (place && argument.type->has_array && place->space == SG_IN_LOCAL && !place->is_global &&
        sg_same_type(argument.type, type))
        return sg_fixed(argument, "a parameter is read-only; copy it to a var");
    return sg_convert(c, at, sg_read(c, argument), type);
}

// In a built-in, `Float` is the type of the first float argument and `Int` is as wide.
static void take_widths(sg_function *function, const sg_typed_value *arguments, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (sg_is_float(arguments[i].type->dtype) && !sg_is_literal(arguments[i])) {
            function->float_type = sg_innermost_type(arguments[i].type);
            function->int_type = sg_scalar_type(sg_dtype_of('i', function->float_type->size));
            return;
        }
    }
}

static void bind_parameters(sg_type_checker *c, const sg_typed_value *arguments) {
    const sg_nodes *parameters = &c->function->declaration->members;
    for (uint32_t i = 0; i < parameters->count; i++) {
        const sg_node *parameter = parameters->items[i];
        sg_typed_value argument = arguments[i];
        if (sg_find_binding(c, parameter->token->text))
            sg_fail(c, parameter->token, "two parameters are named '%s'", parameter->token->text);
        if (parameter->a && sg_in_library(c))
            argument = pass(c, parameter->token, argument, sg_resolve_type(c, parameter->a));
        if (!argument.place)
            argument = sg_keep(c, parameter->token, argument,
                               "a parameter is read-only; copy it to a var");
        sg_bind(c, parameter->token->text, argument);
    }
}

sg_typed_value sg_inline(sg_type_checker *c, const sg_token *at, sg_syntax *syntax,
                         const sg_declaration *declaration, const sg_typed_value *arguments) {
    sg_binding *mark = c->bindings;
    uint32_t locals_mark = c->locals_in_use.count;
    sg_function function;
    sg_locate(c, at);
    sg_push_function(c, &function, syntax, declaration);
    if (syntax != c->syntax && declaration->role != SG_BUILTIN)
        take_widths(&function, arguments, declaration->members.count);
    bind_parameters(c, arguments);
    sg_typed_value result = sg_check_body(c);
    sg_unbind_to(c, mark);
    sg_pop_function(c);
    sg_locate(c, at);
    sg_release_locals(c, locals_mark);
    result.is_quotient = false;
    return result;
}

static sg_typed_value inline_call(sg_type_checker *c, const sg_token *at, sg_syntax *syntax,
                                  const sg_declaration *declaration,
                                  const sg_typed_value *arguments) {
    if (c->slope_depth && syntax == sg_prelude() && sg_has_slopes(declaration))
        return sg_inline_with_slopes(c, at, declaration, arguments);
    return sg_inline(c, at, syntax, declaration, arguments);
}

// The types of a user's parameters, which the caller's names must not affect.
static const sg_type **parameter_types(sg_type_checker *c, const sg_declaration *declaration) {
    const sg_type **types = SG_SCRATCH(const sg_type *, declaration->members.count);
    sg_function function;
    sg_push_function(c, &function, c->syntax, declaration);
    for (uint32_t i = 0; i < declaration->members.count; i++)
        types[i] = sg_resolve_type(c, declaration->members.items[i]->a);
    sg_pop_function(c);
    return types;
}

static sg_typed_value call_users(sg_type_checker *c, const sg_node *call,
                                 const sg_declaration *declaration) {
    const sg_type **types = parameter_types(c, declaration);
    sg_typed_value *arguments = SG_SCRATCH(sg_typed_value, call->items.count);
    for (uint32_t i = 0; i < call->items.count; i++) {
        const sg_node *argument = call->items.items[i];
        if (!types[i]->has_array) {
            arguments[i] = sg_check_as(c, argument, types[i]);
            continue;
        }
        sg_typed_value array = sg_check_expression(c, argument, types[i]);
        if (call->holds_block && array.place && array.place->space == SG_IN_LOCAL)
            array = sg_read(c, array); // a later argument might assign to it
        arguments[i] = pass(c, sg_first_token(argument), array, types[i]);
    }
    return inline_call(c, call->token, c->syntax, declaration, arguments);
}

// Built-ins

sg_typed_value sg_component(sg_typed_value operand, uint32_t index) {
    return operand.type->element ? sg_part_of(operand, sg_innermost_type(operand.type), index)
                                 : operand;
}

const sg_type *sg_unify_arguments(sg_type_checker *c, const sg_token *at, sg_role role,
                                  sg_typed_value *arguments, uint32_t count, const sg_type *hint) {
    const sg_type *scalar = sg_innermost_type(arguments[0].type), *shape = arguments[0].type;
    for (uint32_t i = 0; i < count; i++) {
        const sg_type *type = arguments[i].type;
        if (!sg_is_numeric(type) || (role == SG_EACH_INTEGER && !sg_is_integer(type->dtype)) ||
            (role != SG_FLOATS && type->kind == SG_TYPE_MATRIX))
            sg_fail(c, at, "'%s' takes %s, not %s", at->text,
                    role == SG_EACH_INTEGER ? "integers" : "numbers or vectors",
                    sg_type_name(type));
        if (type->element && shape->element && type->count != shape->count)
            sg_fail(c, at, "'%s' cannot combine %s and %s", at->text, sg_type_name(shape),
                    sg_type_name(type));
        shape = type->element ? type : shape;
        scalar = sg_common_scalar(c, at, scalar, type, hint);
    }
    if (role <= SG_EACH_FLOAT && !sg_is_float(scalar->dtype))
        scalar = sg_real_literal(0).type;
    scalar = sg_settled_type(
        c, scalar, role == SG_EACH_INTEGER && hint && sg_is_float(hint->dtype) ? NULL : hint);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] =
            sg_convert(c, at, arguments[i], sg_with_scalar(c, arguments[i].type, scalar));
    return sg_with_scalar(c, shape, scalar);
}

static sg_typed_value call_on_each(sg_type_checker *c, const sg_token *at,
                                   const sg_declaration *declaration,
                                   const sg_typed_value *arguments, const sg_type *shape) {
    uint32_t count = declaration->members.count;
    sg_typed_value *components = SG_SCRATCH(sg_typed_value, count), component = sg_no_value();
    sg_ref *parts = SG_SCRATCH(sg_ref, shape->leaves);
    for (uint32_t leaf = 0; leaf < shape->leaves; leaf++) {
        for (uint32_t i = 0; i < count; i++)
            components[i] = sg_component(arguments[i], leaf);
        component =
            sg_settle(c, at, inline_call(c, at, sg_prelude(), declaration, components), shape);
        parts[leaf] = component.parts[0];
    }
    return (sg_typed_value){.type = sg_with_scalar(c, shape, component.type), .parts = parts};
}

// The float64 functions work on a double's bits, so they cannot be narrowed an operation at a time.
static sg_typed_value call_in_float32(sg_type_checker *c, const sg_token *at,
                                      const sg_declaration *declaration, sg_typed_value *arguments,
                                      const sg_type *shape) {
    const sg_type *narrow = sg_scalar_type(SG_F32);
    for (uint32_t i = 0; i < declaration->members.count; i++)
        arguments[i] = sg_cast(c, at, arguments[i], sg_with_scalar(c, arguments[i].type, narrow));
    sg_typed_value result =
        call_on_each(c, at, declaration, arguments, sg_with_scalar(c, shape, narrow));
    return result.type->dtype == SG_F32 ? sg_cast(c, at, result, shape) : result;
}

static sg_typed_value call_library(sg_type_checker *c, const sg_token *at, sg_syntax *syntax,
                                   sg_declaration *declaration, sg_typed_value *arguments,
                                   uint32_t count, const sg_type *hint) {
    sg_parse_function(syntax, declaration);
    sg_expect_count(c, at, count, declaration->members.count, declaration->members.count);
    if (declaration->role < SG_FLOATS)
        return inline_call(c, at, syntax, declaration, arguments);
    const sg_type *shape = sg_unify_arguments(c, at, declaration->role, arguments, count, hint);
    if (declaration->role == SG_FLOATS)
        return inline_call(c, at, syntax, declaration, arguments);
    if (c->narrows_floats && shape->dtype == SG_F64)
        return call_in_float32(c, at, declaration, arguments, shape);
    return call_on_each(c, at, declaration, arguments, shape);
}

sg_typed_value sg_call_prelude(sg_type_checker *c, const sg_token *at, const char *name,
                               sg_typed_value *arguments, uint32_t count) {
    return call_library(c, at, sg_prelude(), sg_find_declaration(sg_prelude(), name), arguments,
                        count, NULL);
}

static sg_typed_value *check_arguments(sg_type_checker *c, const sg_node *call, bool takes_place,
                                       const sg_type *hint) {
    sg_typed_value *arguments = SG_SCRATCH(sg_typed_value, call->items.count);
    for (uint32_t i = 0; i < call->items.count; i++) {
        const sg_node *node = call->items.items[i];
        arguments[i] = takes_place && i == 0 ? sg_check_expression(c, node, hint)
                                             : sg_check_value(c, node, hint);
        if (i == 0 && sg_is_numeric(arguments[0].type) && !sg_is_literal(arguments[0]))
            hint = arguments[0].type;
    }
    sg_locate(c, call->token);
    return arguments;
}

static sg_typed_value call_declared(sg_type_checker *c, const sg_node *call, sg_syntax *syntax,
                                    sg_declaration *declaration, const sg_type *hint) {
    if (declaration->role == SG_KERNEL)
        sg_fail(c, call->token, "'%s' is a kernel, which only the host can launch",
                call->token->text);
    if (syntax->is_library)
        return call_library(c, call->token, syntax, declaration,
                            check_arguments(c, call, false, hint), call->items.count, hint);
    sg_parse_function(syntax, declaration);
    sg_expect_count(c, call->token, call->items.count, declaration->members.count,
                    declaration->members.count);
    return call_users(c, call, declaration);
}

// A variable does not hide a function, so `let length = length(v)` can be followed by another call.
sg_typed_value sg_check_call(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    const char *name = node->token->text;
    sg_syntax *syntax;
    sg_declaration *declaration = sg_find_global(c, name, &syntax);
    if (declaration && declaration->kind == SG_DECLARES_FUNCTION)
        return call_declared(c, node, syntax, declaration, hint);
    const sg_builtin *builtin = sg_find_builtin(c, name);
    bool is_users_type = declaration && declaration->kind != SG_DECLARES_VALUE;
    if (builtin && !is_users_type) {
        sg_expect_count(c, node->token, node->items.count, builtin->least, builtin->most);
        sg_call call = {builtin, node->token, check_arguments(c, node, builtin->takes_place, hint),
                        node->items.count, hint};
        return builtin->check(c, &call);
    }
    const sg_type *type = sg_named_type(c, name);
    if (type)
        return sg_construct(c, node, type);
    if (!(declaration = sg_find_prelude_builtin(
              node->items.count == 2 && strcmp(name, "atan") == 0 ? "atan2" : name)))
        sg_fail_unknown(c, node->token, "function");
    return call_declared(c, node, sg_prelude(), declaration, hint);
}

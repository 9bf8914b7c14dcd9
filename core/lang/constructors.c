// Making vectors, matrices, arrays and structs.
#include "lang/type_checker.h"

#include <string.h>

static void refuse_group(sg_type_checker *c, const sg_token *at, const sg_type *type) {
    if (type && type->kind == SG_TYPE_GROUP)
        sg_fail(c, at, "%s has buffers, so only the host can make one", type->name);
}

// GLSL's rules: the arguments' components in order, each converted as by `as`; or one scalar, which
// fills a vector or a matrix's diagonal; or one larger value, which is cut down.
sg_typed_value sg_construct(sg_type_checker *c, const sg_node *call, const sg_type *type) {
    refuse_group(c, call->token, type);
    if (type->kind == SG_TYPE_STRUCT)
        sg_fail(c, call->token, "a struct is made with braces: %s { %s: ... }", type->name,
                type->fields[0].name);
    const sg_type *scalar = sg_innermost_type(type), *only = NULL;
    SG_LIST(sg_ref) given = {0};
    for (uint32_t i = 0; i < call->items.count; i++) {
        const sg_node *argument = call->items.items[i];
        sg_typed_value value =
            sg_check_value(c, argument, sg_is_float(scalar->dtype) ? scalar : NULL);
        if (!sg_is_scalar_or_vector(value.type) && value.type->kind != SG_TYPE_MATRIX &&
            !sg_is_literal(value))
            sg_fail(c, sg_first_token(argument), "%s cannot be converted to %s",
                    sg_type_name(value.type), sg_type_name(type));
        if (value.is_quotient && type != scalar)
            value = sg_convert(c, sg_first_token(argument), value,
                               sg_is_float(scalar->dtype) ? scalar
                                                          : sg_settled_type(c, value.type, NULL));
        value = sg_cast(c, call->token, value, sg_with_scalar(c, value.type, scalar));
        for (uint32_t k = 0; k < value.type->leaves; k++)
            SG_PUSH(sg_scratch(), given, value.parts[k]);
        only = i ? NULL : value.type;
    }
    bool resizes = only && only->kind == type->kind &&
                   (type->kind == SG_TYPE_MATRIX || only->count >= type->count);
    if (!given.items || (given.count != type->leaves && given.count != 1 && !resizes))
        sg_fail(c, call->token, "%s takes %u %s, not %u", sg_type_name(type), type->leaves,
                type == scalar ? "value" : "components", given.count);
    sg_ref *parts;
    sg_typed_value result = sg_new_value(type, &parts);
    for (uint32_t i = 0; i < type->leaves; i++) {
        if (type->kind != SG_TYPE_MATRIX || given.count == type->leaves) {
            parts[i] = given.items[given.count == 1 ? 0 : i];
            continue;
        }
        uint32_t column = i / type->count, row = i % type->count, size = resizes ? only->count : 0;
        if (column < size && row < size)
            parts[i] = given.items[column * size + row];
        else
            parts[i] = row == column && !resizes
                           ? given.items[0]
                           : sg_build_integer(&c->b, type->dtype, row == column);
    }
    return result;
}

static const sg_type *element_type(sg_type_checker *c, const sg_node *node,
                                   const sg_typed_value *values, uint32_t count,
                                   const sg_type *hint) {
    const sg_type *type = values[0].type;
    for (uint32_t i = 1; i < count; i++)
        if (!sg_same_type(type, values[i].type))
            type = sg_with_scalar(c, type,
                                  sg_common_scalar(c, sg_first_token(node->items.items[i]), type,
                                                   values[i].type, hint));
    for (uint32_t i = 0;
         !hint && type->kind == SG_TYPE_LITERAL && sg_is_integer(type->dtype) && i < count; i++)
        if (sg_is_hosts_large_number(c, values[i]))
            type = sg_unsized_type(SG_I64);
    type = sg_settled_type(c, type, hint);
    if (!sg_is_value_type(type) || sg_is_tuple(type))
        sg_fail(c, node->token, "an array cannot hold %s", sg_type_name(type));
    return type;
}

sg_typed_value sg_check_array(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    bool repeats = node->kind == SG_NODE_REPEAT;
    uint32_t count = repeats ? 1 : node->items.count;
    if (!count)
        sg_fail(c, node->token, "an array needs at least one element");
    hint = hint && hint->kind == SG_TYPE_ARRAY ? hint->element : NULL;
    sg_typed_value *values = SG_SCRATCH(sg_typed_value, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = sg_check_value(c, repeats ? node->a : node->items.items[i], hint);
    const sg_type *element = element_type(c, node, values, count, hint);
    for (uint32_t i = 0; i < count; i++)
        values[i] = sg_convert(c, sg_first_token(repeats ? node->a : node->items.items[i]),
                               values[i], element);
    int64_t length = repeats ? sg_check_constant_integer(c, node->b, "an array's length") : count;
    sg_ref *parts;
    sg_typed_value array = sg_new_value(sg_array_type(c, node->token, element, length), &parts);
    for (size_t i = 0; i < array.type->count; i++)
        memcpy(parts + i * element->leaves, values[repeats ? 0 : i].parts,
               element->leaves * sizeof *parts);
    sg_spend(c, node->token, array.type->leaves);
    return array;
}

sg_typed_value sg_check_struct(sg_type_checker *c, const sg_node *node) {
    const sg_type *type = sg_named_type(c, node->token->text);
    refuse_group(c, node->token, type);
    if (!type || type->kind != SG_TYPE_STRUCT)
        sg_fail_unknown(c, node->token, "struct");
    sg_ref *parts;
    sg_typed_value value = sg_new_value(type, &parts);
    for (uint32_t i = 0; i < node->items.count; i++) {
        const sg_node *item = node->items.items[i];
        const sg_field *field = sg_find_field(type, item->token->text);
        if (!field)
            sg_fail(c, item->token, "%s has no field '%.60s'; its fields are %.400s", type->name,
                    item->token->text, sg_field_names(type));
        if (parts[field->first_leaf])
            sg_fail(c, item->token, "the field '%s' is given twice", field->name);
        memcpy(parts + field->first_leaf, sg_check_as(c, item->a, field->type).parts,
               field->type->leaves * sizeof *parts);
        sg_spend(c, item->token, field->type->leaves + type->count / 16);
    }
    for (const sg_field *field = type->fields; field < type->fields + type->count; field++)
        if (!parts[field->first_leaf])
            sg_fail(c, node->token, "this %s lacks the field '%s'", type->name, field->name);
    return value;
}

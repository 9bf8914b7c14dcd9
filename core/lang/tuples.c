// Tuples: several results, and assignments to several places. A tuple's type is that of a struct
// whose fields are numbered, and whose name is its spelling.
#include "lang/type_checker.h"

#include <string.h>

enum { MOST_LEAVES = 4096 };

bool sg_is_tuple(const sg_type *type) {
    return type->kind == SG_TYPE_STRUCT && type->name[0] == '(';
}

static const char *lasting(sg_type_checker *c, const char *text) {
    return sg_copy(c->type_memory, text, strlen(text));
}

const sg_type *sg_tuple_type(sg_type_checker *c, const sg_token *at, const sg_type *const *types,
                             uint32_t count) {
    if (count < 2)
        sg_fail(c, at, "a tuple has at least two values");
    sg_field *fields = SG_NEW(c->type_memory, sg_field, count);
    sg_text name = {0};
    for (uint32_t i = 0, leaves = 0; i < count; i++) {
        if (!sg_is_value_type(types[i]) || sg_is_tuple(types[i]))
            sg_fail(c, at, "a tuple cannot hold %s", sg_type_name(types[i]));
        if ((leaves += types[i]->leaves) > MOST_LEAVES)
            sg_fail(c, at, "a tuple holds at most %d numbers", MOST_LEAVES);
        fields[i] = (sg_field){.name = lasting(c, sg_format("%u", i)), .type = types[i]};
        sg_text_add(&name, "%s%s", i ? ", " : "(", sg_type_name(types[i]));
    }
    return sg_struct_type(c->type_memory, lasting(c, sg_format("%s)", name.data)), fields, count);
}

static sg_typed_value tuple_of(sg_type_checker *c, const sg_token *at, const sg_typed_value *values,
                               uint32_t count) {
    const sg_type **types = SG_SCRATCH(const sg_type *, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = values[i].type;
    sg_ref *parts;
    sg_typed_value tuple = sg_new_value(sg_tuple_type(c, at, types, count), &parts);
    for (uint32_t i = 0; i < count; i++)
        memcpy(parts + tuple.type->fields[i].first_leaf, values[i].parts,
               types[i]->leaves * sizeof *parts);
    sg_spend(c, at, tuple.type->leaves);
    return tuple;
}

sg_typed_value sg_check_tuple(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    uint32_t count = node->items.count;
    bool has_hints = hint && sg_is_tuple(hint) && hint->count == count;
    sg_typed_value *values = SG_SCRATCH(sg_typed_value, count);
    for (uint32_t i = 0; i < count; i++) {
        const sg_node *item = node->items.items[i];
        values[i] = has_hints
                        ? sg_check_as(c, item, hint->fields[i].type)
                        : sg_settle(c, sg_first_token(item), sg_check_value(c, item, NULL), NULL);
    }
    return tuple_of(c, node->token, values, count);
}

static sg_typed_value member(sg_typed_value whole, uint32_t i) {
    if (!sg_is_tuple(whole.type))
        return sg_part_of(whole, whole.type->element, i * whole.type->element->leaves);
    return sg_part_of(whole, whole.type->fields[i].type, whole.type->fields[i].first_leaf);
}

sg_typed_value sg_convert_tuple(sg_type_checker *c, const sg_token *at, sg_typed_value tuple,
                                const sg_type *type) {
    sg_typed_value *values = SG_SCRATCH(sg_typed_value, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        values[i] = sg_convert(c, at, member(tuple, i), type->fields[i].type);
    return tuple_of(c, at, values, type->count);
}

// Values that are listed stay literals, if they are, until they meet their places.
const sg_typed_value *sg_unpack(sg_type_checker *c, const sg_node *node, uint32_t count) {
    sg_typed_value *values = SG_SCRATCH(sg_typed_value, count);
    if (node->kind == SG_NODE_TUPLE && node->items.count == count) {
        for (uint32_t i = 0; i < count; i++)
            values[i] = sg_check_value(c, node->items.items[i], NULL);
        return values;
    }
    sg_typed_value whole = sg_check_value(c, node, NULL);
    if (whole.type->kind == SG_TYPE_SHAPE) {
        sg_expect_indexed_by_axes(c, node->token, whole.place, count);
        for (uint32_t i = 0; i < count; i++)
            values[i] = sg_length_of_axis(c, node->token, whole.place, i);
        return values;
    }
    bool has_members = sg_is_tuple(whole.type) || whole.type->kind == SG_TYPE_VECTOR ||
                       whole.type->kind == SG_TYPE_ARRAY;
    if (!has_members || whole.type->count != count)
        sg_fail(c, sg_first_token(node), "expected %u values, found %s", count,
                sg_type_name(whole.type));
    for (uint32_t i = 0; i < count; i++)
        values[i] = member(whole, i);
    return values;
}

// Checking an expression, by its kind.
#include "ir/fold.h"
#include "lang/type_checker.h"

#include <string.h>

static sg_typed_value check_literal(sg_type_checker *c, const sg_token *token) {
    static const sg_type string_type = {.kind = SG_TYPE_STRING};
    sg_typed_value number;
    switch (token->kind) {
    case SG_TOKEN_STRING: return (sg_typed_value){.type = &string_type, .string = token->text};
    case SG_TOKEN_INTEGER: number = sg_integer_literal(token->integer); break;
    case SG_TOKEN_REAL: number = sg_real_literal(token->real); break;
    default:
        return sg_scalar(sg_scalar_type(SG_BOOL),
                         sg_build_constant(&c->b, SG_BOOL, token->kind == SG_TOKEN_TRUE));
    }
    return token->has_suffix
               ? sg_convert(c, token, number,
                            sg_scalar_type(token->kind == SG_TOKEN_REAL ? SG_F32 : SG_U32))
               : number;
}

static sg_typed_value check_short_circuit(sg_type_checker *c, const sg_node *node,
                                          sg_typed_value left) {
    const sg_type *truth = sg_scalar_type(SG_BOOL);
    sg_ref first = sg_convert(c, sg_first_token(node->a), left, truth).parts[0];
    if (node->token->kind == SG_TOKEN_AND)
        return sg_scalar(truth, sg_check_guarded(c, node->token, first, node->b));
    sg_ref second =
        sg_check_guarded(c, node->token, sg_build_unary(&c->b, SG_OP_NOT, first), node->b);
    return sg_scalar(truth, sg_build_binary(&c->b, SG_OP_OR, first, second));
}

// Whether the operands' type can be the result's, so that a hint for one suits the other.
static bool keeps_type(sg_token_kind kind) {
    return kind != SG_TOKEN_AND && kind != SG_TOKEN_OR && !sg_is_comparison(kind);
}

static sg_typed_value check_right_side(sg_type_checker *c, const sg_node *node, sg_typed_value left,
                                       const sg_type *hint) {
    sg_token_kind kind = node->token->kind;
    if (kind == SG_TOKEN_AND || kind == SG_TOKEN_OR)
        return check_short_circuit(c, node, left);
    bool left_decides = !sg_is_literal(left) &&
                        !(hint && sg_is_float(hint->dtype) && !sg_is_float(left.type->dtype));
    bool is_count = kind == SG_TOKEN_SHIFT_LEFT || kind == SG_TOKEN_SHIFT_RIGHT;
    sg_typed_value right = sg_check_value(c, node->b,
                                          is_count       ? NULL
                                          : left_decides ? left.type
                                                         : hint);
    sg_locate(c, node->token);
    return sg_apply_binary(c, node->token, kind, left, right, hint);
}

// A long sum is a tree as deep as it has terms, so its left side is walked in a loop.
static sg_typed_value check_binary(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    typedef struct {
        const sg_node *node;
        const sg_type *hint;
    } link;
    SG_LIST(link) chain = {0};
    for (; node->kind == SG_NODE_BINARY; node = node->a) {
        hint = keeps_type(node->token->kind) ? hint : NULL;
        SG_PUSH(sg_scratch(), chain, {node, hint});
    }
    sg_typed_value value = sg_check_value(c, node, hint);
    while (chain.count--)
        value = check_right_side(c, chain.items[chain.count].node, value,
                                 chain.items[chain.count].hint);
    return value;
}

static sg_typed_value check_cast(sg_type_checker *c, const sg_node *node) {
    const sg_type *type = sg_resolve_value_type(c, node->b);
    return sg_cast(c, node->token,
                   sg_check_value(c, node->a, sg_is_float(type->dtype) ? type : NULL), type);
}

// x.toFloat() and its like, and x.length()
static sg_typed_value check_method(sg_type_checker *c, const sg_node *node) {
    const char *name = node->token->text;
    const sg_type *type =
        strncmp(name, "to", 2) == 0 ? sg_builtin_type(c, name + 2 + (name[2] == '_')) : NULL;
    if (!type && strcmp(name, "length") != 0)
        sg_fail(c, node->token, "there is no method '%.60s'; call functions as %.60s(x)", name,
                name);
    sg_expect_count(c, node->token, node->items.count, 0, 0);
    if (!type)
        return sg_select_field(c, node->token, sg_check_expression(c, node->a, NULL));
    return sg_cast(c, node->token, sg_check_value(c, node->a, NULL), type);
}

static sg_typed_value check_field(sg_type_checker *c, const sg_node *node) {
    return sg_select_field(c, node->token, sg_check_expression(c, node->a, NULL));
}

static sg_typed_value check_by_kind(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    switch (node->kind) {
    case SG_NODE_LITERAL: return check_literal(c, node->token);
    case SG_NODE_NAME: return sg_check_name(c, node->token);
    case SG_NODE_UNARY: return sg_apply_unary(c, node->token, sg_check_value(c, node->a, hint));
    case SG_NODE_BINARY: return check_binary(c, node, hint);
    case SG_NODE_CAST: return check_cast(c, node);
    case SG_NODE_CALL: return sg_check_call(c, node, hint);
    case SG_NODE_METHOD: return check_method(c, node);
    case SG_NODE_FIELD: return check_field(c, node);
    case SG_NODE_INDEX: return sg_check_index(c, node);
    case SG_NODE_ARRAY:
    case SG_NODE_REPEAT: return sg_check_array(c, node, hint);
    case SG_NODE_STRUCT: return sg_check_struct(c, node);
    case SG_NODE_IF: return sg_check_if(c, node, (sg_want){.is_wanted = true, .type = hint});
    default: return sg_check_tuple(c, node, hint);
    }
}

sg_typed_value sg_check_expression(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    sg_enter(c, node->token);
    sg_typed_value operand = check_by_kind(c, node, hint);
    c->depth--;
    sg_locate(c, node->token); // a place is read where it is named, not where it is declared
    return operand;
}

static sg_typed_value expect_some_value(sg_type_checker *c, const sg_node *node,
                                        sg_typed_value operand) {
    if (operand.type->kind == SG_TYPE_VOID)
        sg_fail(
            c, node->token,
            node->kind == SG_NODE_IF
                ? "this if gives no value: it needs an else, and a value at the end of each branch"
                : "this gives no value");
    return operand;
}

sg_typed_value sg_check_value(sg_type_checker *c, const sg_node *node, const sg_type *hint) {
    return sg_read(c, expect_some_value(c, node, sg_check_expression(c, node, hint)));
}

sg_typed_value sg_check_as(sg_type_checker *c, const sg_node *node, const sg_type *type) {
    if (node->kind == SG_NODE_IF)
        return expect_some_value(c, node, sg_check_if(c, node, (sg_want){true, true, type}));
    return sg_convert(c, sg_first_token(node), sg_check_value(c, node, type), type);
}

int64_t sg_check_constant_integer(sg_type_checker *c, const sg_node *node, const char *what) {
    sg_typed_value value = sg_check_value(c, node, NULL);
    if (!sg_is_integer(value.type->dtype) || value.type->element || !sg_is_known(c, value))
        sg_fail(c, sg_first_token(node), "%s must be a constant integer", what);
    sg_int128 integer =
        sg_is_literal(value)
            ? value.integer
            : sg_integer_from_bits(value.type->dtype, c->b.ir.code.items[value.parts[0]].bits);
    return (int64_t)SG_MIN_OF(integer, INT64_MAX);
}

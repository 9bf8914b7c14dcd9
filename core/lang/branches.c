// if, as a statement and as a value.
#include "lang/type_checker.h"

#include <string.h>

// A longer chain of `else if` is laid out flat, so that it does not count as nesting.
enum { LONGEST_NESTED_CHAIN = 8 };

// Takes a value out of the arm that is open, to be read after it.
static sg_typed_value carry_out(sg_type_checker *c, sg_typed_value value) {
    if (!sg_is_value_type(value.type) || sg_is_known(c, value))
        return value;
    sg_typed_value carried = sg_new_variables(c, "a value", value.type);
    sg_write(c, carried, value);
    carried.is_quotient = value.is_quotient;
    return carried;
}

sg_ref sg_check_guarded(sg_type_checker *c, const sg_token *at, sg_ref guard, const sg_node *node) {
    sg_locate(c, at);
    sg_build_control(&c->b, SG_OP_IF, guard);
    sg_typed_value holds = carry_out(c, sg_check_as(c, node, sg_scalar_type(SG_BOOL)));
    sg_build_control(&c->b, SG_OP_END, 0);
    c->is_unreachable = false;
    return sg_build_binary(&c->b, SG_OP_AND, guard, sg_read(c, holds).parts[0]);
}

typedef struct {
    sg_typed_value value;
    bool jumps;
} branch;

static branch check_branch(sg_type_checker *c, const sg_node *block, sg_want want) {
    sg_typed_value value = sg_check_block(c, block, want);
    if (!sg_is_value_type(value.type) && value.type->kind != SG_TYPE_VOID && !sg_is_literal(value))
        sg_fail(c, block->token, "an if cannot choose a %s", sg_type_name(value.type));
    return (branch){carry_out(c, value), c->is_unreachable};
}

static sg_typed_value merge_branches(sg_type_checker *c, const sg_node *node, sg_ref condition,
                                     branch then, branch otherwise, const sg_type *hint) {
    if (then.jumps || otherwise.jumps)
        return sg_read(c, then.jumps ? otherwise.value : then.value);
    if (then.value.type->kind == SG_TYPE_VOID || otherwise.value.type->kind == SG_TYPE_VOID)
        return sg_no_value();
    const sg_type *type =
        sg_common_type(c, node->token, then.value.type, otherwise.value.type, hint);
    sg_typed_value a = sg_convert(c, node->b->token, sg_read(c, then.value), type);
    sg_typed_value b = sg_convert(c, node->c->token, sg_read(c, otherwise.value), type);
    sg_ref *parts;
    sg_typed_value chosen = sg_new_value(type, &parts);
    for (uint32_t i = 0; i < type->leaves; i++)
        parts[i] = sg_build_select(&c->b, condition, a.parts[i], b.parts[i]);
    chosen.is_quotient = a.is_quotient || b.is_quotient;
    return chosen;
}

static branch check_branch_under(sg_type_checker *c, const sg_token *at, sg_ref condition,
                                 const sg_node *block, sg_want want) {
    sg_locate(c, at);
    sg_build_control(&c->b, SG_OP_IF, condition);
    branch checked = check_branch(c, block, want);
    sg_build_control(&c->b, SG_OP_END, 0);
    return checked;
}

// Each arm is an `if` of its own, whose condition counts only where no arm before it was taken.
static sg_typed_value check_flat_chain(sg_type_checker *c, const sg_node *node, sg_want want) {
    typedef struct {
        const sg_node *node;
        sg_ref is_taken;
        branch body;
    } arm;
    SG_LIST(arm) arms = {0};
    sg_ref is_open = sg_build_constant(&c->b, SG_BOOL, true);
    do {
        sg_ref is_taken = sg_check_guarded(c, node->token, is_open, node->a);
        branch body =
            check_branch_under(c, node->token, is_taken, node->b, node->c ? want : (sg_want){0});
        SG_PUSH(sg_scratch(), arms, {node, is_taken, body});
        is_open = sg_build_binary(&c->b, SG_OP_XOR, is_open, is_taken);
    } while ((node = sg_else_if(node)));
    const sg_node *last = arms.items[arms.count - 1].node;
    branch rest = last->c ? check_branch_under(c, last->token, is_open, last->c, want)
                          : (branch){sg_no_value(), false};
    for (const arm *a = arms.items + arms.count; a-- > arms.items;)
        rest = (branch){merge_branches(c, a->node, a->is_taken, a->body, rest, want.type),
                        a->body.jumps && rest.jumps};
    c->is_unreachable = rest.jumps;
    return rest.value;
}

static bool is_long_chain(const sg_node *node) {
    for (int arms = 0; node && arms < LONGEST_NESTED_CHAIN; arms++)
        node = sg_else_if(node);
    return node;
}

// The library marks a condition by passing it through a function (docs/library-kernels.md).
static uint8_t mode_of_if(const sg_type_checker *c, const sg_node *condition) {
    if (!sg_in_library(c) || condition->kind != SG_NODE_CALL)
        return 0;
    if (strcmp(condition->token->text, "rarely") == 0)
        return SG_IF_RARE;
    return strcmp(condition->token->text, "or_always") == 0 ? SG_IF_OR_ALWAYS : 0;
}

sg_typed_value sg_check_if(sg_type_checker *c, const sg_node *node, sg_want want) {
    if (is_long_chain(node) && !sg_in_library(c))
        return check_flat_chain(c, node, want);
    sg_ref condition = sg_check_as(c, node->a, sg_scalar_type(SG_BOOL)).parts[0];
    sg_bits is_taken;
    if (!node->c) // it gives no value, which whoever wants one reports
        want = (sg_want){.is_wanted = want.is_wanted && !sg_in_library(c)};
    // Library code is generic: a branch for another type need not check.
    if (sg_in_library(c) && sg_is_constant(&c->b.ir, condition, &is_taken))
        return is_taken || node->c ? sg_check_block(c, is_taken ? node->b : node->c, want)
                                   : sg_no_value();
    sg_locate(c, node->token);
    sg_build(&c->b, (sg_instruction){
                        .op = SG_OP_IF, .mode = mode_of_if(c, node->a), .operands = {condition}});
    branch then = check_branch(c, node->b, want), otherwise = {sg_no_value(), false};
    if (node->c) {
        sg_build_control(&c->b, SG_OP_ELSE, 0);
        otherwise = check_branch(c, node->c, want);
    }
    sg_build_control(&c->b, SG_OP_END, 0);
    c->is_unreachable = then.jumps && otherwise.jumps;
    return merge_branches(c, node, condition, then, otherwise, want.type);
}

// while, loop and for.
#include "ir/fold.h"
#include "lang/type_checker.h"

static void check_body(sg_type_checker *c, sg_loop *loop, const sg_node *body) {
    sg_loop *outer = c->function->loop;
    c->function->loop = loop;
    loop->body = sg_build_control(&c->b, SG_OP_BLOCK, 0);
    sg_check_block(c, body, (sg_want){0});
    sg_build_control(&c->b, SG_OP_END, 0);
    c->function->loop = outer;
}

static void check_while(sg_type_checker *c, const sg_node *node) {
    sg_loop loop = {.loop = sg_build_control(&c->b, SG_OP_LOOP, 0)};
    if (node->a) {
        sg_loop *outer = c->function->loop;
        c->function->loop = NULL; // a break in the condition would be in neither loop
        sg_ref goes_on = sg_check_as(c, node->a, sg_scalar_type(SG_BOOL)).parts[0];
        c->function->loop = outer;
        sg_locate(c, node->token);
        sg_build_exit(&c->b, loop.loop, sg_build_unary(&c->b, SG_OP_NOT, goes_on));
        sg_bits always;
        loop.is_left = !sg_is_constant(&c->b.ir, goes_on, &always) || !always;
    }
    check_body(c, &loop, node->d);
    sg_build_control(&c->b, SG_OP_END, 0);
    c->is_unreachable = !loop.is_left;
}

typedef struct {
    const sg_type *type;
    sg_ref first, end;
    sg_ref stride;    // the step's size, unsigned
    sg_ref goes_down; // the step is negative
} range;

static void check_step(sg_type_checker *c, const sg_node *node, range *r) {
    sg_builder *b = &c->b;
    sg_typed_value step = node->c ? sg_check_value(c, node->c, r->type) : sg_integer_literal(1);
    const sg_token *at = node->c ? sg_first_token(node->c) : node->token;
    sg_dtype magnitude = sg_dtype_of('u', r->type->size);
    if (sg_is_literal(step) &&
        sg_is_integer(step.type->dtype)) { // it may be negative over unsigned values
        if (!step.integer)
            sg_fail(c, at, "a step cannot be 0");
        r->goes_down = sg_build_constant(b, SG_BOOL, step.integer < 0);
        step.integer = step.integer < 0 ? -step.integer : step.integer;
        r->stride = sg_build_cast(b, magnitude, sg_convert(c, at, step, r->type).parts[0]);
        return;
    }
    sg_ref value = sg_convert(c, at, step, r->type).parts[0];
    r->goes_down = sg_build_with(b, SG_OP_LT, value, 0);
    r->stride = sg_build_cast(b, magnitude, sg_build_unary(b, SG_OP_ABS, value));
}

static range check_range(sg_type_checker *c, const sg_node *node) {
    sg_typed_value first = sg_check_value(c, node->a, NULL);
    sg_typed_value end = sg_check_value(c, node->b, sg_is_literal(first) ? NULL : first.type);
    const sg_token *at = sg_first_token(node->a);
    range r = {.type = sg_common_type(c, at, first.type, end.type, NULL)};
    if (r.type->kind != SG_TYPE_SCALAR || !sg_is_integer(r.type->dtype))
        sg_fail(c, at, "a range is of integers, not %s", sg_type_name(r.type));
    r.first = sg_convert(c, at, first, r.type).parts[0];
    r.end = sg_convert(c, sg_first_token(node->b), end, r.type).parts[0];
    check_step(c, node, &r);
    return r;
}

// Whether a step from inside the range might wrap around the type's end and land inside it again.
static bool may_wrap(const sg_type_checker *c, const range *r) {
    sg_bits stride, end, goes_down;
    if (!sg_is_constant(&c->b.ir, r->stride, &stride))
        return true;
    if (stride == 1)
        return false;
    if (!sg_is_constant(&c->b.ir, r->end, &end) ||
        !sg_is_constant(&c->b.ir, r->goes_down, &goes_down))
        return true;
    sg_int128 limit = sg_integer_from_bits(r->type->dtype, end);
    return goes_down ? limit - stride < sg_lowest_integer(r->type->dtype)
                     : limit + stride > sg_highest_integer(r->type->dtype);
}

static sg_ref either_way(sg_builder *b, const range *r, sg_op op, sg_ref from, sg_ref to) {
    return sg_build_select(b, r->goes_down, sg_build_binary(b, op, to, from),
                           sg_build_binary(b, op, from, to));
}

static void check_for(sg_type_checker *c, const sg_node *node, const range *r,
                      const sg_typed_value *collection) {
    sg_builder *b = &c->b;
    sg_binding *mark = c->bindings;
    sg_locate(c, node->token);
    uint32_t counter = sg_build_variable(b, r->type->dtype);
    sg_ref stride = sg_build_cast(b, r->type->dtype, r->stride);
    sg_ref step = sg_build_select(b, r->goes_down, sg_build_unary(b, SG_OP_NEG, stride), stride);
    sg_ref never_moves = sg_build_with(b, SG_OP_EQ, stride, 0);
    sg_build_set(b, counter, r->first);
    sg_loop loop = {.loop = sg_build_control(b, SG_OP_LOOP, 0)};
    sg_ref i = sg_build_get(b, counter);
    sg_build_exit(b, loop.loop,
                  sg_build_binary(b, SG_OP_OR, either_way(b, r, SG_OP_LE, r->end, i), never_moves));
    sg_typed_value item = sg_scalar(r->type, i);
    if (collection)
        item = sg_keep(c, node->token,
                       sg_read(c, sg_select_element(c, node->token, *collection, item)),
                       "it is a loop's variable");
    sg_bind(c, node->token->text, item);
    check_body(c, &loop, node->d);
    sg_unbind_to(c, mark);
    sg_locate(c, node->token);
    sg_ref next = sg_build_binary(b, SG_OP_ADD, i, step);
    if (may_wrap(c, r)) {
        sg_ref left =
            sg_build_cast(b, sg_type_of(&b->ir, r->stride), either_way(b, r, SG_OP_SUB, r->end, i));
        next = sg_build_select(b, sg_build_binary(b, SG_OP_LE, left, r->stride), r->end, next);
    }
    sg_build_set(b, counter, next);
    sg_build_control(b, SG_OP_END, 0);
    c->is_unreachable = false;
}

static void check_for_each(sg_type_checker *c, const sg_node *node) {
    const sg_token *at = sg_first_token(node->a);
    sg_typed_value collection = sg_check_expression(c, node->a, NULL);
    if (!sg_can_index(collection.type))
        sg_fail(c, at, "for goes over a range such as 0..n, a Buffer or an array, not %s",
                sg_type_name(collection.type));
    collection = sg_as_place(c, at, collection);
    range r = {.type = c->function->int_type};
    r.first = sg_build_integer(&c->b, r.type->dtype, 0);
    r.end = sg_settle(c, at, sg_length_of(c, collection), NULL).parts[0];
    check_step(c, node, &r);
    check_for(c, node, &r, &collection);
}

// The variable is a literal in each round, so what follows from it is constant. False if the range
// is not constant.
static bool unroll(sg_type_checker *c, const sg_node *node, const range *r) {
    sg_bits first, end, stride;
    if (!sg_is_constant(&c->b.ir, r->first, &first) || !sg_is_constant(&c->b.ir, r->end, &end) ||
        !sg_is_constant(&c->b.ir, r->stride, &stride))
        return false;
    sg_loop *outer = c->function->loop;
    c->function->loop = NULL; // There is none to leave.
    for (sg_int128 i = sg_integer_from_bits(r->type->dtype, first);
         i < sg_integer_from_bits(r->type->dtype, end); i += stride) {
        sg_binding *mark = c->bindings;
        sg_bind(c, node->token->text, sg_integer_literal(i));
        sg_check_block(c, node->d, (sg_want){0});
        sg_unbind_to(c, mark);
    }
    c->function->loop = outer;
    return true;
}

void sg_check_loop(sg_type_checker *c, const sg_node *node) {
    if (node->kind == SG_NODE_WHILE) {
        check_while(c, node);
    } else if (!node->b) {
        check_for_each(c, node);
    } else {
        range r = check_range(c, node);
        if (!sg_in_unrolled(c) || !unroll(c, node, &r))
            check_for(c, node, &r, NULL);
    }
}

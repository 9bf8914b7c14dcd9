// The maths functions work on the bits of floats, so their own code says nothing of their
// derivatives. shaders/builtins/slopes.seen gives those, and this ties them to each call.
#include "lang/type_checker.h"

enum { MOST_ARGUMENTS = 2 };

static sg_declaration *slope_of(const sg_declaration *builtin, uint32_t argument) {
    const char *name = sg_format("%sslope_of_%s", argument ? "second_" : "", builtin->name->text);
    return sg_find_declaration(sg_prelude(), name);
}

bool sg_has_slopes(const sg_declaration *builtin) {
    return slope_of(builtin, 0);
}

static bool is_variable_float(const sg_type_checker *c, sg_typed_value value) {
    return value.type->kind == SG_TYPE_SCALAR && sg_is_float(value.type->dtype) &&
           !sg_is_known(c, value);
}

sg_typed_value sg_held(sg_type_checker *c, sg_typed_value value) {
    return is_variable_float(c, value)
               ? sg_scalar(value.type, sg_build_unary(&c->b, SG_OP_HOLD, value.parts[0]))
               : value;
}

// `known` has the arguments and then the result, with the slopes that a derivative may use.
static sg_ref with_slope(sg_type_checker *c, const sg_token *at, const sg_declaration *builtin,
                         uint32_t number, const sg_typed_value *known, sg_ref result,
                         sg_ref argument) {
    sg_declaration *function = slope_of(builtin, number);
    if (!function)
        return result;
    sg_parse_function(sg_prelude(), function);
    sg_ref slope = sg_inline(c, at, sg_prelude(), function, known).parts[0];
    return sg_build(&c->b, (sg_instruction){.op = SG_OP_SLOPE,
                                            .type = sg_type_of(&c->b.ir, result),
                                            .operands = {result, argument, slope}});
}

// A slope has slopes too, one level fewer, for gradients of gradients.
sg_typed_value sg_inline_with_slopes(sg_type_checker *c, const sg_token *at,
                                     const sg_declaration *builtin,
                                     const sg_typed_value *arguments) {
    uint32_t count = builtin->members.count;
    uint8_t depth = c->slope_depth;
    sg_typed_value known[MOST_ARGUMENTS + 1];
    SG_ASSERT(count <= MOST_ARGUMENTS);
    for (uint32_t i = 0; i < count; i++)
        known[i] = sg_held(c, arguments[i]);
    c->slope_depth = 0;
    sg_typed_value plain = known[count] = sg_inline(c, at, sg_prelude(), builtin, known);
    for (; c->slope_depth < depth; c->slope_depth++) {
        sg_ref result = plain.parts[0];
        for (uint32_t i = 0; i < count; i++)
            if (is_variable_float(c, arguments[i]))
                result = with_slope(c, at, builtin, i, known, result, arguments[i].parts[0]);
        for (uint32_t i = 0; i < count; i++)
            known[i] = arguments[i];
        known[count] = sg_scalar(plain.type, result);
    }
    return known[count];
}

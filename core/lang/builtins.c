// The built-ins that are single operations or need the compiler's help. The rest are written in the
// kernel language, in shaders/builtins.
#include "lang/type_checker.h"

#include <string.h>

// Arithmetic

static sg_typed_value check_arithmetic(sg_type_checker *c, const sg_call *call) {
    sg_ref *parts;
    const sg_type *type = sg_unify_arguments(c, call->at, call->builtin->mode, call->arguments,
                                             call->count, call->hint);
    sg_typed_value result = sg_new_value(type, &parts);
    for (uint32_t leaf = 0; leaf < type->leaves; leaf++) {
        sg_instruction instruction = {.op = call->builtin->op, .type = type->dtype};
        for (uint32_t i = 0; i < call->count; i++)
            instruction.operands[i] = sg_component(call->arguments[i], leaf).parts[0];
        parts[leaf] = sg_build(&c->b, instruction);
    }
    return result;
}

// abs, min and max of literals stay literals, so that they can size an array or fit any type.
static sg_typed_value check_extreme(sg_type_checker *c, const sg_call *call) {
    sg_typed_value a = call->arguments[0], b = call->arguments[call->count - 1];
    if (!sg_is_literal(a) || !sg_is_literal(b) || !sg_is_integer(a.type->dtype) ||
        !sg_is_integer(b.type->dtype))
        return check_arithmetic(c, call);
    if (call->builtin->op == SG_OP_ABS)
        return sg_integer_literal(a.integer < 0 ? -a.integer : a.integer);
    return (a.integer < b.integer) == (call->builtin->op == SG_OP_MIN) ? a : b;
}

static sg_typed_value reinterpret(sg_type_checker *c, sg_typed_value value, const sg_type *scalar) {
    sg_ref *parts;
    sg_typed_value result = sg_new_value(sg_with_scalar(c, value.type, scalar), &parts);
    for (uint32_t i = 0; i < result.type->leaves; i++)
        parts[i] = sg_build(&c->b, (sg_instruction){.op = SG_OP_BITCAST,
                                                    .type = scalar->dtype,
                                                    .operands = {value.parts[i]}});
    return result;
}

// The result's type must not depend on the call's widths, so only 64-bit types give 64 bits.
static sg_typed_value check_bits(sg_type_checker *c, const sg_call *call) {
    bool to_float = call->builtin->mode == SG_EACH_INTEGER;
    const sg_type *type = sg_unify_arguments(c, call->at, call->builtin->mode, call->arguments, 1,
                                             sg_scalar_type(to_float ? SG_U32 : SG_F32));
    uint32_t size = !type->is_unsized && sg_size_of(type->dtype) == 8 ? 8 : 4;
    const sg_type *bits = sg_scalar_type(sg_dtype_of('u', size)),
                  *real = sg_scalar_type(sg_dtype_of('f', size));
    return reinterpret(
        c,
        sg_cast(c, call->at, call->arguments[0], sg_with_scalar(c, type, to_float ? bits : real)),
        to_float ? real : bits);
}

static bool is_truth(const sg_type *type) {
    return type->dtype == SG_BOOL && sg_is_scalar_or_vector(type);
}

// Joins a vector's components with `op`: all, any, and the library's sums.
static sg_typed_value check_across(sg_type_checker *c, const sg_call *call) {
    sg_typed_value value = call->arguments[0];
    if (call->builtin->op != SG_OP_ADD && !is_truth(value.type))
        sg_fail(c, call->at, "'%s' takes a comparison of vectors, not %s", call->at->text,
                sg_type_name(value.type));
    sg_ref joined = value.parts[0];
    for (uint32_t i = 1; i < value.type->leaves; i++)
        joined = sg_build_binary(&c->b, call->builtin->op, joined, value.parts[i]);
    return sg_scalar(sg_innermost_type(value.type), joined);
}

// select(if_false, if_true, condition), in WGSL's order
static sg_typed_value check_select(sg_type_checker *c, const sg_call *call) {
    sg_typed_value *arguments = call->arguments, condition = arguments[2];
    const sg_type *type = arguments[0].type;
    if (!is_truth(type) || !sg_same_type(type, arguments[1].type))
        type = sg_unify_arguments(c, call->at, SG_EACH_NUMBER, arguments, 2, call->hint);
    if (!is_truth(condition.type) ||
        (condition.type->element && condition.type->count != type->count))
        sg_fail(c, call->at, "select(if_false, if_true, condition) cannot choose %s by %s",
                sg_type_name(type), sg_type_name(condition.type));
    sg_ref *parts;
    sg_typed_value result = sg_new_value(type, &parts);
    for (uint32_t i = 0; i < type->leaves; i++)
        parts[i] = sg_build_select(&c->b, sg_component(condition, i).parts[0],
                                   sg_component(arguments[1], i).parts[0],
                                   sg_component(arguments[0], i).parts[0]);
    return result;
}

// Python's and Lua's operators. The others are in shaders/builtins/hosts.seen.

// Unlike a built-in of the library, it keeps literals exact and takes matrices.
static sg_typed_value check_true_divide(sg_type_checker *c, const sg_call *call) {
    sg_typed_value a = call->arguments[0], b = call->arguments[1];
    if (sg_is_numeric(a.type) && sg_is_integer(a.type->dtype) && sg_is_integer(b.type->dtype)) {
        const sg_type *real = sg_settled_type(c, sg_real_literal(0).type, call->hint);
        a = sg_is_literal(a) ? sg_real_literal((double)a.integer)
                             : sg_cast(c, call->at, a, sg_with_scalar(c, a.type, real));
    }
    return sg_apply_binary(c, call->at, SG_TOKEN_SLASH, a, b, call->hint);
}

// As with `<<`, the count need not have the value's type.
static sg_typed_value check_lua_shift(sg_type_checker *c, const sg_call *call) {
    bool goes_left = call->builtin->op == SG_OP_SHL;
    const sg_type *hint = call->hint && sg_is_integer(call->hint->dtype) ? call->hint : NULL;
    sg_typed_value value = sg_settle(c, call->at, call->arguments[0], hint);
    sg_typed_value count = sg_settle(c, call->at, call->arguments[1], NULL);
    sg_typed_value plain = sg_apply_binary( // which checks the types, and finds the shape
        c, call->at, goes_left ? SG_TOKEN_SHIFT_LEFT : SG_TOKEN_SHIFT_RIGHT, value, count, NULL);
    sg_ref *parts;
    sg_typed_value result = sg_new_value(plain.type, &parts);
    for (uint32_t i = 0; i < result.type->leaves; i++) {
        sg_typed_value pair[] = {sg_component(value, i), sg_component(count, i)};
        parts[i] =
            sg_call_prelude(c, call->at, goes_left ? "logical_left_shift" : "logical_right_shift",
                            pair, 2)
                .parts[0];
    }
    return result;
}

// Debugging

static void print(sg_type_checker *c, const char *text, sg_ref value) {
    sg_build(&c->b, (sg_instruction){
                        .op = SG_OP_PRINT, .target = sg_add_string(c, text), .operands = {value}});
}

static sg_typed_value check_print(sg_type_checker *c, const sg_call *call) {
    sg_need_run_time(c, call->at);
    for (uint32_t i = 0; i < call->count; i++) {
        const sg_type *widest = sg_scalar_type(call->arguments[i].type->dtype);
        sg_typed_value value = sg_settle(c, call->at, call->arguments[i], widest);
        const char *gap = i ? " " : "";
        if (value.type->kind == SG_TYPE_STRING)
            print(c, sg_format("%s%s", gap, value.string), 0);
        else if (!sg_is_value_type(value.type))
            sg_fail(c, call->at, "print cannot show a whole %s; index it",
                    sg_type_name(value.type));
        bool is_compound = sg_is_value_type(value.type) && value.type->kind != SG_TYPE_SCALAR;
        for (uint32_t leaf = 0; leaf < value.type->leaves; leaf++)
            print(c, leaf ? ", " : is_compound ? sg_format("%s(", gap) : gap, value.parts[leaf]);
        if (is_compound)
            print(c, ")", 0);
    }
    print(c, "\n", 0);
    c->b.ir.prints = true;
    return sg_no_value();
}

static sg_typed_value check_assert(sg_type_checker *c, const sg_call *call) {
    sg_need_run_time(c, call->at);
    sg_ref holds = sg_convert(c, call->at, call->arguments[0], sg_scalar_type(SG_BOOL)).parts[0];
    if (call->count == 2 && call->arguments[1].type->kind != SG_TYPE_STRING)
        sg_fail(c, call->at, "an assertion's message must be a string");
    uint32_t message = sg_add_string(c, call->count == 2 ? call->arguments[1].string : "");
    sg_build(&c->b, (sg_instruction){.op = SG_OP_ASSERT, .target = message, .operands = {holds}});
    c->b.ir.asserts = true;
    return sg_no_value();
}

// For the library alone

enum { IS_FLOAT, IS_SIGNED, IS_MATRIX, IS_IMAGE, BIT_WIDTH, COMPONENTS };

static sg_typed_value check_type_query(sg_type_checker *c, const sg_call *call) {
    const sg_type *type = call->arguments[0].type;
    bool answers[] = {[IS_FLOAT] = sg_is_float(type->dtype),
                      [IS_SIGNED] = sg_is_signed(type->dtype),
                      [IS_MATRIX] = type->kind == SG_TYPE_MATRIX,
                      [IS_IMAGE] = type->kind == SG_TYPE_IMAGE};
    if (call->builtin->mode == BIT_WIDTH)
        return sg_integer_literal((sg_int128)8 * sg_size_of(type->dtype));
    if (call->builtin->mode == COMPONENTS)
        return sg_integer_literal(SG_MAX_OF(type->count, 1));
    return sg_scalar(sg_scalar_type(SG_BOOL),
                     sg_build_constant(&c->b, SG_BOOL, answers[call->builtin->mode]));
}

// like(model, value): the value in the type of the model's components
static sg_typed_value check_like(sg_type_checker *c, const sg_call *call) {
    sg_typed_value value = call->arguments[1];
    return sg_cast(c, call->at, value,
                   sg_with_scalar(c, value.type, sg_innermost_type(call->arguments[0].type)));
}

static sg_typed_value check_to_bits(sg_type_checker *c, const sg_call *call) {
    return reinterpret(c, call->arguments[0],
                       sg_scalar_type(sg_dtype_of('u', call->arguments[0].type->size)));
}

static sg_typed_value check_from_bits(sg_type_checker *c, const sg_call *call) {
    return reinterpret(c, sg_cast(c, call->at, call->arguments[0], sg_builtin_type(c, "Bits")),
                       c->function->float_type);
}

// approximate("exp", x, exact): lets a device use its own exp(x) where the user allows it
static sg_typed_value check_approximate(sg_type_checker *c, const sg_call *call) {
    sg_typed_value exact = call->arguments[2];
    uint8_t mode = 0;
    while (strcmp(sg_approximation_names[mode], call->arguments[0].string) != 0)
        mode++;
    if (exact.type->dtype == SG_F64)
        return exact;
    return sg_scalar(exact.type,
                     sg_build(&c->b, (sg_instruction){.op = SG_OP_APPROXIMATE,
                                                      .type = (uint8_t)exact.type->dtype,
                                                      .mode = mode,
                                                      .operands = {call->arguments[1].parts[0],
                                                                   exact.parts[0]}}));
}

static sg_typed_value check_without_slope(sg_type_checker *c, const sg_call *call) {
    return c->slope_depth ? sg_held(c, call->arguments[0]) : call->arguments[0];
}

static sg_typed_value check_coarse_fma(sg_type_checker *c, const sg_call *call) {
    const sg_typed_value *given = call->arguments;
    sg_instruction sum = {.op = SG_OP_FMA,
                          .type = (uint8_t)given[0].type->dtype,
                          .mode = SG_FMA_COARSE,
                          .operands = {given[0].parts[0], given[1].parts[0], given[2].parts[0]}};
    return sg_scalar(given[0].type, sg_build(&c->b, sum));
}

// A host's `int(x)`: an `Int`, but one of 64 bits if `x` is a float of 64.
static sg_typed_value check_host_int(sg_type_checker *c, const sg_call *call) {
    sg_typed_value x = call->arguments[0];
    bool is_wide = x.type->kind == SG_TYPE_SCALAR && x.type->dtype == SG_F64;
    return sg_cast(c, call->at, x, is_wide ? sg_unsized_type(SG_I64) : c->function->int_type);
}

static sg_typed_value check_lua_number(sg_type_checker *c, const sg_call *call) {
    (void)c;
    sg_typed_value number = call->arguments[0];
    number.may_widen = true;
    return number;
}

// Lua takes every number for true.
static sg_typed_value check_lua_truth(sg_type_checker *c, const sg_call *call) {
    sg_typed_value value = call->arguments[0];
    return value.type->dtype == SG_BOOL
               ? value
               : sg_scalar(sg_scalar_type(SG_BOOL), sg_build_constant(&c->b, SG_BOOL, true));
}

// require(condition, "what is taken", argument): refuses the user's call unless the condition holds
static sg_typed_value check_require(sg_type_checker *c, const sg_call *call) {
    if (!c->b.ir.code.items[call->arguments[0].parts[0]].bits)
        sg_fail(c, call->at, "expected %s, found %s", call->arguments[1].string,
                sg_type_name(call->arguments[2].type));
    return sg_no_value();
}

#define ARITHMETIC(name, count, op, role) \
    { name, check_arithmetic, count, count, SG_OP_##op, SG_EACH_##role, false }
#define PLAIN(name, check, count, op, mode) \
    { name, check, count, count, op, mode, false }

static const sg_builtin public_builtins[] = {
    ARITHMETIC("sqrt", 1, SQRT, FLOAT),
    ARITHMETIC("fma", 3, FMA, FLOAT),
    ARITHMETIC("floor", 1, FLOOR, FLOAT),
    ARITHMETIC("ceil", 1, CEIL, FLOAT),
    ARITHMETIC("trunc", 1, TRUNC, FLOAT),
    ARITHMETIC("round", 1, ROUND_EVEN, FLOAT),
    ARITHMETIC("round_even", 1, ROUND_EVEN, FLOAT),
    ARITHMETIC("count_bits", 1, COUNT_BITS, INTEGER),
    ARITHMETIC("leading_zeros", 1, LEADING_ZEROS, INTEGER),
    PLAIN("abs", check_extreme, 1, SG_OP_ABS, SG_EACH_NUMBER),
    PLAIN("min", check_extreme, 2, SG_OP_MIN, SG_EACH_NUMBER),
    PLAIN("max", check_extreme, 2, SG_OP_MAX, SG_EACH_NUMBER),
    PLAIN("lua_number", check_lua_number, 1, 0, 0),
    PLAIN("lua_truth", check_lua_truth, 1, 0, 0),
    PLAIN("host_int", check_host_int, 1, 0, 0),
    PLAIN("float_to_bits", check_bits, 1, 0, SG_EACH_FLOAT),
    PLAIN("bits_to_float", check_bits, 1, 0, SG_EACH_INTEGER),
    PLAIN("all", check_across, 1, SG_OP_AND, 0),
    PLAIN("any", check_across, 1, SG_OP_OR, 0),
    PLAIN("select", check_select, 3, 0, 0),
    PLAIN("true_divide", check_true_divide, 2, 0, 0),
    PLAIN("lua_shift_left", check_lua_shift, 2, SG_OP_SHL, 0),
    PLAIN("lua_shift_right", check_lua_shift, 2, SG_OP_SHR, 0),
    {"print", check_print, 0, SG_MAX_PARAMETERS, 0, 0, false},
    {"assert", check_assert, 1, 2, 0, 0, false},
    {0},
};

static const sg_builtin library_builtins[] = {
    ARITHMETIC("mul_high", 2, MUL_HIGH, INTEGER),
    PLAIN("sum_components", check_across, 1, SG_OP_ADD, 0),
    PLAIN("is_float", check_type_query, 1, 0, IS_FLOAT),
    PLAIN("is_signed", check_type_query, 1, 0, IS_SIGNED),
    PLAIN("is_matrix", check_type_query, 1, 0, IS_MATRIX),
    PLAIN("is_image", check_type_query, 1, 0, IS_IMAGE),
    PLAIN("bit_width", check_type_query, 1, 0, BIT_WIDTH),
    PLAIN("components", check_type_query, 1, 0, COMPONENTS),
    PLAIN("like", check_like, 2, 0, 0),
    PLAIN("to_bits", check_to_bits, 1, 0, 0),
    PLAIN("from_bits", check_from_bits, 1, 0, 0),
    PLAIN("approximate", check_approximate, 3, 0, 0),
    PLAIN("coarse_fma", check_coarse_fma, 3, 0, 0),
    PLAIN("without_slope", check_without_slope, 1, 0, 0),
    PLAIN("require", check_require, 3, 0, 0),
    {0},
};

// Whether `plain` is the plain spelling of `name`, which is in snake case.
static bool spells(const char *plain, const char *name) {
    for (; *name; name++)
        if (*name != '_' && *name != *plain++)
            return false;
    return !*plain;
}

const sg_builtin *sg_find_builtin(sg_type_checker *c, const char *name) {
    const sg_builtin *const tables[] = {public_builtins, sg_cooperative_builtins, library_builtins};
    const char *plain = sg_plain_spelling(name);
    for (size_t i = 0; i < SG_COUNT(tables) - !sg_in_library(c); i++)
        for (const sg_builtin *builtin = tables[i]; builtin->name; builtin++)
            if (spells(plain, builtin->name))
                return builtin;
    return NULL;
}

// Ids

enum { WORKGROUP_SIZE = SG_OP_COUNT, SUBGROUP_SIZE, SUBGROUP_COUNT, SUBGROUP_LANE };

static const struct {
    const char *name;
    int source; // an operation, or one of the above
    uint32_t axes;
} ids[] = {
    {"global_invocation_id", SG_OP_GLOBAL_ID, 3},
    {"local_invocation_id", SG_OP_LOCAL_ID, 3},
    {"workgroup_id", SG_OP_GROUP_ID, 3},
    {"num_workgroups", SG_OP_GROUP_COUNT, 3},
    {"workgroup_count", SG_OP_GROUP_COUNT, 3},
    {"workgroup_size", WORKGROUP_SIZE, 3},
    {"local_invocation_index", SG_OP_LOCAL_INDEX, 1},
    {"subgroup_id", SG_OP_SUBGROUP_ID, 1},
    {"subgroup_invocation_id", SUBGROUP_LANE, 1},
    {"subgroup_size", SUBGROUP_SIZE, 1},
    {"num_subgroups", SUBGROUP_COUNT, 1},
};

sg_ref sg_subgroup_lane(sg_type_checker *c) {
    return sg_build_with(&c->b, SG_OP_REM, sg_build_id(&c->b, SG_OP_LOCAL_INDEX, SG_U32, 0),
                         c->b.ir.subgroup_size);
}

static sg_ref build_id(sg_type_checker *c, int source, uint32_t axis) {
    const sg_ir *ir = &c->b.ir;
    switch (source) {
    case WORKGROUP_SIZE: return sg_build_constant(&c->b, SG_U32, ir->workgroup[axis]);
    case SUBGROUP_SIZE: return sg_build_constant(&c->b, SG_U32, ir->subgroup_size);
    case SUBGROUP_COUNT:
        return sg_build_constant(&c->b, SG_U32,
                                 sg_divide_up(sg_workgroup_size(ir), ir->subgroup_size));
    case SUBGROUP_LANE: return sg_subgroup_lane(c);
    default: return sg_build_id(&c->b, (sg_op)source, SG_U32, axis);
    }
}

bool sg_check_id(sg_type_checker *c, const sg_token *name, sg_typed_value *result) {
    const char *plain = sg_plain_spelling(name->text);
    for (size_t i = 0; i < SG_COUNT(ids); i++) {
        if (!spells(plain, ids[i].name))
            continue;
        sg_need_run_time(c, name);
        sg_need_stage(c, name, SG_COMPUTE);
        const sg_type *scalar = c->function->int_type;
        sg_ref *parts;
        *result = sg_new_value(
            ids[i].axes == 1 ? scalar : sg_compound_type(c->type_memory, SG_TYPE_VECTOR, scalar, 3),
            &parts);
        for (uint32_t axis = 0; axis < ids[i].axes; axis++)
            parts[axis] = sg_build_cast(&c->b, scalar->dtype, build_id(c, ids[i].source, axis));
        return true;
    }
    return sg_check_stage_id(c, name, result);
}

// Only the source that the bindings print calls these.
static const char *kind_of(const char *name, const char *if_public) {
    bool is_private =
        strncmp(name, "host_", strlen("host_")) == 0 ||
        strstr(" python_round lua_end lua_number lua_truth ", sg_format(" %s ", name));
    return is_private ? "private" : if_public;
}

void sg_visit_builtins(sg_name_visitor *visit, void *context) {
    for (size_t i = 0; i < SG_COUNT(ids); i++)
        visit(context, ids[i].name, "id");
    for (const sg_builtin *builtin = public_builtins; builtin->name; builtin++)
        visit(context, builtin->name,
              builtin->check == check_print || builtin->check == check_assert
                  ? "effect"
                  : kind_of(builtin->name, "function"));
    for (const sg_builtin *builtin = sg_cooperative_builtins; builtin->name; builtin++)
        visit(context, builtin->name, builtin->takes_place ? "atomic" : "effect");
    const sg_syntax *prelude = sg_prelude();
    for (uint32_t i = 0; i < prelude->declarations.count; i++) {
        const sg_declaration *declared = prelude->declarations.items[i];
        if (declared->role >= SG_BUILTIN) // only a plain one can be given an image to write to
            visit(context, declared->name->text,
                  kind_of(declared->name->text,
                          declared->role == SG_BUILTIN ? "effect" : "function"));
    }
}

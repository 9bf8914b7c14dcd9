#include "lang/type_checker.h"

#include <string.h>

// Inlining adds up the nesting of a call chain's functions. These bound the C stack, and what
// shader compilers are given.
enum { DEEPEST_CHECK = 5 * SG_MAX_NESTING, DEEPEST_ARM = 2 * SG_MAX_NESTING + 20 };

// Repeated work makes no instructions, so it has a bound of its own.
enum { MOST_WORK = 20 * SG_MAX_INSTRUCTIONS };

void sg_start_type_checker(sg_type_checker *c, sg_function *outermost, sg_syntax *syntax,
                           sg_widths widths) {
    *outermost = (sg_function){
        .syntax = syntax,
        .float_type = sg_unsized_type(widths.float_type),
        .int_type = sg_unsized_type(widths.int_type),
    };
    *c = (sg_type_checker){
        .syntax = syntax, .type_memory = sg_scratch(), .function = outermost, .checks_range = true};
    sg_builder_start(&c->b, &(sg_ir){0});
}

void sg_fail(sg_type_checker *c, const sg_token *at, const char *format, ...) {
    sg_text message = {0};
    const sg_function *builtin = NULL;
    for (const sg_function *f = c->function; f->syntax != c->syntax; f = f->caller)
        builtin = f;
    if (builtin) // the user sees their call, not our source
        sg_text_add(&message, "in %s: ", builtin->declaration->name->text);
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_list(&message, format, arguments);
    va_end(arguments);
    sg_source_error(&c->syntax->source, builtin ? c->b.position : at->position, "%s", message.data);
}

void sg_locate(sg_type_checker *c, const sg_token *at) {
    if (c->function->syntax != c->syntax)
        return;
    c->b.line = at->line;
    c->b.position = at->position;
}

void sg_spend(sg_type_checker *c, const sg_token *at, uint32_t work) {
    c->work += work;
    if (c->work > MOST_WORK || c->b.ir.code.count > SG_MAX_INSTRUCTIONS)
        sg_fail(c, at, "the kernel has more than %d instructions once its calls are inlined",
                SG_MAX_INSTRUCTIONS);
}

void sg_enter(sg_type_checker *c, const sg_token *at) {
    sg_locate(c, at);
    sg_spend(c, at, 1);
    if (++c->depth > DEEPEST_CHECK || c->b.open.count > DEEPEST_ARM)
        sg_fail(c, at, "the kernel is nested more than %d deep once its calls are inlined",
                SG_MAX_NESTING);
}

bool sg_in_unrolled(const sg_type_checker *c) {
    return c->function->declaration && c->function->declaration->is_unrolled;
}

// The library sizes its kernels for the back end, and the CPU's shared memory is its cache.
uint32_t sg_most_shared_bytes(const sg_type_checker *c) {
    enum { MOST_IN_LIBRARY = 1 << 20 };
    return sg_in_library(c) ? MOST_IN_LIBRARY : SG_MAX_SHARED_BYTES;
}

bool sg_is_in_hosts_syntax(const sg_type_checker *c) {
    return c->syntax->source.origins.count && !sg_in_library(c);
}

bool sg_in_library(const sg_type_checker *c) {
    return c->function->syntax->is_library;
}

void sg_push_function(sg_type_checker *c, sg_function *function, sg_syntax *syntax,
                      const sg_declaration *declaration) {
    *function = (sg_function){
        .caller = c->function,
        .syntax = syntax,
        .declaration = declaration,
        .float_type = c->function->float_type,
        .int_type = c->function->int_type,
        .slope_depth = c->slope_depth,
    };
    for (const sg_function *active = c->function; active; active = active->caller)
        if (active->declaration == declaration && active->slope_depth == c->slope_depth)
            sg_source_error(&c->syntax->source, c->b.position,
                            declaration->kind == SG_DECLARES_FUNCTION
                                ? "'%s' calls itself, and kernels cannot recurse"
                                : "'%s' is defined in terms of itself",
                            declaration->name->text);
    c->function = function;
    c->b.in_library = syntax != c->syntax;
}

void sg_pop_function(sg_type_checker *c) {
    c->function = c->function->caller;
    c->b.in_library = c->function->syntax != c->syntax;
}

void sg_bind(sg_type_checker *c, const char *name, sg_typed_value operand) {
    sg_binding *binding = SG_SCRATCH(sg_binding, 1);
    operand.is_quotient = false;
    *binding = (sg_binding){name,        c->function, sg_table_get(&c->names, name, strlen(name)),
                            c->bindings, operand,     NULL,
                            NULL,        false};
    sg_table_set(&c->names, sg_scratch(), name, strlen(name), binding);
    c->bindings = binding;
}

void sg_unbind_to(sg_type_checker *c, sg_binding *mark) {
    for (; c->bindings != mark; c->bindings = c->bindings->earlier)
        sg_table_set(&c->names, sg_scratch(), c->bindings->name, strlen(c->bindings->name),
                     c->bindings->hidden);
}

sg_binding *sg_find_binding(const sg_type_checker *c, const char *name) {
    sg_binding *binding = sg_table_get(&c->names, name, strlen(name));
    return binding && binding->owner == c->function ? binding : NULL;
}

uint32_t sg_add_string(sg_type_checker *c, const char *string) {
    uint32_t count = c->b.ir.strings.count;
    // Kernels name a few arrays over and over, so the latest strings are worth a look.
    for (uint32_t i = count - SG_MIN_OF(count, 32); i < count; i++)
        if (strcmp(c->b.ir.strings.items[i], string) == 0)
            return i;
    SG_PUSH(sg_scratch(), c->b.ir.strings, string);
    return count;
}

void sg_need_run_time(sg_type_checker *c, const sg_token *at) {
    if (c->in_constant)
        sg_fail(c, at, "'%s' is not known until the kernel runs, so a constant cannot use it",
                at->text);
}

// Reading tokens, and the grammar of the top level.
#include "lang/parser.h"

#include "ir/ir.h"

#include <string.h>

bool sg_accept(sg_parser *p, sg_token_kind kind) {
    bool is_there = p->at->kind == kind;
    p->at += is_there;
    return is_there;
}

static bool is_word(const sg_token *token, const char *word) {
    return token->kind == SG_TOKEN_NAME && strcmp(token->text, word) == 0;
}

bool sg_accept_word(sg_parser *p, const char *word) {
    return is_word(p->at, word) && sg_accept(p, SG_TOKEN_NAME);
}

void sg_unexpected(sg_parser *p, const char *expected) {
    const sg_source *source = &p->syntax->source;
    const sg_token *found = p->at;
    if (found->kind == SG_TOKEN_BAD)
        sg_source_error(source, found->position, "%s", found->text);
    if (found->kind == SG_TOKEN_END) // point after the last token, not at the blank lines below it
        sg_source_error(source, found[-1].position + found[-1].length,
                        "expected %s, found the end of the source", expected);
    const char *text = source->text + found->position;
    int shown = (int)SG_MIN_OF(found->length, 40);
    while ((text[shown] & 0xc0) == 0x80)
        shown++;
    sg_source_error(source, found->position, "expected %s, found '%.*s'", expected, shown, text);
}

const sg_token *sg_expect(sg_parser *p, sg_token_kind kind) {
    if (p->at->kind != kind)
        sg_unexpected(p, sg_format("'%s'", sg_token_spelling(kind)));
    return p->at++;
}

const sg_token *sg_expect_name(sg_parser *p, const char *what) {
    if (p->at->kind != SG_TOKEN_NAME)
        sg_unexpected(p, what);
    return p->at++;
}

void sg_descend(sg_parser *p) {
    if (++p->depth > SG_MAX_NESTING)
        sg_source_error(&p->syntax->source, p->at->position,
                        "the source is nested more than %d deep", SG_MAX_NESTING);
}

sg_node *sg_new_node(sg_parser *p, sg_node_kind kind, const sg_token *token) {
    sg_node *node = SG_NEW(&p->syntax->arena, sg_node, 1);
    node->kind = kind;
    node->token = token;
    return node;
}

sg_nodes sg_parse_list(sg_parser *p, sg_token_kind close, sg_node *(*parse_item)(sg_parser *)) {
    sg_parser outer = *p;
    sg_nodes items = {0};
    p->in_brackets = true;
    p->in_condition = false;
    while (!sg_accept(p, close)) {
        SG_PUSH(&p->syntax->arena, items, parse_item(p));
        bool next_field_on_its_line = close == SG_TOKEN_CLOSE_BRACE &&
                                      (sg_accept(p, SG_TOKEN_SEMICOLON) || p->at->starts_line);
        if (!sg_accept(p, SG_TOKEN_COMMA) && p->at->kind != close && !next_field_on_its_line)
            sg_unexpected(p, sg_format("',' or '%s'", sg_token_spelling(close)));
    }
    p->in_brackets = outer.in_brackets;
    p->in_condition = outer.in_condition;
    return items;
}

// member = ["var" | "let"] name ":" type
static sg_node *parse_member(sg_parser *p) {
    if (!sg_accept(p, SG_TOKEN_VAR))
        sg_accept(p, SG_TOKEN_LET);
    sg_node *member = sg_new_node(p, SG_NODE_LABELLED, sg_expect_name(p, "a name"));
    if (sg_accept(p, SG_TOKEN_COLON))
        member->a = sg_parse_type(p);
    else if (!p->syntax->is_library)
        sg_unexpected(p, sg_format("':' and a type after '%.60s'", member->token->text));
    if (p->at->kind == SG_TOKEN_LESS)
        sg_unexpected(p, "the end of the type (only Buffer, Image, Append and Uniform take <...>)");
    return member;
}

// Makes the `return`s that end a function plain values, which need no jump. Gives their number.
static int unwrap_last_returns(sg_node *block) {
    if (!block->items.count)
        return 0;
    sg_node **last = &block->items.items[block->items.count - 1];
    if ((*last)->kind == SG_NODE_RETURN && (*last)->a) {
        *last = (*last)->a;
        return 1;
    }
    int count = 0;
    for (sg_node *arm = *last; arm && arm->kind == SG_NODE_IF && arm->c; arm = sg_else_if(arm))
        count += unwrap_last_returns(arm->b) + (sg_else_if(arm) ? 0 : unwrap_last_returns(arm->c));
    return count;
}

// function = "fun" name "(" members ")" [("->" | ":" | name ":") type] block
static void parse_function(sg_parser *p, sg_declaration *function) {
    sg_expect(p, SG_TOKEN_OPEN_PAREN);
    function->members = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, parse_member);
    if (p->at->kind == SG_TOKEN_NAME && p->at[1].kind == SG_TOKEN_COLON)
        p->at++;
    if (sg_accept(p, SG_TOKEN_ARROW) || sg_accept(p, SG_TOKEN_COLON))
        function->result = sg_parse_type(p);
    if (function->result && is_word(function->result->token, "Void"))
        function->result = NULL;
    p->return_count = 0;
    sg_node *body = sg_parse_block(p);
    if (function->result || (p->syntax->is_library && function->role != SG_KERNEL))
        p->return_count -= unwrap_last_returns(body);
    function->returns_early = p->return_count > 0;
    function->node = body;
}

void sg_parse_function(sg_syntax *syntax, sg_declaration *function) {
    sg_parser p = {.syntax = syntax, .at = function->name + 1};
    if (!function->node)
        parse_function(&p, function);
}

// Moves past the body's closing brace. False, and no move, if the function does not seem to end.
static bool skim_function(sg_parser *p) {
    int depth = 0;
    for (const sg_token *at = p->at; at->kind != SG_TOKEN_END; at++) {
        if (!depth && (at->kind == SG_TOKEN_FUN || at->kind == SG_TOKEN_AT))
            break;
        depth += (at->kind == SG_TOKEN_OPEN_BRACE) - (at->kind == SG_TOKEN_CLOSE_BRACE);
        if (at->kind == SG_TOKEN_CLOSE_BRACE && depth <= 0) {
            p->at = at + 1;
            return true;
        }
    }
    return false;
}

// Moves past a line of host code, which goes on while brackets are open.
static void skip_host_line(sg_parser *p) {
    int depth = 0;
    do {
        sg_token_kind kind = p->at++->kind;
        depth += kind == SG_TOKEN_OPEN_PAREN || kind == SG_TOKEN_OPEN_BRACE;
        depth -= kind == SG_TOKEN_CLOSE_PAREN || kind == SG_TOKEN_CLOSE_BRACE;
    } while (p->at->kind != SG_TOKEN_END && (depth > 0 || !p->at->starts_line));
}

sg_declaration *sg_find_declaration(const sg_syntax *syntax, const char *name) {
    return sg_table_get(&syntax->by_name, name, strlen(name));
}

static sg_declaration *declare(sg_parser *p, sg_declaration_kind kind, const sg_token *name) {
    sg_syntax *syntax = p->syntax;
    const sg_declaration *earlier = sg_find_declaration(syntax, name->text);
    if (earlier)
        sg_source_error(
            &syntax->source, name->position, "'%s' is already declared on %s", name->text,
            sg_line_name(syntax->source.origins, earlier->name->position, earlier->name->line));
    sg_declaration *declaration = SG_NEW(&syntax->arena, sg_declaration, 1);
    *declaration =
        (sg_declaration){.kind = kind, .number = syntax->declarations.count, .name = name};
    SG_PUSH(&syntax->arena, syntax->declarations, declaration);
    sg_table_set(&syntax->by_name, &syntax->arena, name->text, strlen(name->text), declaration);
    return declaration;
}

static sg_declaration *declare_function(sg_parser *p, sg_role role, sg_nodes options) {
    sg_expect(p, SG_TOKEN_FUN);
    sg_declaration *function =
        declare(p, SG_DECLARES_FUNCTION, sg_expect_name(p, "the function's name"));
    function->role = role;
    function->options = options;
    if (role == SG_KERNEL || !skim_function(p))
        parse_function(p, function);
    return function;
}

// struct = ("struct" | "class") name "{" members "}"
static void declare_struct(sg_parser *p) {
    if (!sg_accept_word(p, "class"))
        sg_expect(p, SG_TOKEN_STRUCT);
    sg_declaration *record = declare(p, SG_DECLARES_STRUCT, sg_expect_name(p, "the struct's name"));
    sg_expect(p, SG_TOKEN_OPEN_BRACE);
    record->members = sg_parse_list(p, SG_TOKEN_CLOSE_BRACE, parse_member);
}

static void declare_typed(sg_parser *p, sg_declaration_kind kind, sg_token_kind before_type) {
    sg_declaration *declaration = declare(p, kind, sg_expect_name(p, "a name"));
    sg_expect(p, before_type);
    declaration->node = sg_parse_type(p);
    if (kind == SG_DECLARES_INPUT)
        SG_PUSH(&p->syntax->arena, p->syntax->for_each_kernel, declaration);
}

// option = [name ("=" | ":")] expression
static sg_node *parse_option(sg_parser *p) {
    if (p->at->kind != SG_TOKEN_NAME ||
        (p->at[1].kind != SG_TOKEN_ASSIGN && p->at[1].kind != SG_TOKEN_COLON))
        return sg_parse_expression(p);
    sg_node *option = sg_new_node(p, SG_NODE_LABELLED, p->at);
    p->at += 2;
    option->a = sg_parse_expression(p);
    return option;
}

static bool parse_library_attribute(sg_parser *p) {
    static const char *const roles[] = {
        [SG_BUILTIN] = "builtin", "floats", "each_float", "each_number", "each_integer"};
    for (sg_role role = SG_BUILTIN; role < SG_COUNT(roles); role++) {
        if (sg_accept_word(p, roles[role])) {
            declare_function(p, role, (sg_nodes){0});
            return true;
        }
    }
    if (sg_accept_word(p, "unrolled")) {
        declare_function(p, SG_HELPER, (sg_nodes){0})->is_unrolled = true;
        return true;
    }
    if (!sg_accept_word(p, "input"))
        return false;
    declare_typed(p, SG_DECLARES_INPUT, SG_TOKEN_COLON);
    return true;
}

static void parse_attributed(sg_parser *p) {
    sg_nodes options = {0};
    sg_stage stage = SG_COMPUTE;
    while (stage < SG_STAGE_COUNT && !sg_accept_word(p, sg_stage_names[stage]))
        stage++;
    if (stage < SG_STAGE_COUNT) {
        if (sg_accept(p, SG_TOKEN_OPEN_PAREN))
            options = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, parse_option);
        declare_function(p, SG_KERNEL, options)->stage = stage;
    } else if (sg_accept_word(p, "gpu_buffer")) {
        declare_struct(p);
    } else if (!p->syntax->is_library || !parse_library_attribute(p)) {
        sg_unexpected(p, "compute, vertex, fragment, shared or gpu_buffer after '@'");
    }
}

static void parse_top_level(sg_parser *p) {
    const sg_token *at = p->at;
    if (at->kind == SG_TOKEN_CONST || at->kind == SG_TOKEN_LET || at->kind == SG_TOKEN_VAR ||
        (at->kind == SG_TOKEN_AT && is_word(at + 1, "shared"))) {
        sg_node *binding = sg_parse_binding(p);
        sg_declaration *value = declare(p, SG_DECLARES_VALUE, binding->token);
        value->node = binding;
        if (binding->kind == SG_NODE_VAR)
            SG_PUSH(&p->syntax->arena, p->syntax->for_each_kernel, value);
        sg_end_statement(p);
    } else if (sg_accept(p, SG_TOKEN_AT)) {
        parse_attributed(p);
    } else if (at->kind == SG_TOKEN_FUN) {
        declare_function(p, SG_HELPER, (sg_nodes){0});
    } else if (at->kind == SG_TOKEN_STRUCT) {
        declare_struct(p);
    } else if (is_word(at, "import") || is_word(at, "extern") ||
               (is_word(at, "main") && at[1].kind == SG_TOKEN_OPEN_PAREN)) {
        skip_host_line(p);
    } else if (p->syntax->is_library && sg_accept_word(p, "type")) {
        declare_typed(p, SG_DECLARES_ALIAS, SG_TOKEN_ASSIGN);
    } else if (!sg_accept(p, SG_TOKEN_SEMICOLON)) {
        sg_unexpected(p, "fun, @compute, struct, const or var");
    }
}

void sg_parse(sg_syntax *syntax) {
    sg_parser p = {.syntax = syntax, .at = sg_lex(&syntax->arena, &syntax->source)};
    while (p.at->kind != SG_TOKEN_END)
        parse_top_level(&p);
}

// The grammar of expressions and types.
#include "lang/parser.h"

#include <string.h>

enum { LOWEST = 1, COMPARISON = 3, FIRST_BITWISE, FIRST_ARITHMETIC = 8 };

static int precedence(sg_token_kind kind) {
    switch (kind) {
    case SG_TOKEN_OR: return LOWEST;
    case SG_TOKEN_AND: return LOWEST + 1;
    case SG_TOKEN_BAR: return FIRST_BITWISE;
    case SG_TOKEN_CARET: return FIRST_BITWISE + 1;
    case SG_TOKEN_AMPERSAND: return FIRST_BITWISE + 2;
    case SG_TOKEN_SHIFT_LEFT:
    case SG_TOKEN_SHIFT_RIGHT: return FIRST_BITWISE + 3;
    case SG_TOKEN_PLUS:
    case SG_TOKEN_MINUS: return FIRST_ARITHMETIC;
    case SG_TOKEN_STAR:
    case SG_TOKEN_AT:
    case SG_TOKEN_SLASH:
    case SG_TOKEN_PERCENT: return FIRST_ARITHMETIC + 1;
    default: return sg_is_comparison(kind) ? COMPARISON : 0;
    }
}

static bool goes_on(const sg_parser *p) {
    return p->in_brackets || !p->at->starts_line;
}

const sg_token *sg_first_token(const sg_node *node) {
    while (node->kind == SG_NODE_BINARY || node->kind == SG_NODE_CAST ||
           node->kind == SG_NODE_METHOD || node->kind == SG_NODE_FIELD ||
           node->kind == SG_NODE_INDEX)
        node = node->a;
    return node->token;
}

static sg_node *parse_only_item(sg_parser *p, sg_token_kind close) {
    const sg_token *start = p->at;
    sg_nodes items = sg_parse_list(p, close, sg_parse_expression);
    if (items.count != 1)
        sg_source_error(&p->syntax->source, start->position, "expected one length");
    return items.items[0];
}

const char *sg_container_name(const char *spelling) {
    static const char *const names[] = {"Buffer", "Image", "Append", "Uniform"};
    for (size_t i = 0; i < SG_COUNT(names); i++)
        if ((spelling[0] | 0x20) == (names[i][0] | 0x20) && strcmp(spelling + 1, names[i] + 1) == 0)
            return names[i];
    return NULL;
}

// type = "[" type ";" expression "]" | "(" types ")" | name ["<" type ">" | "[" type "]"]
sg_node *sg_parse_type(sg_parser *p) {
    sg_node *type = sg_new_node(p, SG_NODE_TYPE, p->at);
    sg_descend(p);
    if (sg_accept(p, SG_TOKEN_OPEN_BRACKET)) {
        type->kind = SG_NODE_REPEAT;
        type->a = sg_parse_type(p);
        sg_expect(p, SG_TOKEN_SEMICOLON);
        type->b = parse_only_item(p, SG_TOKEN_CLOSE_BRACKET);
    } else if (sg_accept(p, SG_TOKEN_OPEN_PAREN)) {
        type->kind = SG_NODE_TUPLE;
        type->items = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, sg_parse_type);
    } else if (sg_container_name(sg_expect_name(p, "a type")->text)) {
        bool is_square = sg_accept(p, SG_TOKEN_OPEN_BRACKET);
        if (is_square || sg_accept(p, SG_TOKEN_LESS)) {
            type->a = sg_parse_type(p);
            sg_expect(p, is_square ? SG_TOKEN_CLOSE_BRACKET : SG_TOKEN_GREATER);
        }
    }
    p->depth--;
    return type;
}

// field = name [":" expression]
static sg_node *parse_field_value(sg_parser *p) {
    sg_node *field = sg_new_node(p, SG_NODE_LABELLED, sg_expect_name(p, "a field's name"));
    field->a = sg_accept(p, SG_TOKEN_COLON) ? sg_parse_expression(p)
                                            : sg_new_node(p, SG_NODE_NAME, field->token);
    return field;
}

// named = name ["(" expressions ")" | "{" fields "}"]
static sg_node *parse_named(sg_parser *p) {
    sg_node *node = sg_new_node(p, SG_NODE_NAME, p->at++);
    if (goes_on(p) && sg_accept(p, SG_TOKEN_OPEN_PAREN)) {
        int blocks_before = p->block_count;
        node->kind = SG_NODE_CALL;
        node->items = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, sg_parse_expression);
        node->holds_block = p->block_count > blocks_before;
    } else if (goes_on(p) && !p->in_condition && sg_accept(p, SG_TOKEN_OPEN_BRACE)) {
        node->kind = SG_NODE_STRUCT;
        node->items = sg_parse_list(p, SG_TOKEN_CLOSE_BRACE, parse_field_value);
    }
    return node;
}

static sg_node *parse_parenthesized(sg_parser *p) {
    sg_node *tuple = sg_new_node(p, SG_NODE_TUPLE, p->at++);
    tuple->items = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, sg_parse_expression);
    if (tuple->items.count != 1)
        return tuple;
    tuple->items.items[0]->in_parentheses = true;
    return tuple->items.items[0];
}

// element = expression [";" expression], the second form only as the whole of an array
static sg_node *parse_element(sg_parser *p) {
    const sg_token *before = p->at - 1;
    sg_node *value = sg_parse_expression(p);
    if (before->kind != SG_TOKEN_OPEN_BRACKET || !sg_accept(p, SG_TOKEN_SEMICOLON))
        return value;
    sg_node *repeat = sg_new_node(p, SG_NODE_REPEAT, before);
    repeat->a = value;
    repeat->b = sg_parse_expression(p);
    if (p->at->kind != SG_TOKEN_CLOSE_BRACKET)
        sg_unexpected(p, "']'");
    return repeat;
}

static sg_node *parse_array(sg_parser *p) {
    sg_node *array = sg_new_node(p, SG_NODE_ARRAY, p->at++);
    array->items = sg_parse_list(p, SG_TOKEN_CLOSE_BRACKET, parse_element);
    bool repeats = array->items.count == 1 && array->items.items[0]->token == array->token;
    return repeats ? array->items.items[0] : array;
}

_Noreturn static void fail_for_value(sg_parser *p) {
    sg_token_kind kind = p->at->kind, before = p->at[-1].kind;
    if (kind == SG_TOKEN_PLUS && before == SG_TOKEN_PLUS)
        sg_unexpected(p, "a value (there is no ++; write += 1)");
    if (kind == SG_TOKEN_ASSIGN && before == SG_TOKEN_RANGE)
        sg_unexpected(p, "a value (a range excludes its end; write a..b + 1)");
    bool goes_on_above =
        p->at->starts_line && precedence(kind) && kind != SG_TOKEN_AT && !precedence(before);
    sg_unexpected(p, goes_on_above ? "a value (" SG_HOW_LINES_GO_ON ")" : "a value");
}

static sg_node *parse_primary(sg_parser *p) {
    switch (p->at->kind) {
    case SG_TOKEN_INTEGER:
    case SG_TOKEN_REAL:
    case SG_TOKEN_STRING:
    case SG_TOKEN_TRUE:
    case SG_TOKEN_FALSE: return sg_new_node(p, SG_NODE_LITERAL, p->at++);
    case SG_TOKEN_NAME: return parse_named(p);
    case SG_TOKEN_OPEN_PAREN: return parse_parenthesized(p);
    case SG_TOKEN_OPEN_BRACKET: return parse_array(p);
    case SG_TOKEN_IF: return sg_parse_if(p);
    default: fail_for_value(p);
    }
}

// postfix = primary {"." name ["(" expressions ")"] | "[" expressions "]"}
static sg_node *parse_postfix(sg_parser *p) {
    for (sg_node *inner = parse_primary(p), *outer;; inner = outer) {
        if (sg_accept(p, SG_TOKEN_DOT)) {
            outer = sg_new_node(p, SG_NODE_FIELD, sg_expect_name(p, "a field's name"));
            if (goes_on(p) && sg_accept(p, SG_TOKEN_OPEN_PAREN)) {
                outer->kind = SG_NODE_METHOD;
                outer->items = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, sg_parse_expression);
            }
        } else if (goes_on(p) && p->at->kind == SG_TOKEN_OPEN_BRACKET) {
            outer = sg_new_node(p, SG_NODE_INDEX, p->at++);
            outer->items = sg_parse_list(p, SG_TOKEN_CLOSE_BRACKET, sg_parse_expression);
        } else {
            return inner;
        }
        outer->a = inner;
    }
}

// unary = ("-" | "not" | "~") unary | postfix
static sg_node *parse_unary(sg_parser *p) {
    sg_token_kind kind = p->at->kind;
    if (kind != SG_TOKEN_MINUS && kind != SG_TOKEN_NOT && kind != SG_TOKEN_TILDE)
        return parse_postfix(p);
    sg_node *node = sg_new_node(p, SG_NODE_UNARY, p->at++);
    sg_descend(p);
    node->a = parse_unary(p);
    p->depth--;
    return node;
}

// cast = unary {"as" type}
static sg_node *parse_cast(sg_parser *p) {
    sg_node *value = parse_unary(p);
    while (goes_on(p) && p->at->kind == SG_TOKEN_AS) {
        sg_node *cast = sg_new_node(p, SG_NODE_CAST, p->at++);
        cast->a = value;
        cast->b = sg_parse_type(p);
        value = cast;
    }
    return value;
}

static void refuse_ambiguous(sg_parser *p, const sg_node *node, const sg_node *side) {
    if (side->kind != SG_NODE_BINARY || side->in_parentheses)
        return;
    int outer = precedence(node->token->kind), inner = precedence(side->token->kind);
    const char *first = sg_token_spelling(node->token->kind),
               *second = sg_token_spelling(side->token->kind);
    if (outer == COMPARISON && inner == COMPARISON)
        sg_source_error(&p->syntax->source, node->token->position,
                        "comparisons do not chain; write a < b and b < c");
    if (outer >= FIRST_BITWISE && outer < FIRST_ARITHMETIC && inner >= FIRST_ARITHMETIC)
        sg_source_error(&p->syntax->source, node->token->position,
                        "'%s' mixed with '%s' needs parentheses, because languages disagree on "
                        "which comes first",
                        first, second);
}

// binary = cast {operator binary}, by precedence
static sg_node *parse_binary(sg_parser *p, int weakest) {
    sg_node *left = parse_cast(p);
    for (int strength; goes_on(p) && (strength = precedence(p->at->kind)) >= weakest;) {
        sg_node *node = sg_new_node(p, SG_NODE_BINARY, p->at++);
        if (node->token->kind == SG_TOKEN_STAR && p->at->kind == SG_TOKEN_STAR)
            sg_source_error(&p->syntax->source, node->token->position,
                            "there is no '**'; write pow(a, b)");
        if (node->token->kind == SG_TOKEN_MINUS && p->at->kind == SG_TOKEN_MINUS &&
            (p->at[1].starts_line || p->at[1].kind == SG_TOKEN_SEMICOLON ||
             p->at[1].kind == SG_TOKEN_CLOSE_BRACE))
            sg_source_error(&p->syntax->source, node->token->position,
                            "there is no --; write -= 1");
        node->a = left;
        node->b = parse_binary(p, strength + 1);
        refuse_ambiguous(p, node, node->a);
        refuse_ambiguous(p, node, node->b);
        left = node;
    }
    return left;
}

sg_node *sg_parse_expression(sg_parser *p) {
    sg_descend(p);
    sg_node *expression = parse_binary(p, LOWEST);
    p->depth--;
    return expression;
}

// The grammar of statements.
#include "lang/parser.h"

static bool at_statement_end(const sg_parser *p) {
    sg_token_kind kind = p->at->kind;
    return p->at->starts_line || kind == SG_TOKEN_SEMICOLON || kind == SG_TOKEN_CLOSE_BRACE ||
           kind == SG_TOKEN_END;
}

void sg_end_statement(sg_parser *p) {
    if (at_statement_end(p))
        return;
    if (p->at->kind == SG_TOKEN_COLON)
        sg_unexpected(
            p, "the end of the statement (a struct literal in a condition needs parentheses)");
    if (p->at->kind == SG_TOKEN_NAME && p->at[-1].kind == SG_TOKEN_NAME)
        sg_unexpected(p, "the end of the statement (a variable is declared with let or var)");
    sg_unexpected(p, "the end of the statement");
}

static sg_node *parse_condition(sg_parser *p) {
    bool outer = p->in_condition;
    p->in_condition = true;
    sg_node *condition = sg_parse_expression(p);
    p->in_condition = outer;
    return condition;
}

// arm = "if" expression block
static sg_node *parse_arm(sg_parser *p) {
    sg_node *node = sg_new_node(p, SG_NODE_IF, p->at++);
    node->a = parse_condition(p);
    node->b = sg_parse_block(p);
    return node;
}

// if = arm {"else" arm} ["else" block]
sg_node *sg_parse_if(sg_parser *p) {
    sg_node *first = parse_arm(p);
    for (sg_node *last = first; sg_accept(p, SG_TOKEN_ELSE); last = sg_else_if(last)) {
        if (p->at->kind != SG_TOKEN_IF) {
            last->c = sg_parse_block(p);
            break;
        }
        last->c = sg_new_node(p, SG_NODE_BLOCK, p->at);
        SG_PUSH(&p->syntax->arena, last->c->items, parse_arm(p));
    }
    return first;
}

sg_node *sg_else_if(const sg_node *branch) {
    const sg_node *block = branch->c;
    return block && block->token->kind == SG_TOKEN_IF ? block->items.items[0] : NULL;
}

static sg_node *parse_name(sg_parser *p) {
    return sg_new_node(p, SG_NODE_NAME, sg_expect_name(p, "a name"));
}

// unpacking = ("let" | "var") "(" names ")" "=" expression
static sg_node *parse_unpacking(sg_parser *p, sg_node_kind kind) {
    sg_node *node = sg_new_node(p, kind, p->at++);
    node->items = sg_parse_list(p, SG_TOKEN_CLOSE_PAREN, parse_name);
    if (!node->items.count || p->at->kind != SG_TOKEN_ASSIGN || p->at->updates_with)
        sg_unexpected(p, "names, '=' and a value");
    p->at++;
    node->b = sg_parse_expression(p);
    return node;
}

// binding = ("let" | "var" | "const" | "@shared" "var") name [":" type] ["=" expression]
sg_node *sg_parse_binding(sg_parser *p) {
    sg_node_kind kind = SG_NODE_SHARED;
    if (sg_accept(p, SG_TOKEN_AT)) {
        if (!sg_accept_word(p, "shared"))
            sg_unexpected(p, "shared after '@'");
        sg_expect(p, SG_TOKEN_VAR);
    } else {
        sg_token_kind keyword = p->at++->kind;
        kind = keyword == SG_TOKEN_LET   ? SG_NODE_LET
               : keyword == SG_TOKEN_VAR ? SG_NODE_VAR
                                         : SG_NODE_CONST;
    }
    if (p->depth && p->at->kind == SG_TOKEN_OPEN_PAREN &&
        (kind == SG_NODE_LET || kind == SG_NODE_VAR))
        return parse_unpacking(p, kind);
    sg_node *node = sg_new_node(p, kind, sg_expect_name(p, "a name"));
    if (sg_accept(p, SG_TOKEN_COLON))
        node->a = sg_parse_type(p);
    else if (kind == SG_NODE_SHARED)
        sg_unexpected(p, "':' and a type");
    if (kind == SG_NODE_SHARED && p->at->kind == SG_TOKEN_ASSIGN)
        sg_unexpected(p, "no value: shared memory starts as zero");
    if (p->at->kind == SG_TOKEN_ASSIGN && !p->at->updates_with) {
        p->at++;
        node->b = sg_parse_expression(p);
    } else if (kind == SG_NODE_LET || kind == SG_NODE_CONST || (!node->a && !p->depth)) {
        sg_unexpected(p, "'=' and a value");
    }
    return node;
}

// for = "for" name "in" expression [".." expression ["step" expression]] block
static sg_node *parse_for(sg_parser *p) {
    p->at++;
    sg_node *node = sg_new_node(p, SG_NODE_FOR, sg_expect_name(p, "a name, as in 'for i in 0..n'"));
    sg_expect(p, SG_TOKEN_IN);
    node->a = parse_condition(p);
    if (sg_accept(p, SG_TOKEN_RANGE)) {
        node->b = parse_condition(p);
        if (sg_accept_word(p, "step"))
            node->c = parse_condition(p);
    }
    node->d = sg_parse_block(p);
    return node;
}

// while = ("while" expression | "loop") block
static sg_node *parse_while(sg_parser *p) {
    sg_node *node = sg_new_node(p, SG_NODE_WHILE, p->at++);
    if (node->token->kind == SG_TOKEN_WHILE)
        node->a = parse_condition(p);
    node->d = sg_parse_block(p);
    return node;
}

static sg_node *parse_return(sg_parser *p) {
    sg_node *node = sg_new_node(p, SG_NODE_RETURN, p->at++);
    if (!at_statement_end(p))
        node->a = sg_parse_expression(p);
    if (p->at->kind == SG_TOKEN_MINUS) // or it would pass for the function's last value
        sg_unexpected(p, "nothing after a return (" SG_HOW_LINES_GO_ON ")");
    p->return_count++;
    return node;
}

// named_block = name ":" block
static sg_node *parse_named_block(sg_parser *p) {
    sg_node *name = parse_name(p);
    p->at++;
    sg_node *block = sg_parse_block(p);
    block->a = name;
    return block;
}

// break = "break" [name]
static sg_node *parse_break(sg_parser *p) {
    sg_node *node = sg_new_node(p, SG_NODE_BREAK, p->at++);
    if (!at_statement_end(p))
        node->a = parse_name(p);
    return node;
}

// assignment = expression [("=" | "+=" | ...) expression]
static sg_node *parse_assignment(sg_parser *p) {
    sg_node *target = sg_parse_expression(p);
    if (p->at->kind != SG_TOKEN_ASSIGN || p->at->starts_line)
        return target;
    sg_node *node = sg_new_node(p, SG_NODE_ASSIGN, p->at++);
    node->a = target;
    node->b = sg_parse_expression(p);
    return node;
}

static sg_node *parse_statement(sg_parser *p) {
    sg_node *statement;
    if (p->at->kind == SG_TOKEN_NAME && p->at[1].kind == SG_TOKEN_COLON &&
        p->at[2].kind == SG_TOKEN_OPEN_BRACE)
        return parse_named_block(p);
    switch (p->at->kind) {
    case SG_TOKEN_IF: return sg_parse_if(p);
    case SG_TOKEN_FOR: return parse_for(p);
    case SG_TOKEN_WHILE:
    case SG_TOKEN_LOOP: return parse_while(p);
    case SG_TOKEN_OPEN_BRACE: return sg_parse_block(p);
    case SG_TOKEN_END:
    case SG_TOKEN_FUN: sg_unexpected(p, "a statement or '}'");
    case SG_TOKEN_AT:
    case SG_TOKEN_LET:
    case SG_TOKEN_VAR:
    case SG_TOKEN_CONST: statement = sg_parse_binding(p); break;
    case SG_TOKEN_BREAK: statement = parse_break(p); break;
    case SG_TOKEN_CONTINUE: statement = sg_new_node(p, SG_NODE_CONTINUE, p->at++); break;
    case SG_TOKEN_RETURN: statement = parse_return(p); break;
    default: statement = parse_assignment(p);
    }
    sg_end_statement(p);
    return statement;
}

// block = "{" {statement} "}"
sg_node *sg_parse_block(sg_parser *p) {
    sg_parser outer = *p;
    sg_node *block = sg_new_node(p, SG_NODE_BLOCK, sg_expect(p, SG_TOKEN_OPEN_BRACE));
    sg_descend(p);
    p->block_count++;
    p->in_brackets = p->in_condition = false;
    while (!sg_accept(p, SG_TOKEN_CLOSE_BRACE))
        if (!sg_accept(p, SG_TOKEN_SEMICOLON))
            SG_PUSH(&p->syntax->arena, block->items, parse_statement(p));
    p->in_brackets = outer.in_brackets;
    p->in_condition = outer.in_condition;
    p->depth--;
    return block;
}

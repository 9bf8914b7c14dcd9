// What the parser's files share.
#pragma once

#include "lang/syntax.h"

typedef struct {
    sg_syntax *syntax;
    const sg_token *at;
    int depth;
    int return_count, block_count;
    bool in_brackets;  // a line end does not end the statement
    bool in_condition; // a brace starts the body, not a struct literal
} sg_parser;

bool sg_accept(sg_parser *p, sg_token_kind kind);
bool sg_accept_word(sg_parser *p, const char *word); // a name that is a keyword only here
const sg_token *sg_expect(sg_parser *p, sg_token_kind kind);
const sg_token *sg_expect_name(sg_parser *p, const char *what);
_Noreturn void sg_unexpected(sg_parser *p, const char *expected);
void sg_descend(sg_parser *p); // undone by p->depth--
sg_node *sg_new_node(sg_parser *p, sg_node_kind kind, const sg_token *token);

// Items with commas between, up to and including `close`.
sg_nodes sg_parse_list(sg_parser *p, sg_token_kind close, sg_node *(*parse_item)(sg_parser *));

sg_node *sg_parse_type(sg_parser *p);
sg_node *sg_parse_expression(sg_parser *p);
sg_node *sg_parse_if(sg_parser *p);
sg_node *sg_parse_block(sg_parser *p);
sg_node *sg_parse_binding(sg_parser *p); // let, var, const or @shared var
void sg_end_statement(sg_parser *p);

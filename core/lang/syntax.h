// The syntax tree, and the parser that makes it.
#pragma once

#include "ir/types.h"
#include "lang/lexer.h"
#include "lang/stage.h"

#define SG_HOW_LINES_GO_ON \
    "a statement goes on to the next line only after an operator or inside brackets"

// `token` is where a message about the node points. a, b, c and d may be NULL where optional.
typedef enum {
    SG_NODE_LITERAL, // a number, string, true or false
    SG_NODE_NAME,
    SG_NODE_UNARY,    // token a
    SG_NODE_BINARY,   // a token b
    SG_NODE_CAST,     // a as b
    SG_NODE_CALL,     // token(items)
    SG_NODE_METHOD,   // a.token(items)
    SG_NODE_FIELD,    // a.token
    SG_NODE_INDEX,    // a[items]
    SG_NODE_TUPLE,    // (items), a value or a type
    SG_NODE_ARRAY,    // [items]
    SG_NODE_REPEAT,   // [a; b], a value or a type
    SG_NODE_STRUCT,   // token { items }, each a LABELLED
    SG_NODE_LABELLED, // token: a
    SG_NODE_TYPE,     // token<a>
    SG_NODE_IF,       // if a b else c; b and c are blocks
    SG_NODE_BLOCK,    // { items }, or a: { items }; from here on, statements only
    SG_NODE_LET,      // let token: a = b, or let (items) = b; the next three likewise
    SG_NODE_VAR,
    SG_NODE_CONST,
    SG_NODE_SHARED,
    SG_NODE_ASSIGN, // a token b
    SG_NODE_WHILE,  // while a d; a is NULL for loop
    SG_NODE_FOR,    // for token in a..b step c d; b is NULL over a buffer or array
    SG_NODE_BREAK,  // break a
    SG_NODE_CONTINUE,
    SG_NODE_RETURN, // return a
} sg_node_kind;

typedef struct sg_node sg_node;
typedef SG_LIST(sg_node *) sg_nodes;

struct sg_node {
    sg_node_kind kind;
    bool in_parentheses;
    bool holds_block; // of a call: its arguments have statements in them
    const sg_token *token;
    sg_node *a, *b, *c, *d;
    sg_nodes items;
};

// What an attribute makes of a function. All but the first two are for the library, and say how a
// built-in's arguments reach it.
typedef enum {
    SG_HELPER,
    SG_KERNEL,
    SG_BUILTIN,      // as they are, with the caller's `Float` and `Int`
    SG_FLOATS,       // with one float type for all their components
    SG_EACH_FLOAT,   // one component at a time, in one float type
    SG_EACH_NUMBER,  // ... in one numeric type
    SG_EACH_INTEGER, // ... in one integer type
} sg_role;

typedef enum {
    SG_DECLARES_FUNCTION,
    SG_DECLARES_STRUCT,
    SG_DECLARES_VALUE, // `node` is a LET, VAR, CONST or SHARED
    SG_DECLARES_ALIAS, // library only: `type Name = node`
    SG_DECLARES_INPUT, // library only: `@input name: node`, a further parameter of the kernel
} sg_declaration_kind;

typedef struct sg_declaration {
    sg_declaration_kind kind;
    uint32_t number; // in source order
    const sg_token *name;
    sg_node *node;    // a function's body, once parsed
    sg_nodes members; // parameters or fields, each a LABELLED with its type
    sg_node *result;
    sg_nodes options; // the arguments of @compute
    sg_role role;
    bool is_unrolled; // a library function whose loops and arrays are taken apart as it is checked
    sg_stage stage;   // of a kernel
    bool returns_early;
    const sg_type *type;      // of a struct, once it is laid out
    uint32_t depth;           // ... and how deep its arrays and structs nest
    const sg_value *override; // of a constant that the host gave
} sg_declaration;

typedef struct {
    sg_arena arena;
    sg_source source;
    bool is_library; // our own source, which has a few more constructs (docs/library-kernels.md)
    SG_LIST(sg_declaration *) declarations;
    SG_LIST(sg_declaration *) for_each_kernel; // the inputs and the variables
    sg_table by_name;
} sg_syntax;

// Helper functions are only skimmed, because host code among them need not be ours to parse.
void sg_parse(sg_syntax *syntax);
void sg_parse_function(sg_syntax *syntax, sg_declaration *function); // if it is not parsed yet

sg_declaration *sg_find_declaration(const sg_syntax *syntax, const char *name); // NULL if absent
const sg_token *sg_first_token(const sg_node *expression);
sg_node *sg_else_if(const sg_node *branch);          // the `if` that is all of its `else`, or NULL
const char *sg_container_name(const char *spelling); // such as "Buffer", or NULL

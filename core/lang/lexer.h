// Source text to tokens.
#pragma once

#include "lang/source.h"
#include "support/arena.h"

// clang-format off
#define SG_KEYWORDS(X) \
    X(FUN, "fun") X(LET, "let") X(VAR, "var") X(CONST, "const") X(STRUCT, "struct") X(IF, "if") \
    X(ELSE, "else") X(WHILE, "while") X(FOR, "for") X(IN, "in") X(LOOP, "loop") \
    X(BREAK, "break") X(CONTINUE, "continue") X(RETURN, "return") X(AS, "as") X(AND, "and") \
    X(OR, "or") X(NOT, "not") X(TRUE, "true") X(FALSE, "false")

// Longer marks come first. An operator followed by '=' is found by the lexer.
#define SG_MARKS(X) \
    X(ARROW, "->") X(RANGE, "..") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(EQUAL, "==") \
    X(UNEQUAL, "!=") X(AT_MOST, "<=") X(AT_LEAST, ">=") X(LESS, "<") X(GREATER, ">") \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(AMPERSAND, "&") \
    X(BAR, "|") X(CARET, "^") X(TILDE, "~") X(ASSIGN, "=") X(OPEN_PAREN, "(") \
    X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]") X(OPEN_BRACE, "{") \
    X(CLOSE_BRACE, "}") X(COMMA, ",") X(DOT, ".") X(COLON, ":") X(SEMICOLON, ";") X(AT, "@")
// clang-format on

typedef enum {
    SG_TOKEN_END,
    SG_TOKEN_BAD, // an error only if the parser gets to it; `text` says why
    SG_TOKEN_NAME,
    SG_TOKEN_INTEGER,
    SG_TOKEN_REAL,
    SG_TOKEN_STRING,
#define X(id, text) SG_TOKEN_##id,
    SG_KEYWORDS(X) SG_MARKS(X)
#undef X
        SG_TOKEN_KIND_COUNT
} sg_token_kind;

typedef struct {
    uint8_t kind;
    uint8_t updates_with; // of an ASSIGN such as +=: the operator's kind
    bool starts_line;
    bool has_suffix; // 7u, 0.5f
    uint32_t position, length, line;
    union {
        const char *text;
        uint64_t integer;
        double real;
    };
} sg_token;

// The last token is an END.
const sg_token *sg_lex(sg_arena *arena, const sg_source *source);
const char *sg_token_spelling(sg_token_kind kind);
bool sg_is_comparison(sg_token_kind kind);
sg_token_kind sg_keyword(const char *word); // SG_TOKEN_NAME if it is none

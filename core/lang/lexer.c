#include "lang/lexer.h"

#include "support/frame.h"

#include <math.h>
#include <string.h>

#define X(id, text) [SG_TOKEN_##id] = (text),
static const char *const spellings[SG_TOKEN_KIND_COUNT] = {SG_KEYWORDS(X) SG_MARKS(X)};
#undef X

const char *sg_token_spelling(sg_token_kind kind) {
    return spellings[kind];
}

bool sg_is_comparison(sg_token_kind kind) {
    return kind == SG_TOKEN_EQUAL || kind == SG_TOKEN_UNEQUAL || kind == SG_TOKEN_AT_MOST ||
           kind == SG_TOKEN_AT_LEAST || kind == SG_TOKEN_LESS || kind == SG_TOKEN_GREATER;
}

#define X(id, text) SG_TOKEN_##id,
static const sg_token_kind keywords[] = {SG_KEYWORDS(X)}, marks[] = {SG_MARKS(X)};
#undef X

sg_token_kind sg_keyword(const char *word) {
    for (size_t i = 0; i < SG_COUNT(keywords); i++)
        if (strcmp(word, spellings[keywords[i]]) == 0)
            return keywords[i];
    return SG_TOKEN_NAME;
}

typedef struct {
    sg_arena *arena;
    const sg_source *source;
    const char *at;
    uint32_t line;
    uint32_t last_doc_line; // of the latest `/// text` comment
    bool at_line_start;
} lexer;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

// With the kinds that pasting from a web page or a document brings along.
static bool is_space(uint32_t c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == 0xa0 ||
           (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x3000 || c == 0xfeff;
}

// Past ASCII, everything but the blocks of punctuation and symbols.
static bool is_letter(uint32_t c) {
    if (c < 0x80)
        return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    bool is_symbol = (c < 0xc0 && c != 0xb5) || c == 0xd7 || c == 0xf7 ||
                     (c >= 0x2000 && c <= 0x206f) || (c >= 0x2190 && c <= 0x2bff) ||
                     (c >= 0x3000 && c <= 0x303f) || (c >= 0xff00 && c <= 0xff20);
    return !is_symbol && !is_space(c);
}

static size_t word_length(const char *text) {
    for (size_t length = 0;;) {
        uint32_t c;
        int bytes = sg_decode_utf8(text + length, &c);
        if (!is_letter(c) && !is_digit(text[length]))
            return length;
        length += (size_t)bytes;
    }
}

static uint32_t position_of(const lexer *l, const char *at) {
    return (uint32_t)(at - l->source->text);
}

static void advance(lexer *l) {
    if (*l->at == '\n' || (*l->at == '\r' && l->at[1] != '\n')) {
        l->line++;
        l->at_line_start = true;
    }
    l->at++;
}

static void skip_line(lexer *l) {
    l->at += strcspn(l->at, "\r\n");
}

static bool is_fence(const char *text) {
    text += strspn(text, " \t");
    return starts_with(text, "///") && is_line_end(text[3 + strspn(text + 3, " \t")]);
}

static void skip_fenced_comment(lexer *l) {
    const char *start = l->at;
    do {
        skip_line(l);
        if (!*l->at)
            sg_source_error(l->source, position_of(l, start),
                            "a line of only /// opens a comment, and no such line closes it");
        advance(l);
    } while (!is_fence(l->at));
    skip_line(l);
}

static void skip_block_comment(lexer *l) {
    const char *end = strstr(l->at + 2, "*/");
    if (!end)
        sg_source_error(l->source, position_of(l, l->at), "this comment has no closing */");
    while (l->at < end + 2)
        advance(l);
}

static void skip_slashes(lexer *l) {
    // Below a `/// text` line, a bare `///` is only an empty line of the same comment.
    bool continues_doc = l->last_doc_line && l->last_doc_line + 1 == l->line;
    if (l->at_line_start && is_fence(l->at) && !continues_doc) {
        skip_fenced_comment(l);
        return;
    }
    if (l->at_line_start && starts_with(l->at, "///"))
        l->last_doc_line = l->line;
    skip_line(l);
}

static void skip_blanks(lexer *l) {
    for (;;) {
        uint32_t c;
        int bytes = sg_decode_utf8(l->at, &c);
        if (is_space(c))
            l->at += bytes;
        else if (c == '\n' || c == '\r')
            advance(l);
        else if (starts_with(l->at, "//"))
            skip_slashes(l);
        else if (starts_with(l->at, "/*"))
            skip_block_comment(l);
        else
            return;
    }
}

static void reject(lexer *l, sg_token *token, const char *why) {
    token->kind = SG_TOKEN_BAD;
    token->text = sg_copy(l->arena, why, strlen(why));
}

static void read_word(lexer *l, sg_token *token) {
    size_t length = word_length(l->at);
    token->text = sg_copy(l->arena, l->at, length);
    token->kind = (uint8_t)sg_keyword(token->text);
    l->at += length;
}

// Between backquotes a keyword is a name.
static bool is_quoted_word(const char *text) {
    if (*text != '`' || is_digit(text[1]))
        return false;
    size_t length = word_length(text + 1);
    return length && text[1 + length] == '`';
}

static void read_quoted_word(lexer *l, sg_token *token) {
    l->at++;
    read_word(l, token);
    token->kind = SG_TOKEN_NAME;
    l->at++;
}

static int digit_value(char c) {
    return is_digit(c)                              ? c - '0'
           : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10
                                                    : 99;
}

static void read_integer(lexer *l, sg_token *token, int base) {
    bool overflows = false, has_digit = false;
    for (token->kind = SG_TOKEN_INTEGER; *l->at == '_' || digit_value(*l->at) < base; l->at++) {
        if (*l->at == '_')
            continue;
        has_digit = true;
        overflows |= __builtin_mul_overflow(token->integer, base, &token->integer);
        overflows |= __builtin_add_overflow(token->integer, digit_value(*l->at), &token->integer);
    }
    if (overflows || !has_digit)
        reject(l, token,
               overflows ? "this integer does not fit 64 bits" : "this number has no digits");
}

#define DIGITS "0123456789_"

// The length of the float literal at `text`, or 0 if it is an integer.
static size_t real_length(const char *text) {
    const char *whole_end = text + strspn(text, DIGITS), *end = whole_end;
    if (*end == '.' && end[1] != '.' &&
        (!is_letter((unsigned char)end[1]) || (end[1] == 'f' && word_length(end + 1) == 1)))
        end += 1 + strspn(end + 1, DIGITS);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        if (is_digit(*exponent))
            end = exponent + strspn(exponent, DIGITS);
    }
    return end == whole_end ? 0 : (size_t)(end - text);
}

static void read_real(lexer *l, sg_token *token, size_t length) {
    char *digits = SG_SCRATCH(char, length + 1), *next = digits;
    for (; length; length--, l->at++)
        if (*l->at != '_')
            *next++ = *l->at;
    token->kind = SG_TOKEN_REAL;
    token->real = sg_parse_real(digits);
    if (isinf(token->real))
        reject(l, token, "this number is too large for Float64");
}

static int base_of(const char *number) {
    if (starts_with(number, "0x") || starts_with(number, "0X"))
        return 16;
    return starts_with(number, "0b") || starts_with(number, "0B") ? 2 : 10;
}

static void read_number(lexer *l, sg_token *token) {
    int base = base_of(l->at);
    size_t length = base == 10 ? real_length(l->at) : 0;
    l->at += base == 10 ? 0 : 2;
    if (length)
        read_real(l, token, length);
    else
        read_integer(l, token, base);
    size_t suffix = word_length(l->at);
    token->has_suffix = suffix == 1 && (*l->at | 0x20) == (length ? 'f' : 'u');
    if (suffix && !token->has_suffix)
        reject(
            l, token,
            "a number can end in u (7u) or f (0.5f); for other types write 'as', as in 7 as Int64");
    l->at += suffix;
}

static char unescaped(char letter) {
    switch (letter) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    default: return letter;
    }
}

static void read_string(lexer *l, sg_token *token) {
    char quote = *l->at++;
    sg_text text = {0};
    for (; *l->at != quote; l->at++) {
        char c = *l->at;
        if (c == '\\' && !is_line_end(l->at[1])) {
            l->at++;
            c = unescaped(*l->at);
        } else if (is_line_end(c)) {
            reject(l, token, "this string has no closing quote on its line");
            return;
        }
        sg_text_put(&text, &c, 1);
    }
    l->at++;
    token->kind = SG_TOKEN_STRING;
    token->text = sg_copy(l->arena, text.data, text.length);
}

static bool can_update(sg_token_kind kind) {
    switch (kind) {
    case SG_TOKEN_SHIFT_LEFT:
    case SG_TOKEN_SHIFT_RIGHT:
    case SG_TOKEN_PLUS:
    case SG_TOKEN_MINUS:
    case SG_TOKEN_STAR:
    case SG_TOKEN_SLASH:
    case SG_TOKEN_PERCENT:
    case SG_TOKEN_AMPERSAND:
    case SG_TOKEN_BAR:
    case SG_TOKEN_CARET: return true;
    default: return false;
    }
}

static bool take(lexer *l, const char *text) {
    bool is_there = *l->at == *text && starts_with(l->at, text);
    l->at += is_there ? strlen(text) : 0;
    return is_there;
}

static sg_token_kind read_mark(lexer *l) {
    if (take(l, "&&"))
        return SG_TOKEN_AND;
    if (take(l, "||"))
        return SG_TOKEN_OR;
    for (size_t i = 0; i < SG_COUNT(marks); i++)
        if (take(l, spellings[marks[i]]))
            return marks[i];
    return take(l, "!") ? SG_TOKEN_NOT : SG_TOKEN_BAD;
}

static void read_token(lexer *l, sg_token *token) {
    uint32_t c;
    int bytes = sg_decode_utf8(l->at, &c);
    if (is_letter(c)) {
        read_word(l, token);
    } else if (is_quoted_word(l->at)) {
        read_quoted_word(l, token);
    } else if (is_digit(*l->at) || (c == '.' && is_digit(l->at[1]))) {
        read_number(l, token);
    } else if (c == '"' || c == '\'') {
        read_string(l, token);
    } else if ((token->kind = read_mark(l)) == SG_TOKEN_BAD) {
        const char *advice = c == '?'    ? "; write if condition { a } else { b }"
                             : c == '#'  ? "; comments start with //"
                             : c == 0x1b ? "; the text has a terminal's colour codes in it"
                                         : "";
        reject(l, token,
               sg_format("unexpected character '%.*s' (U+%04X)%s", c < ' ' ? 0 : bytes, l->at, c,
                         advice));
        l->at += bytes;
    } else if (can_update(token->kind) && take(l, "=")) {
        token->updates_with = token->kind;
        token->kind = SG_TOKEN_ASSIGN;
    }
}

const sg_token *sg_lex(sg_arena *arena, const sg_source *source) {
    lexer l = {
        .arena = arena, .source = source, .at = source->text, .line = 1, .at_line_start = true};
    SG_LIST(sg_token) tokens = {0};
    sg_token token;
    do {
        skip_blanks(&l);
        token = (sg_token){
            .starts_line = l.at_line_start, .position = position_of(&l, l.at), .line = l.line};
        l.at_line_start = false;
        if (*l.at)
            read_token(&l, &token);
        token.length = position_of(&l, l.at) - token.position;
        SG_PUSH(sg_scratch(), tokens, token);
    } while (token.kind != SG_TOKEN_END);
    return sg_copy(arena, tokens.items, tokens.count * sizeof token);
}

// Changes of whole words and lines. Most changes of bytes get no further than the parser.
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

#define PICK(seed, choices) (choices)[(size_t)rand_r(seed) % (sizeof(choices) / sizeof *(choices))]

static const char *const NUMBERS[] = {
    "0",          "1",          "2",          "3",          "(-1)",
    "31",         "32",         "33",         "64",         "255",
    "1024",       "16384",      "65536",      "0.0",        "1e38",
    "0x7fffffff", "0x80000000", "0xffffffff", "4294967296", "0x7fffffffffffffff"};

static const char *const TYPES[] = {"Bool",  "Int",     "UInt",    "Float", "Int8",
                                    "UInt8", "Int16",   "UInt16",  "Int64", "UInt64",
                                    "Int32", "Float32", "Float64", "Vec2",  "Vec4"};

static const char *const OPERATORS[] = {"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"};

static const char *const LINES[] = {"break\n", "continue\n", "return\n", "barrier()\n"};

typedef struct {
    const char *start;
    size_t length;
} piece;

static bool is_in_word(int c) {
    return isalnum(c) || c == '_';
}

static bool is_in_line(int c) {
    return c != '\n';
}

static bool is_operator(int c) {
    return c && strchr("+-*/%&|^", c);
}

// The first run of such bytes at or after a random place.
static piece any_run(const uint8_t *data, size_t size, bool (*belongs)(int), unsigned *seed) {
    size_t first = (size_t)rand_r(seed) % size;
    while (first < size && !belongs(data[first]))
        first++;
    size_t end = first;
    while (first > 0 && belongs(data[first - 1]))
        first--;
    while (end < size && belongs(data[end]))
        end++;
    return (piece){(const char *)data + first, end - first};
}

static piece any_line(const uint8_t *data, size_t size, unsigned *seed) {
    piece line = any_run(data, size, is_in_line, seed);
    line.length += line.start + line.length < (const char *)data + size;
    return line;
}

static piece whole(const char *text) {
    return (piece){text, strlen(text)};
}

static size_t replace(uint8_t *data, size_t size, size_t room, piece old, piece fresh) {
    char copy[1024];
    size_t at = (size_t)(old.start - (const char *)data);
    if (fresh.length > sizeof copy || size - old.length + fresh.length > room)
        return size;
    memcpy(copy, fresh.start, fresh.length);
    memmove(data + at + fresh.length, data + at + old.length, size - at - old.length);
    memcpy(data + at, copy, fresh.length);
    return size - old.length + fresh.length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    int kind = rand_r(&seed) % 10;
    if (!size || kind < 3)
        return LLVMFuzzerMutate(data, size, room);
    piece line = any_line(data, size, &seed), before_line = {line.start, 0};
    piece word = any_run(data, size, is_in_word, &seed);
    switch (kind) {
    case 3: return replace(data, size, room, before_line, any_line(data, size, &seed));
    case 4: return replace(data, size, room, before_line, whole(PICK(&seed, LINES)));
    case 5: return replace(data, size, room, line, whole(""));
    case 6:
        return replace(data, size, room, any_run(data, size, is_operator, &seed),
                       whole(PICK(&seed, OPERATORS)));
    case 7: return replace(data, size, room, word, any_run(data, size, is_in_word, &seed));
    default:
        return replace(data, size, room, word,
                       whole(word.length && isupper((unsigned char)*word.start)
                                 ? PICK(&seed, TYPES)
                                 : PICK(&seed, NUMBERS)));
    }
}

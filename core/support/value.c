#include "support/value.h"

#include "support/text.h"

#include <inttypes.h>
#include <string.h>

sg_value sg_string(const char *string) {
    if (!string)
        return sg_nil();
    size_t length = strlen(string);
    return (sg_value){
        .kind = SG_STRING, .count = length, .string = sg_copy(sg_scratch(), string, length)};
}

sg_value sg_bytes(const void *data, size_t size) {
    return (sg_value){.kind = SG_BYTES, .count = size, .string = data};
}

sg_value sg_object_value(void *object) {
    if (!sg_frame_hold(sg_current_frame(), object))
        sg_raise(SG_MEMORY_ERROR, "out of host memory");
    return (sg_value){.kind = SG_OBJECT, .object = object};
}

sg_value sg_sequence(size_t count) {
    return (sg_value){.kind = SG_SEQUENCE, .count = count, .items = SG_SCRATCH(sg_value, count)};
}

sg_value sg_record(size_t most_fields) {
    return (sg_value){.kind = SG_RECORD, .items = SG_SCRATCH(sg_value, 2 * most_fields)};
}

void sg_record_add(sg_value *record, const char *key, sg_value value) {
    record->items[2 * record->count] = sg_string(key);
    record->items[2 * record->count++ + 1] = value;
}

static const char *with_article(const char *noun) {
    return sg_format("%s %s", strchr("aeiou", noun[0]) ? "an" : "a", noun);
}

const char *sg_value_description(const sg_value *value) {
    char digits[SG_NUMBER_TEXT];
    switch ((sg_value_kind)value->kind) {
    case SG_NIL: return "nothing";
    case SG_BOOLEAN: return value->integer ? "the boolean true" : "the boolean false";
    case SG_INTEGER:
        return value->is_unsigned ? sg_format("the integer %" PRIu64, (uint64_t)value->integer)
                                  : sg_format("the integer %" PRId64, value->integer);
    case SG_REAL:
        sg_print_real(digits, value->real, false);
        return sg_format("the %s %s", value->is_huge ? "integer" : "float", digits);
    case SG_COMPLEX: return "a complex number";
    case SG_STRING: return sg_format("the string '%.60s'", value->string);
    case SG_BYTES: return "bytes";
    case SG_SEQUENCE: return sg_format("a sequence of %zu", value->count);
    case SG_RECORD: return "named fields";
    case SG_BUFFER: return "a host array";
    case SG_OBJECT: return with_article(value->object->class->name);
    case SG_SLICE: return "a slice";
    case SG_ELLIPSIS: return "'...'";
    case SG_GIVEN: return "an argument";
    case SG_CLOSED: return "a closed array";
    case SG_FOREIGN: break;
    }
    return sg_format("a value of type %.60s", value->string);
}

void sg_raise_expected(const char *what, const char *expected, const sg_value *found) {
    if (found->kind == SG_CLOSED)
        sg_raise(SG_VALUE_ERROR, "%s is a closed array", what);
    sg_raise(SG_TYPE_ERROR, "%s must be %s, not %s", what, expected, sg_value_description(found));
}

sg_int128 sg_wide_integer(const sg_value *value) {
    return value->is_unsigned ? (sg_int128)(uint64_t)value->integer : value->integer;
}

int64_t sg_expect_integer(const sg_value *value, const char *what) {
    if (value->is_whole)
        return (int64_t)value->real;
    if (value->is_huge || (value->kind == SG_INTEGER && sg_wide_integer(value) > INT64_MAX))
        sg_raise(SG_VALUE_ERROR, "%s is too large: %s", what, sg_value_description(value));
    if (value->kind != SG_INTEGER)
        sg_raise_expected(what, "an integer", value);
    return value->integer;
}

bool sg_expect_boolean(const sg_value *value, const char *what) {
    if (value->kind != SG_BOOLEAN)
        sg_raise_expected(what, "true or false", value);
    return value->integer;
}

const char *sg_expect_string(const sg_value *value, const char *what) {
    if (value->kind != SG_STRING)
        sg_raise_expected(what, "a string", value);
    if (strlen(value->string) != value->count)
        sg_raise(SG_VALUE_ERROR, "%s holds a NUL character", what);
    return value->string;
}

void *sg_expect_object(const sg_value *value, const sg_class *class, const char *what) {
    if (!sg_is_object(value, class))
        sg_raise_expected(what, with_article(class->name), value);
    return value->object;
}

size_t sg_expect_record(const sg_value *value, const char *what) {
    if (value->kind == SG_NIL || (value->kind == SG_SEQUENCE && value->count == 0))
        return 0;
    if (value->kind != SG_RECORD)
        sg_raise_expected(what, "named fields", value);
    return value->count;
}

const sg_value *sg_record_get(const sg_value *record, const char *key) {
    for (size_t i = 0; record->kind == SG_RECORD && i < record->count; i++)
        if (strcmp(record->items[2 * i].string, key) == 0)
            return &record->items[2 * i + 1];
    return NULL;
}

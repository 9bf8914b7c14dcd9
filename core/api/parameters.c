#include "api/parameters.h"

#include "api/functions.h"
#include "api/read.h"
#include "api/upload.h"
#include "support/os.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

sg_reader *sg_next_argument(sg_reader *reader, const char *name) {
    reader->name = name;
    reader->value = &reader->arguments[reader->count++];
    reader->is_needed = true;
    reader->is_default = false;
    return reader;
}

sg_reader *sg_next_argument_or(sg_reader *reader, const char *name, const sg_value *fallback) {
    sg_next_argument(reader, name)->is_needed = false;
    reader->is_default = reader->value->kind == SG_NIL;
    if (reader->is_default)
        reader->value = fallback;
    return reader;
}

// Making this text costs as much as a small call, so readers try the usual case without it.
static const char *what(const sg_reader *reader) {
    return sg_format("%s: %s", reader->function, reader->name);
}

static bool is_nil(const sg_reader *reader) {
    return reader->value->kind == SG_NIL && !reader->is_needed;
}

static bool is_lua(void) {
    return sg_current_frame()->host == SG_LUA;
}

// Python passes each default itself, so its nil is None. Lua's nil asks for the default.
static bool is_none(const sg_reader *reader) {
    return is_nil(reader) || (reader->is_default && !is_lua());
}

static void *kept(const void *data, size_t size) {
    return sg_copy(sg_scratch(), data, size);
}

// Arrays

static sg_array *noted(sg_reader *reader, sg_array *array) {
    if (!reader->subject)
        reader->subject = array;
    return array;
}

sg_array *sg_read_array(sg_reader *reader) {
    return noted(reader, sg_expect_array(reader->value, reader->function));
}

sg_array *sg_read_maybe_array(sg_reader *reader) {
    return is_nil(reader) ? NULL : sg_read_array(reader);
}

sg_array *sg_read_own_chain(sg_reader *reader) {
    return noted(reader, sg_host_chain(reader->value));
}

sg_array *sg_read_chain(sg_reader *reader) {
    bool is_handle = reader->value->kind == SG_OBJECT || reader->value->kind == SG_CLOSED;
    return is_handle ? sg_read_own_chain(reader) : sg_read_array(reader);
}

sg_array *sg_read_own_array(sg_reader *reader) {
    return noted(reader, sg_host_array(reader->value));
}

sg_array *sg_read_out(sg_reader *reader) {
    if (is_nil(reader))
        return NULL;
    if (!sg_is_object(reader->value, &sg_array_class) || reader->value->is_scalar)
        sg_raise_expected(what(reader), "a seengpu array that is not a scalar", reader->value);
    reader->out = sg_host_array(reader->value);
    reader->out_position = reader->count - 1;
    return reader->out;
}

sg_arrays sg_read_arrays(sg_reader *reader) {
    const sg_value *list = reader->value;
    if (list->kind != SG_SEQUENCE)
        sg_raise_expected(reader->function, "a sequence of arrays", list);
    if (!list->count)
        sg_raise(SG_VALUE_ERROR, "%s needs at least one array", reader->function);
    sg_arrays arrays = {SG_SCRATCH(sg_array *, list->count), list->count};
    for (size_t i = 0; i < list->count; i++)
        arrays.items[i] = noted(reader, sg_expect_array(&list->items[i], reader->function));
    return arrays;
}

sg_operand sg_read_operand(sg_reader *reader) {
    sg_operand operand = sg_expect_operand(reader->value, reader->function);
    noted(reader, operand.array);
    return operand;
}

const sg_operand *sg_read_maybe_operand(sg_reader *reader) {
    if (is_nil(reader))
        return NULL;
    sg_operand operand = sg_read_operand(reader);
    return kept(&operand, sizeof operand);
}

// Numbers

const sg_value *sg_read_data(sg_reader *reader) {
    return reader->value;
}

const sg_value *sg_read_numbers(sg_reader *reader) {
    return sg_with_numbers(reader->value);
}

sg_number sg_read_number(sg_reader *reader) {
    const sg_value *value = sg_with_numbers(reader->value);
    return sg_expect_number(value, sg_is_number(value) ? "" : what(reader));
}

const sg_number *sg_read_maybe_number(sg_reader *reader) {
    if (is_nil(reader))
        return NULL;
    sg_number number = sg_read_number(reader);
    return kept(&number, sizeof number);
}

const sg_number *sg_read_range(sg_reader *reader) {
    if (is_nil(reader))
        return NULL;
    const sg_value *range = sg_with_numbers(reader->value);
    sg_array *pair = sg_array_in(range);
    sg_value given = pair ? sg_to_values(pair, false) : sg_as_sequence(range);
    if (given.kind != SG_SEQUENCE || given.count != 2 || !sg_is_number(&given.items[0]) ||
        !sg_is_number(&given.items[1]))
        sg_raise_expected(what(reader), "two numbers", range);
    sg_number *ends = SG_SCRATCH(sg_number, 2);
    for (int i = 0; i < 2; i++) {
        ends[i] = sg_expect_number(&given.items[i], "");
        if (pair)
            ends[i].dtype = sg_dtype_of_array(pair);
    }
    return ends;
}

int64_t sg_read_integer(sg_reader *reader) {
    const sg_value *value = sg_with_numbers(reader->value);
    if (value->kind == SG_INTEGER && !value->is_unsigned)
        return value->integer;
    return sg_expect_integer(value, what(reader));
}

const int64_t *sg_read_maybe_integer(sg_reader *reader) {
    return is_nil(reader) ? NULL : kept(&(int64_t){sg_read_integer(reader)}, sizeof(int64_t));
}

int64_t sg_read_length(sg_reader *reader) {
    int64_t length = sg_read_integer(reader);
    if (length < 0)
        sg_raise(SG_VALUE_ERROR, "%s cannot be negative: %" PRId64, what(reader), length);
    return length;
}

const int64_t *sg_read_maybe_length(sg_reader *reader) {
    return is_nil(reader) ? NULL : kept(&(int64_t){sg_read_length(reader)}, sizeof(int64_t));
}

int64_t sg_read_step(sg_reader *reader) {
    return sg_expect_step(sg_with_numbers(reader->value));
}

int64_t sg_read_ddof(sg_reader *reader) {
    int64_t ddof = sg_read_integer(reader);
    if (ddof < 0)
        sg_raise_expected(what(reader), "0 or more", reader->value);
    return ddof;
}

const uint64_t *sg_read_seed(sg_reader *reader) {
    if (is_nil(reader))
        return NULL;
    bool has_64_bits = reader->value->kind == SG_INTEGER;
    int64_t seed = has_64_bits ? reader->value->integer : sg_read_integer(reader);
    return sg_copy(sg_scratch(), &seed, sizeof seed);
}

// Shapes and axes

const sg_shape *sg_read_shape(sg_reader *reader) {
    sg_shape shape = sg_expect_shape(sg_with_numbers(reader->value));
    return kept(&shape, sizeof shape);
}

const sg_shape *sg_read_new_shape(sg_reader *reader) {
    sg_shape shape = sg_expect_new_shape(sg_with_numbers(reader->value));
    return kept(&shape, sizeof shape);
}

static int subject_ndim(const sg_reader *reader) {
    return reader->subject ? sg_shaped(reader->subject)->shape.ndim : 0;
}

// The table's defaults count from 0, whatever the caller does.
static int read_axis_among(sg_reader *reader, int ndim) {
    int first = sg_current_frame()->first_position;
    int64_t given = sg_read_integer(reader);
    if (reader->is_default && given >= 0)
        given += first;
    int64_t axis = given < 0 ? given + ndim : given - first;
    if (axis < 0 || axis >= ndim)
        sg_refuse_position(given, ndim, what(reader));
    reader->names_axes = true;
    return (int)axis;
}

int sg_read_axis(sg_reader *reader) {
    return read_axis_among(reader, subject_ndim(reader));
}

int sg_read_new_axis(sg_reader *reader) {
    return read_axis_among(reader, subject_ndim(reader) + 1);
}

// Lua writes `false` where nil would mean the default.
static bool is_no_axis(const sg_reader *reader) {
    const sg_value *value = reader->value;
    return is_none(reader) || (is_lua() && value->kind == SG_BOOLEAN && !value->integer);
}

int sg_read_axis_or_none(sg_reader *reader) {
    return is_no_axis(reader) ? SG_NO_AXIS : sg_read_axis(reader);
}

int sg_read_line(sg_reader *reader) {
    if (is_no_axis(reader))
        return SG_NO_AXIS;
    return read_axis_among(reader, SG_MAX_OF(subject_ndim(reader), 1));
}

const sg_axes *sg_read_axes(sg_reader *reader) {
    if (is_nil(reader))
        return NULL;
    sg_axes axes = sg_expect_axes(sg_with_numbers(reader->value), subject_ndim(reader));
    reader->names_axes = true;
    return kept(&axes, sizeof axes);
}

// Options

sg_dtype sg_read_dtype(sg_reader *reader) {
    return is_nil(reader) ? SG_VOID : sg_expect_dtype(reader->value);
}

sg_dtype sg_read_float_type(sg_reader *reader) {
    sg_dtype dtype = is_nil(reader) ? SG_F64 : sg_expect_dtype(reader->value);
    if (!sg_is_float(dtype))
        sg_raise_expected(what(reader), "float32 or float64", reader->value);
    return dtype;
}

bool sg_read_boolean(sg_reader *reader) {
    const sg_value *value = sg_with_numbers(reader->value);
    return sg_expect_boolean(value, value->kind == SG_BOOLEAN ? "" : what(reader));
}

bool sg_read_keepdims(sg_reader *reader) {
    bool keepdims = sg_read_boolean(reader);
    reader->names_axes |= keepdims;
    return keepdims;
}

bool sg_read_never(sg_reader *reader) {
    if (sg_read_boolean(reader))
        sg_raise(SG_TYPE_ERROR, "%s is not supported", what(reader));
    return false;
}

sg_choice sg_read_choice(sg_reader *reader) {
    if (is_none(reader))
        return SG_IF_NEEDED;
    return sg_read_boolean(reader) ? SG_ALWAYS : SG_NEVER;
}

const char *sg_read_string(sg_reader *reader) {
    return sg_expect_string(reader->value, what(reader));
}

const char *sg_read_sort_kind(sg_reader *reader) {
    static const char *const kinds[] = {"stable", "quicksort", "mergesort", "heapsort"};
    const char *kind = is_nil(reader) ? kinds[0] : sg_read_string(reader);
    for (size_t i = 0; i < SG_COUNT(kinds); i++)
        if (strcmp(kind, kinds[i]) == 0)
            return kind;
    sg_raise(SG_VALUE_ERROR, "%s must be stable, quicksort, mergesort or heapsort, not '%.60s'",
             what(reader), kind);
}

// Results

sg_value sg_give_array(const sg_reader *reader, sg_array *result) {
    if (!reader->out)
        return sg_object_value(result);
    sg_replace_values(reader->out, sg_converted(result, sg_dtype_of_array(result)));
    return sg_given(reader->out_position);
}

sg_value sg_give_elements(const sg_reader *reader, sg_array *result) {
    return reader->out ? sg_give_array(reader, result) : sg_scalar_or_array(result);
}

sg_value sg_give_number_or_array(const sg_reader *reader, sg_array *result) {
    return reader->out ? sg_give_array(reader, result) : sg_number_or_array(result);
}

sg_value sg_give_positions(const sg_reader *reader, sg_array *result) {
    return sg_give_array(reader, sg_as_callers_positions(result));
}

static bool gives_number(const sg_reader *reader) {
    return !reader->names_axes && !sg_current_frame()->is_numpy;
}

sg_value sg_give_total(const sg_reader *reader, sg_array *result) {
    return gives_number(reader) ? sg_only_value(result) : sg_give_elements(reader, result);
}

sg_value sg_give_place(const sg_reader *reader, sg_array *result) {
    if (!gives_number(reader))
        return sg_give_elements(reader, sg_as_callers_positions(result));
    sg_value number = sg_only_value(result);
    number.integer += sg_current_frame()->first_position;
    return number;
}

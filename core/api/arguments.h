// Reading a host's values as the typed arguments of core/ops. Positions and axes arrive as the
// caller counts them, and leave counted from 0.
#pragma once

#include "ops/ops.h"

typedef enum { SG_IF_NEEDED, SG_ALWAYS, SG_NEVER } sg_choice; // None, true and false

bool sg_holds_array(const sg_value *value); // It is one, or has one in its sequences.
// In a call of seengpu.numpy, this waits for each array with no axes, and puts its number in its
// place.
const sg_value *sg_with_numbers(const sg_value *value);

// The items of a sequence or of an array, which is waited for. Anything else is the only item.
sg_value sg_as_list(const sg_value *value);

sg_dtype sg_expect_dtype(const sg_value *dtype);
sg_shape sg_expect_shape(const sg_value *value);     // An integer, or a sequence of them.
sg_shape sg_expect_new_shape(const sg_value *value); // The same, but a length may be -1.
const sg_number *sg_expect_range(const sg_value *range, const char *what); // Two numbers.
sg_operand sg_expect_operand(const sg_value *value, const char *op);

// A position along an axis of `length`. A negative one counts from the end.
int64_t sg_expect_position(const sg_value *value, int64_t length, const char *what);
_Noreturn void sg_refuse_position(int64_t given, int64_t length, const char *what);
_Noreturn void sg_refuse_axis(int64_t given, int ndim, const char *what);
int sg_expect_axis(const sg_value *value, int ndim);
int sg_axis_or_first(const sg_value *axis, int ndim);    // Nil is the first axis.
sg_axes sg_expect_axes(const sg_value *value, int ndim); // One axis, or a sequence of them.

// indices.c

int64_t sg_expect_step(const sg_value *step);
// An entry is a position, a slice, an array of indices, a mask, nil for a new axis, or an ellipsis.
sg_key sg_expect_key(const sg_array *array, const sg_value *entries, size_t count);
// One position, or an array of them.
sg_array *sg_expect_indices(const sg_value *indices, int64_t length);
// Positions from 0, as the caller's arrays count them: from 1 in Lua's seengpu.numpy.
sg_array *sg_as_callers_positions(sg_array *positions);

// All that a binding includes. A binding opens a frame, converts its host's arguments to values,
// calls one function of the table, converts the result or raises the error, shows the frame's
// notices, and closes the frame. The functions are not a public interface; each host's own module
// is.
#pragma once

#include "ir/host_values.h"
#include "support/settings.h"

enum {
    SG_MOST_HOST_FUNCTIONS = 128,
    SG_MOST_HOST_ARGUMENTS = 6,
    SG_DEEPEST_HOST_VALUE = 32, // which also stops a list that holds itself
};

typedef struct {
    const char *name;
    // It is given SG_MOST_HOST_ARGUMENTS, the missing ones nil.
    sg_value (*run)(const sg_value *arguments);
} sg_host_function;

extern const sg_host_function sg_host_functions[]; // ends with a NULL name

// The classes that a host wraps, by position.
enum { SG_HOST_CLASS_COUNT = 5 };
extern const sg_class *const sg_host_classes[SG_HOST_CLASS_COUNT];
int sg_host_class_of(const sg_object *object);

// Any thread. False on an error, which sg_last_error() then has.
bool sg_host_call(sg_frame *frame, const sg_host_function *function, const sg_value *arguments,
                  sg_value *result);

// Bytes of arrays allocated since the last call, for a collector that cannot see them. Any thread.
uint64_t sg_host_take_pressure(void);

// The owner of a host buffer that the core kept and has now finished with, or NULL. Any thread.
void *sg_host_take_returned(void);

// What the Python extension's files share.
#pragma once

#include <Python.h>

#include <string.h>

#include "api/seen_gpu_host.h"

// The base of every Python class that wraps an object of the core.
typedef struct {
    PyObject base;
    sg_object *object; // NULL once it is closed
} py_handle;

typedef struct {
    PyTypeObject *handle_type;
    PyObject *classes[SG_HOST_CLASS_COUNT];
    PyObject *get_signal, *default_int_handler; // of the module _signal
    // Functions of the package.
    PyObject *make_error; // (kind, message, line, column) -> an exception
    PyObject *notify;     // (an sg_notice_kind, text)
    PyObject *adapt;      // (a value of an unknown type) -> one that converts, or the same
    PyObject *get_scope;  // () -> the settings of the current block, or None
} py_binding;

extern py_binding binding;

typedef struct {
    sg_frame frame;
    struct held_view *views;
    PyThreadState *detached; // while other threads may run
    bool has_default_ctrl_c; // which raises KeyboardInterrupt
} py_call;

// These return false or NULL with an exception set.
bool py_to_value(py_call *call, PyObject *object, sg_value *value);
PyObject *py_from_value(const sg_value *value);
bool py_raise(sg_error_kind kind, const char *message, int line, int column);

void py_release_views(py_call *call);

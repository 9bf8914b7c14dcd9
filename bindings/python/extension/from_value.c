// The core's values and errors to Python's.
#include "binding.h"

static PyObject *from_text(const char *text, size_t length) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)length, "replace");
}

static PyObject *from_sequence(sg_frame *frame, const sg_value *sequence) {
    PyObject *list = PyList_New((Py_ssize_t)sequence->count);
    for (size_t i = 0; list && i < sequence->count; i++) {
        PyObject *item = py_from_value(frame, &sequence->items[i]);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) < 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *from_record(sg_frame *frame, const sg_value *record) {
    PyObject *dict = PyDict_New();
    for (size_t i = 0; dict && i < record->count; i++) {
        PyObject *item = py_from_value(frame, &record->items[2 * i + 1]);
        if (!item || PyDict_SetItemString(dict, record->items[2 * i].string, item) < 0)
            Py_CLEAR(dict);
        Py_XDECREF(item);
    }
    return dict;
}

PyObject *py_from_value(sg_frame *frame, const sg_value *value) {
    switch (value->kind) {
    case SG_BOOLEAN: return PyBool_FromLong(value->integer);
    case SG_INTEGER:
        return value->is_unsigned ? PyLong_FromUnsignedLongLong((uint64_t)value->integer)
                                  : PyLong_FromLongLong(value->integer);
    case SG_REAL: return PyFloat_FromDouble(value->real);
    case SG_COMPLEX: return PyComplex_FromDoubles(value->real, value->imaginary);
    case SG_STRING: return from_text(value->string, value->count);
    case SG_BYTES: return PyBytes_FromStringAndSize(value->string, (Py_ssize_t)value->count);
    case SG_SEQUENCE: return from_sequence(frame, value);
    case SG_RECORD: return from_record(frame, value);
    case SG_OBJECT: return py_new_handle(frame, value);
    default: return Py_NewRef(Py_None);
    }
}

bool py_raise(sg_error_kind kind, const char *message, int line, int column) {
    PyObject *error = PyObject_CallFunction(binding.make_error, "sNii", sg_error_kind_name(kind),
                                            from_text(message, strlen(message)), line, column);
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    return false;
}

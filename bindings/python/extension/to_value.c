// Python objects to the core's values.
#include "binding.h"

struct held_view {
    struct held_view *next;
    Py_buffer view;
    sg_host_buffer buffer;
};

struct used_handle {
    struct used_handle *next;
    py_handle *handle;
};

struct held_capsule {
    struct held_capsule *next;
    PyObject *capsule;
    sg_cuda_tensor tensor;
};

static bool convert(py_call *call, PyObject *object, sg_value *value, int depth);

static inline void *allocate(py_call *call, size_t count, size_t size) {
    void *memory = sg_arena_take(&call->frame.arena, count * size);
    return memory ? memory : PyErr_NoMemory();
}

// A copy, because another thread may drop the original while the core works.
static bool convert_text(py_call *call, const char *text, Py_ssize_t length, sg_value_kind kind,
                         sg_value *value) {
    char *copy = text ? allocate(call, (size_t)length + 1, 1) : NULL;
    if (copy)
        *value = (sg_value){
            .kind = kind, .count = (size_t)length, .string = memcpy(copy, text, (size_t)length)};
    return copy;
}

static bool convert_string(py_call *call, PyObject *string, sg_value_kind kind, sg_value *value) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(string, &length);
    if (text || !PyErr_ExceptionMatches(PyExc_UnicodeEncodeError))
        return convert_text(call, text, length, kind, value);
    PyErr_Clear(); // a file name that is not UTF-8
    PyObject *bytes = PyUnicode_AsEncodedString(string, "utf-8", "surrogateescape");
    bool converted =
        bytes && convert_text(call, PyBytes_AsString(bytes), PyBytes_Size(bytes), kind, value);
    Py_XDECREF(bytes);
    return converted;
}

static bool convert_integer(PyObject *object, sg_value *value) {
    int overflow;
    *value =
        (sg_value){.kind = SG_INTEGER, .integer = PyLong_AsLongLongAndOverflow(object, &overflow)};
    if (!overflow)
        return true;
    value->is_unsigned = true;
    value->integer = (int64_t)PyLong_AsUnsignedLongLong(object);
    if (!PyErr_Occurred())
        return true;
    PyErr_Clear();
    *value = (sg_value){.kind = SG_REAL, .is_huge = true, .real = PyLong_AsDouble(object)};
    if (!PyErr_Occurred())
        return true;
    PyErr_Clear();
    return py_raise(SG_OVERFLOW_ERROR, "an integer is too large for any element type", 0, 0);
}

// Takes over `items`, a tuple, which cannot change while its items are converted.
static bool convert_items(py_call *call, PyObject *items, sg_value *value, int depth) {
    if (!items)
        return false;
    Py_ssize_t count = PyTuple_Size(items);
    *value = (sg_value){.kind = SG_SEQUENCE,
                        .count = (size_t)count,
                        .items = allocate(call, (size_t)count, sizeof *value)};
    bool converted = value->items;
    for (Py_ssize_t i = 0; converted && i < count; i++)
        converted = convert(call, PyTuple_GetItem(items, i), &value->items[i], depth + 1);
    Py_DECREF(items);
    return converted;
}

static bool convert_dict(py_call *call, PyObject *dict, sg_value *value, int depth) {
    PyObject *flat = PyTuple_New(2 * PyDict_Size(dict)), *key, *item;
    for (Py_ssize_t at = 0, i = 0; flat && PyDict_Next(dict, &at, &key, &item); i += 2) {
        PyTuple_SetItem(flat, i, Py_NewRef(key));
        PyTuple_SetItem(flat, i + 1, Py_NewRef(item));
    }
    if (!convert_items(call, flat, value, depth))
        return false;
    value->kind = SG_RECORD;
    value->count /= 2;
    for (size_t i = 0; i < value->count; i++)
        if (value->items[2 * i].kind != SG_STRING)
            return py_raise(SG_TYPE_ERROR, "the keys of a dict must be strings", 0, 0);
    return true;
}

// From a format of the struct module.
static sg_dtype dtype_of(const Py_buffer *view, bool *swapped) {
    const char *format = view->format ? view->format : "B";
    *swapped = *format == '>' || *format == '!';
    format += strspn(format, "@=<>!");
    if (strcmp(format, "Zf") == 0 || strcmp(format, "Zd") == 0)
        return sg_dtype_of('c', (size_t)view->itemsize);
    if (strcmp(format, "e") == 0)
        return SG_F16;
    if (!format[0] || format[1])
        return SG_VOID;
    int kind = *format == '?'              ? 'b'
               : strchr("bhilqn", *format) ? 'i'
               : strchr("BHILQN", *format) ? 'u'
               : strchr("fd", *format)     ? 'f'
                                           : 0;
    return sg_dtype_of((char)kind, (size_t)view->itemsize);
}

static void describe_view(const Py_buffer *view, sg_host_buffer *buffer) {
    buffer->data = view->buf;
    buffer->owner = view->obj;
    buffer->writable = !view->readonly;
    buffer->ndim = view->ndim;
    for (Py_ssize_t axis = view->ndim, packed = view->itemsize; axis-- > 0;
         packed *= view->shape[axis]) {
        buffer->shape[axis] = view->shape[axis];
        buffer->strides[axis] = view->strides ? view->strides[axis] : packed; // ctypes gives none
    }
}

// NumPy lends a date or a duration as its eight bytes, though it has no axes.
static bool is_bytes_of_scalar(PyObject *object, const sg_host_buffer *buffer) {
    return buffer->dtype == SG_U8 && buffer->ndim == 1 && buffer->shape[0] == sizeof(int64_t) &&
           !PySequence_Check(object) && PyObject_HasAttrString(object, "dtype");
}

// Leaves `value` nil if the buffer's items are not numbers that the core has.
static bool convert_buffer(py_call *call, PyObject *object, sg_value *value) {
    struct held_view *held = allocate(call, 1, sizeof *held);
    if (!held)
        return false;
    sg_host_buffer *buffer = &held->buffer;
    if (PyObject_GetBuffer(object, &held->view, PyBUF_RECORDS_RO) < 0) {
        PyErr_Clear();
        return true;
    }
    held->next = call->views;
    call->views = held;
    if (held->view.ndim > SG_MAX_AXES)
        return py_raise(SG_VALUE_ERROR, "an array has at most 8 axes", 0, 0);
    if (!(buffer->dtype = dtype_of(&held->view, &buffer->swapped)))
        return true;
    if (buffer->dtype == SG_U16 && PyObject_HasAttrString(object, "holds_bfloat16")) // _adapt.py
        buffer->dtype = SG_BF16;
    describe_view(&held->view, buffer);
    if (is_bytes_of_scalar(object, buffer))
        return true;
    *value = buffer->ndim ? (sg_value){.kind = SG_BUFFER, .buffer = buffer}
                          : sg_buffer_item(buffer, buffer->data);
    return true;
}

static bool convert_capsule(py_call *call, PyObject *capsule, sg_value *value) {
    struct held_capsule *held = allocate(call, 1, sizeof *held);
    if (!held || !py_read_dlpack(capsule, &held->tensor))
        return false;
    held->next = call->capsules;
    held->capsule = Py_NewRef(capsule);
    call->capsules = held;
    held->tensor.next = call->frame.cuda_tensors;
    held->tensor.value = value;
    call->frame.cuda_tensors = &held->tensor;
    return true;
}

void py_release_arguments(py_call *call) {
    for (; call->capsules; call->capsules = call->capsules->next)
        Py_DECREF(call->capsules->capsule);
    for (; call->handles; call->handles = call->handles->next) {
        py_finish_using(call->handles->handle);
        Py_DECREF(call->handles->handle);
    }
    for (; call->views; call->views = call->views->next) {
        if (call->views->buffer.is_kept)
            Py_INCREF(call->views->view.obj);
        PyBuffer_Release(&call->views->view);
    }
}

// The call keeps the handle and not its object, whose count of references is atomic, and so slower.
static bool convert_handle(py_call *call, py_handle *handle, sg_value *value) {
    call->frame.is_numpy |= handle->is_ndarray;
    if (handle->is_closed || !handle->object) {
        value->kind = SG_CLOSED;
        return true;
    }
    struct used_handle *used = allocate(call, 1, sizeof *used);
    if (!used)
        return false;
    *used = (struct used_handle){call->handles, (py_handle *)Py_NewRef(&handle->base)};
    call->handles = used;
    handle->uses++;
    *value = (sg_value){.kind = SG_OBJECT,
                        .is_ndarray = handle->is_ndarray,
                        .is_scalar = handle->is_scalar,
                        .object = handle->object};
    return sg_frame_borrow(&call->frame, handle->object) || PyErr_NoMemory();
}

static bool convert_unknown(py_call *call, PyObject *object, sg_value *value, int depth) {
    PyObject *adapted = PyObject_CallFunctionObjArgs(binding.adapt, object, NULL);
    if (!adapted)
        return false;
    PyObject *name = adapted == object ? PyType_GetName(Py_TYPE(object)) : NULL;
    bool converted = adapted == object ? name && convert_string(call, name, SG_FOREIGN, value)
                                       : convert(call, adapted, value, depth + 1);
    Py_XDECREF(name);
    Py_DECREF(adapted);
    return converted;
}

// The buffer of NumPy's masked array has whatever lies under the mask.
static bool is_masked(PyObject *object) {
    return PyType_GetFlags(Py_TYPE(object)) & Py_TPFLAGS_HEAPTYPE &&
           PyObject_HasAttrString(object, "recordmask");
}

// This is quicker than asking for any kind of handle.
static bool is_array(PyObject *object) {
    PyObject *class = (PyObject *)Py_TYPE(object);
    return class == binding.ndarray_class || class == binding.classes[SG_HOST_ARRAY_CLASS];
}

static bool convert(py_call *call, PyObject *object, sg_value *value, int depth) {
    *value = (sg_value){.kind = SG_NIL};
    if (PyFloat_CheckExact(object))
        *value = sg_real(PyFloat_AsDouble(object));
    else if (PyBool_Check(object))
        *value = sg_boolean(object == Py_True);
    if (value->kind != SG_NIL || object == Py_None)
        return true;
    if (is_array(object))
        return convert_handle(call, (py_handle *)object, value);
    if (PyLong_CheckExact(object) || PyLong_Check(object))
        return convert_integer(object, value);
    if (PyObject_TypeCheck(object, binding.handle_type))
        return convert_handle(call, (py_handle *)object, value);
    if (PyUnicode_Check(object))
        return convert_string(call, object, SG_STRING, value);
    if (PyComplex_CheckExact(object)) {
        *value = sg_complex(PyComplex_RealAsDouble(object), PyComplex_ImagAsDouble(object));
        return true;
    }
    if (depth > SG_DEEPEST_HOST_VALUE)
        return py_raise(SG_VALUE_ERROR, "the data is nested too deep, or holds itself", 0, 0);
    if (PyTuple_Check(object) || PyList_Check(object))
        return convert_items(call, PySequence_Tuple(object), value, depth);
    if (PyDict_Check(object))
        return convert_dict(call, object, value, depth);
    if (py_is_dlpack(object))
        return convert_capsule(call, object, value);
    if (PyObject_CheckBuffer(object) && !is_masked(object) && !convert_buffer(call, object, value))
        return false;
    return value->kind != SG_NIL || convert_unknown(call, object, value, depth);
}

bool py_to_value(py_call *call, PyObject *object, sg_value *value) {
    return convert(call, object, value, 0);
}

// This is the quick way, into zeroed parts. It gives extreme bounds for None, and false for a slice
// with a mistake.
static bool unpack_slice(PyObject *slice, sg_value parts[3]) {
    Py_ssize_t numbers[3];
    if (PySlice_Unpack(slice, &numbers[0], &numbers[1], &numbers[2]) < 0) {
        PyErr_Clear();
        return false;
    }
    for (int i = 0; i < 3; i++) {
        parts[i].kind = SG_INTEGER;
        parts[i].integer = numbers[i];
    }
    return true;
}

static bool convert_slice(py_call *call, PyObject *slice, sg_value *value) {
    static const char *const names[] = {"start", "stop", "step"};
    *value = (sg_value){.kind = SG_SLICE, .count = 3, .items = allocate(call, 3, sizeof *value)};
    if (!value->items || unpack_slice(slice, value->items))
        return value->items;
    for (int i = 0; i < 3; i++) { // The core will say what is wrong with it.
        PyObject *part = PyObject_GetAttrString(slice, names[i]);
        bool converted = part && convert(call, part, &value->items[i], 1);
        Py_XDECREF(part);
        if (!converted)
            return false;
    }
    return true;
}

static bool convert_entry(py_call *call, PyObject *entry, sg_value *value) {
    if (PySlice_Check(entry))
        return convert_slice(call, entry, value);
    *value = (sg_value){.kind = SG_ELLIPSIS};
    return entry == Py_Ellipsis || convert(call, entry, value, 1);
}

bool py_to_key(py_call *call, PyObject *key, sg_value *value) {
    if (PyLong_CheckExact(key) || !PyTuple_Check(key))
        return convert_entry(call, key, value);
    size_t count = (size_t)PyTuple_Size(key);
    *value = (sg_value){
        .kind = SG_SEQUENCE, .count = count, .items = allocate(call, count, sizeof *value)};
    bool converted = value->items;
    for (size_t i = 0; converted && i < count; i++)
        converted = convert_entry(call, PyTuple_GetItem(key, (Py_ssize_t)i), &value->items[i]);
    return converted;
}

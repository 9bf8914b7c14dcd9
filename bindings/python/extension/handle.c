// The base of the classes that wrap an object of the core.
#include "binding.h"

PyObject *py_new_handle(sg_frame *frame, const sg_value *value) {
    PyObject *class = value->is_ndarray ? binding.ndarray_class
                                        : binding.classes[sg_host_class_of(value->object)];
    py_handle *handle = (py_handle *)PyType_GenericAlloc((PyTypeObject *)class, 0);
    if (!handle)
        return NULL;
    handle->object = sg_frame_hand_over(frame, value->object);
    handle->is_ndarray = value->is_ndarray;
    handle->is_scalar = value->is_scalar;
    handle->is_shaped = value->is_shaped;
    binding.open_scopes += value->object->class == &sg_scope_class;
    return &handle->base;
}

static void drop_object(py_handle *handle) {
    sg_object *object = handle->object;
    handle->object = NULL;
    if (!object)
        return;
    binding.open_scopes -= object->class == &sg_scope_class;
    sg_drop(object);
    py_release_returned_owners();
}

void py_close_handle(py_handle *handle) {
    handle->is_closed = true;
    if (!handle->uses)
        drop_object(handle);
}

void py_finish_using(py_handle *handle) {
    if (!--handle->uses && handle->is_closed)
        drop_object(handle);
}

void py_free_handle(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    drop_object((py_handle *)self);
    (PyType_GetFlags(type) & Py_TPFLAGS_HAVE_GC ? PyObject_GC_Del : PyObject_Free)(self);
    Py_DECREF(type);
}

bool py_add_handle_type(PyObject *module) {
    static PyType_Slot slots[] = {PY_SLOT(tp_dealloc, py_free_handle), {0}};
    static PyType_Spec spec = {"seengpu._core.Handle", sizeof(py_handle), 0,
                               Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    binding.handle_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return PyModule_AddObjectRef(module, "Handle", (PyObject *)binding.handle_type) == 0;
}

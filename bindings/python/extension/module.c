// seengpu._core: the core's table of functions, and the handle that wraps its objects.
#include "binding.h"

#include <signal.h>

py_binding binding;

static void let_other_threads_run(sg_frame *frame) {
    py_call *call = (py_call *)frame;
    PyObject *handler = PyObject_CallFunction(binding.get_signal, "i", SIGINT); // it is all C
    call->has_default_ctrl_c = handler == binding.default_int_handler;
    if (!handler)
        PyErr_Clear();
    Py_XDECREF(handler);
    call->detached = PyEval_SaveThread();
}

static bool stops_at_ctrl_c(const sg_frame *frame) {
    return ((const py_call *)frame)->has_default_ctrl_c;
}

static bool enter_scope(py_call *call) {
    PyObject *scope = PyObject_CallNoArgs(binding.get_scope);
    sg_value value;
    bool converted = scope && py_to_value(call, scope, &value);
    Py_XDECREF(scope);
    if (converted && sg_is_object(&value, &sg_scope_class))
        call->frame.scope = (const sg_scope *)value.object;
    return converted;
}

static bool show_notices(const sg_frame *frame) {
    for (const sg_notice *notice = frame->notices; notice; notice = notice->next) {
        PyObject *text =
            PyUnicode_DecodeUTF8(notice->text, (Py_ssize_t)strlen(notice->text), "replace");
        PyObject *result = PyObject_CallFunction(binding.notify, "iN", (int)notice->kind, text);
        if (!result)
            return false;
        Py_DECREF(result);
    }
    return true;
}

// The script's handler runs first. The call has no result even if that raises nothing.
static PyObject *raise_interrupt(const sg_frame *frame) {
    PyObject *type, *value, *traceback;
    if (PyErr_CheckSignals() == 0)
        PyErr_SetNone(PyExc_KeyboardInterrupt);
    PyErr_Fetch(&type, &value, &traceback);
    show_notices(frame);
    PyErr_Restore(type, value, traceback);
    return NULL;
}

static PyObject *run(py_call *call, const sg_host_function *function, const sg_value *arguments) {
    sg_value result;
    call->frame.before_blocking = let_other_threads_run;
    call->frame.stops_at_ctrl_c = stops_at_ctrl_c;
    bool succeeded = sg_host_call(&call->frame, function, arguments, &result);
    if (call->detached)
        PyEval_RestoreThread(call->detached);
    if (succeeded)
        return show_notices(&call->frame) ? py_from_value(&result) : NULL;
    sg_error error = *sg_last_error(); // showing a notice may call the core again
    if (error.kind == SG_INTERRUPT_ERROR)
        return raise_interrupt(&call->frame);
    if (show_notices(&call->frame))
        py_raise(error.kind, error.message, error.line, error.column);
    return NULL;
}

static void release_returned_owners(void) {
    for (PyObject *owner; (owner = sg_host_take_returned());)
        Py_DECREF(owner);
}

// `self` is the function's position in the table.
static PyObject *call_core(PyObject *self, PyObject *const *given, Py_ssize_t count) {
    if (count > SG_MOST_HOST_ARGUMENTS || !binding.get_scope)
        return PyErr_Format(PyExc_TypeError, "seengpu._core is only for the seengpu package");
    py_call call;
    sg_value arguments[SG_MOST_HOST_ARGUMENTS] = {{0}};
    sg_frame_open(&call.frame);
    call.frame.host = SG_PYTHON;
    call.views = NULL;
    call.detached = NULL;
    bool converted = enter_scope(&call);
    for (Py_ssize_t i = 0; converted && i < count; i++)
        converted = py_to_value(&call, given[i], &arguments[i]);
    PyObject *result =
        converted ? run(&call, &sg_host_functions[PyLong_AsLong(self)], arguments) : NULL;
    py_release_views(&call);
    sg_frame_close(&call.frame);
    release_returned_owners();
    return result;
}

static void drop_object(py_handle *handle) {
    sg_object *object = handle->object;
    handle->object = NULL;
    if (object)
        sg_drop(object);
    release_returned_owners();
}

static void free_handle(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    drop_object((py_handle *)self);
    (PyType_GetFlags(type) & Py_TPFLAGS_HAVE_GC ? PyObject_GC_Del : PyObject_Free)(self);
    Py_DECREF(type);
}

static PyObject *close_handle(PyObject *module, PyObject *handle) {
    (void)module;
    if (PyObject_TypeCheck(handle, binding.handle_type))
        drop_object((py_handle *)handle);
    Py_RETURN_NONE;
}

// The view belongs to what the package gives, which keeps the memory when the handle is closed.
static int lend_buffer(PyObject *self, Py_buffer *view, int flags) {
    PyObject *lender = PyObject_CallMethod(self, "_lender", NULL);
    view->obj = NULL;
    int status = lender ? PyObject_GetBuffer(lender, view, flags) : -1;
    Py_XDECREF(lender);
    return status;
}

// connect(classes by the core's names, make_error, notify, adapt, get_scope)
static PyObject *connect_package(PyObject *module, PyObject *arguments) {
    (void)module;
    py_binding given = binding;
    PyObject *classes;
    if (!PyArg_ParseTuple(arguments, "O!OOOO", &PyDict_Type, &classes, &given.make_error,
                          &given.notify, &given.adapt, &given.get_scope))
        return NULL;
    for (int i = 0; i < SG_HOST_CLASS_COUNT; i++) {
        PyObject *class = PyDict_GetItemString(classes, sg_host_classes[i]->name);
        if (!class || !PyType_Check(class) ||
            !PyType_IsSubtype((PyTypeObject *)class, binding.handle_type))
            return PyErr_Format(PyExc_TypeError, "no class for %s", sg_host_classes[i]->name);
        given.classes[i] = Py_NewRef(class);
    }
    Py_INCREF(arguments); // which keeps the functions for good
    binding = given;
    Py_RETURN_NONE;
}

static bool add_functions(PyObject *module) {
    static PyMethodDef definitions[SG_MOST_HOST_FUNCTIONS];
    for (long i = 0; sg_host_functions[i].name; i++) {
        definitions[i] = (PyMethodDef){sg_host_functions[i].name,
                                       (PyCFunction)(void (*)(void))call_core, METH_FASTCALL, NULL};
        PyObject *position = PyLong_FromLong(i),
                 *function = position ? PyCFunction_NewEx(&definitions[i], position, NULL) : NULL;
        int status = PyModule_AddObjectRef(module, definitions[i].ml_name, function);
        Py_XDECREF(position);
        Py_XDECREF(function);
        if (status < 0)
            return false;
    }
    return true;
}

// A class written in Python cannot be a buffer before 3.12.
static bool add_buffer_handle(PyObject *module) {
    static PyType_Slot slots[] = {{Py_bf_getbuffer, __extension__(void *) lend_buffer},
                                  {Py_tp_dealloc, __extension__(void *) free_handle},
                                  {0}};
    static PyType_Spec spec = {"seengpu._core.BufferHandle", sizeof(py_handle), 0,
                               Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    PyObject *type = PyType_FromSpecWithBases(&spec, (PyObject *)binding.handle_type);
    int status = PyModule_AddObjectRef(module, "BufferHandle", type);
    Py_XDECREF(type);
    return status == 0;
}

static bool find_signal_functions(void) {
    PyObject *signals = PyImport_ImportModule("_signal");
    binding.get_signal = signals ? PyObject_GetAttrString(signals, "getsignal") : NULL;
    binding.default_int_handler =
        binding.get_signal ? PyObject_GetAttrString(signals, "default_int_handler") : NULL;
    Py_XDECREF(signals);
    return binding.default_int_handler;
}

PyMODINIT_FUNC PyInit__core(void) { // NOLINT(bugprone-reserved-identifier): CPython's name for it
    static PyMethodDef methods[] = {{"close", close_handle, METH_O, NULL},
                                    {"connect", connect_package, METH_VARARGS, NULL},
                                    {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "seengpu._core", .m_size = -1,
                                     .m_methods = methods};
    static PyType_Slot slots[] = {{Py_tp_dealloc, __extension__(void *) free_handle}, {0}};
    static PyType_Spec handle = {"seengpu._core.Handle", sizeof(py_handle), 0,
                                 Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    PyObject *module = find_signal_functions() ? PyModule_Create(&definition) : NULL;
    binding.handle_type = module ? (PyTypeObject *)PyType_FromSpec(&handle) : NULL;
    if (module && (PyModule_AddObjectRef(module, "Handle", (PyObject *)binding.handle_type) < 0 ||
                   !add_buffer_handle(module) || !add_functions(module)))
        Py_CLEAR(module);
    return module;
}

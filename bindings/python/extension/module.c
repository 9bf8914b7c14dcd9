// seengpu._core: the core's tables of functions, and the types that wrap its objects.
#include "binding.h"

py_binding binding;

static PyObject *close_handle(PyObject *module, PyObject *handle) {
    (void)module;
    if (PyObject_TypeCheck(handle, binding.handle_type))
        py_close_handle((py_handle *)handle);
    Py_RETURN_NONE;
}

static PyObject *class_named(PyObject *classes, const char *name) {
    PyObject *class = PyDict_GetItemString(classes, name);
    if (!class || !PyType_Check(class) ||
        !PyType_IsSubtype((PyTypeObject *)class, binding.handle_type))
        return PyErr_Format(PyExc_TypeError, "no class for %s", name);
    return Py_NewRef(class);
}

// connect(classes by the core's names and "ndarray", make_error, notify, adapt, get_scope)
static PyObject *connect_package(PyObject *module, PyObject *arguments) {
    (void)module;
    py_binding given = binding;
    PyObject *classes;
    if (!PyArg_ParseTuple(arguments, "O!OOOO", &PyDict_Type, &classes, &given.make_error,
                          &given.notify, &given.adapt, &given.get_scope))
        return NULL;
    for (int i = 0; i < SG_HOST_CLASS_COUNT; i++)
        if (!(given.classes[i] = class_named(classes, sg_host_classes[i]->name)))
            return NULL;
    if (!(given.ndarray_class = class_named(classes, "ndarray")))
        return NULL;
    Py_INCREF(arguments); // which keeps the functions for good
    binding = given;
    Py_RETURN_NONE;
}

// `self` is the function's address, as an integer.
static PyObject *call_function(PyObject *self, PyObject *const *given, Py_ssize_t count) {
    return py_call_core(PyLong_AsVoidPtr(self), given, count, PY_PLAIN);
}

static bool add_function(PyObject *module, const sg_host_function *function) {
    PyMethodDef *definition = PyMem_Malloc(sizeof *definition); // which is kept for good
    if (!definition)
        return PyErr_NoMemory();
    *definition = (PyMethodDef){function->name, (PyCFunction)(void (*)(void))call_function,
                                METH_FASTCALL, NULL};
    PyObject *address = PyLong_FromVoidPtr((void *)function);
    PyObject *callable = address ? PyCFunction_NewEx(definition, address, NULL) : NULL;
    int status = PyModule_AddObjectRef(module, function->name, callable);
    Py_XDECREF(address);
    Py_XDECREF(callable);
    return status == 0;
}

static bool add_functions(PyObject *module, const sg_host_function *functions) {
    for (; functions->name; functions++)
        if (!add_function(module, functions))
            return false;
    return true;
}

static bool add_rows(PyObject *module) {
    PyObject *rows = PyModule_New("seengpu._core.rows");
    bool added = rows && add_functions(rows, sg_host_rows) &&
                 PyModule_AddObjectRef(module, "rows", rows) == 0;
    Py_XDECREF(rows);
    return added;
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
                                    {"new_dlpack", py_new_dlpack, METH_VARARGS, NULL},
                                    {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "seengpu._core", .m_size = -1,
                                     .m_methods = methods};
    PyObject *module = find_signal_functions() ? PyModule_Create(&definition) : NULL;
    if (module && !(py_add_handle_type(module) && py_add_array_types(module) &&
                    add_functions(module, sg_host_functions) && add_rows(module)))
        Py_CLEAR(module);
    return module;
}

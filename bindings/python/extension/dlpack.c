// DLPack capsules of CUDA memory, in both directions. Those of host memory go by way of NumPy.
#include "binding.h"

#include <stdlib.h>

// The layouts and numbers of DLPack 1.

enum { CUDA_DEVICE = 2, CUDA_MANAGED_DEVICE = 13, IS_READ_ONLY = 1 };
enum { INT_CODE, UINT_CODE, FLOAT_CODE, BFLOAT_CODE = 4, COMPLEX_CODE, BOOL_CODE };

typedef struct {
    char *data;
    int32_t device_type, device_number, ndim;
    uint8_t code, bits;
    uint16_t lanes;
    int64_t *shape, *strides; // The strides count elements, and are NULL if it is packed.
    uint64_t byte_offset;
} tensor;

typedef struct unversioned {
    tensor tensor;
    void *context;
    void (*deleter)(struct unversioned *);
} unversioned;

typedef struct versioned {
    uint32_t major, minor;
    void *context;
    void (*deleter)(struct versioned *);
    uint64_t flags;
    tensor tensor;
} versioned;

static const char UNVERSIONED[] = "dltensor", VERSIONED[] = "dltensor_versioned";

// Reading

static sg_dtype dtype_of(const tensor *t) {
    static const char kinds[] = {[INT_CODE] = 'i',
                                 [UINT_CODE] = 'u',
                                 [FLOAT_CODE] = 'f',
                                 [COMPLEX_CODE] = 'c',
                                 [BOOL_CODE] = 'b'};
    if (t->lanes != 1 || t->bits % 8 || t->code >= sizeof kinds)
        return SG_VOID;
    if (t->bits == 16 && (t->code == FLOAT_CODE || t->code == BFLOAT_CODE))
        return t->code == FLOAT_CODE ? SG_F16 : SG_BF16;
    return sg_dtype_of(kinds[t->code], t->bits / 8U);
}

static bool describe(const tensor *t, sg_cuda_tensor *described) {
    sg_host_buffer *layout = &described->layout;
    if (t->device_type != CUDA_DEVICE && t->device_type != CUDA_MANAGED_DEVICE)
        return py_raise(SG_TYPE_ERROR, "give the array itself, not its DLPack capsule", 0, 0);
    if (t->ndim > SG_MAX_AXES)
        return py_raise(SG_VALUE_ERROR, "an array has at most 8 axes", 0, 0);
    if (!(layout->dtype = dtype_of(t)))
        return py_raise(SG_TYPE_ERROR, "seengpu has no element type like the CUDA tensor's", 0, 0);
    described->gpu = t->device_number;
    layout->data = t->data + t->byte_offset;
    layout->ndim = t->ndim;
    for (int64_t axis = t->ndim, packed = 1; axis-- > 0; packed *= t->shape[axis]) {
        layout->shape[axis] = t->shape[axis];
        layout->strides[axis] = (t->strides ? t->strides[axis] : packed) * (t->bits / 8);
    }
    return true;
}

bool py_is_dlpack(PyObject *object) {
    return PyCapsule_IsValid(object, VERSIONED) || PyCapsule_IsValid(object, UNVERSIONED);
}

bool py_read_dlpack(PyObject *capsule, sg_cuda_tensor *described) {
    described->layout.writable = true;
    if (PyCapsule_IsValid(capsule, UNVERSIONED))
        return describe(PyCapsule_GetPointer(capsule, UNVERSIONED), described);
    const versioned *managed = PyCapsule_GetPointer(capsule, VERSIONED);
    if (managed->major != 1)
        return py_raise(SG_VALUE_ERROR, "the tensor is of a later version of DLPack", 0, 0);
    described->layout.writable = !(managed->flags & IS_READ_ONLY);
    return describe(&managed->tensor, described);
}

// Making

typedef struct {
    union {
        unversioned unversioned;
        versioned versioned;
    };
    PyObject *owner;
    int64_t shape[SG_MAX_AXES], strides[SG_MAX_AXES];
} exported;

// A consumer may call this from any thread, and even after Python has ended.
static void delete_exported(exported *e) {
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF(e->owner);
        PyGILState_Release(state);
    }
    free(e);
}

static void delete_unversioned(unversioned *managed) {
    delete_exported(managed->context);
}

static void delete_versioned(versioned *managed) {
    delete_exported(managed->context);
}

// A consumer renames the capsule, and then deletes the tensor itself.
static void delete_if_unused(PyObject *capsule) {
    if (py_is_dlpack(capsule))
        delete_exported(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

static bool read_axes(PyObject *tuple, int64_t *axes) {
    if (PyTuple_Size(tuple) > SG_MAX_AXES)
        return py_raise(SG_VALUE_ERROR, "an array has at most 8 axes", 0, 0);
    for (Py_ssize_t i = 0; i < PyTuple_Size(tuple); i++)
        axes[i] = PyLong_AsLongLong(PyTuple_GetItem(tuple, i));
    return !PyErr_Occurred();
}

// (owner, gpu, address, code, bits, shape, strides in elements, flags or -1 for no version)
PyObject *py_new_dlpack(PyObject *module, PyObject *arguments) {
    (void)module;
    exported given = {0};
    tensor t = {.device_type = CUDA_DEVICE, .lanes = 1};
    PyObject *address, *shape, *strides;
    int flags;
    if (!PyArg_ParseTuple(arguments, "OiObbO!O!i", &given.owner, &t.device_number, &address,
                          &t.code, &t.bits, &PyTuple_Type, &shape, &PyTuple_Type, &strides, &flags))
        return NULL;
    t.data = PyLong_AsVoidPtr(address);
    if (!read_axes(shape, given.shape) || !read_axes(strides, given.strides))
        return NULL;
    exported *e = malloc(sizeof *e);
    if (!e)
        return PyErr_NoMemory();
    *e = given;
    Py_INCREF(e->owner);
    t.ndim = (int32_t)PyTuple_Size(shape);
    t.shape = e->shape;
    t.strides = e->strides;
    if (flags < 0)
        e->unversioned = (unversioned){t, e, delete_unversioned};
    else
        e->versioned = (versioned){1, 0, e, delete_versioned, (uint64_t)flags, t};
    PyObject *capsule = PyCapsule_New(e, flags < 0 ? UNVERSIONED : VERSIONED, delete_if_unused);
    if (!capsule)
        delete_exported(e);
    return capsule;
}

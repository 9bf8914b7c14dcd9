"""DLPack by way of NumPy, with the two things that it cannot say: bfloat16, and that we copied."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

_UNSIGNED, _BFLOAT = 1, 4  # of DLDataTypeCode
_IS_COPIED = 1 << 1


class _Tensor(ctypes.Structure):
    """The start of DLTensor."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
    )


class _Versioned(ctypes.Structure):
    """The start of DLManagedTensorVersioned."""

    _fields_ = (
        ("version", ctypes.c_uint32 * 2),
        ("manager", ctypes.c_void_p * 2),
        ("flags", ctypes.c_uint64),
        ("tensor", _Tensor),
    )


_name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_address_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def has_version(capsule: object) -> bool:
    return bool(_name_of(capsule) == b"dltensor_versioned")


def _contents(capsule: object) -> tuple[_Tensor, _Versioned | None]:
    if not has_version(capsule):
        return _Tensor.from_address(_address_of(capsule, b"dltensor")), None
    versioned = _Versioned.from_address(_address_of(capsule, b"dltensor_versioned"))
    return versioned.tensor, versioned


def export(host: NDArray[Any], *, is_copy: bool, is_bfloat16: bool, **options: Any) -> object:
    """For bfloat16, `host` has the bits as uint16."""
    capsule = host.__dlpack__(**options)
    tensor, versioned = _contents(capsule)
    if is_bfloat16:
        tensor.code = _BFLOAT
    if is_copy and versioned:
        versioned.flags |= _IS_COPIED
    return capsule


class _AsUnsigned:
    """Another library's array, with any bfloat16 passed off as uint16."""

    def __init__(self, array: Any) -> None:
        self._array = array
        self.__dlpack_device__ = array.__dlpack_device__
        self.was_bfloat16 = False

    def __dlpack__(self, **options: Any) -> object:
        capsule = self._array.__dlpack__(**options)
        tensor, _ = _contents(capsule)
        if tensor.code == _BFLOAT:
            tensor.code, self.was_bfloat16 = _UNSIGNED, True
        return capsule


def on_host(array: Any) -> tuple[NDArray[Any], bool]:
    """The values, and whether they are the bits of bfloat16."""
    source: Any = _AsUnsigned(array)
    is_on_host = array.__dlpack_device__()[0] == 1
    return np.from_dlpack(source, device=None if is_on_host else "cpu"), source.was_bfloat16

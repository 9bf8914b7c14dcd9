"""Sparse matrices, whose products have the same bits everywhere."""

from __future__ import annotations

import operator as _operator
from typing import Any as _Any

import numpy as _numpy

from . import numpy as _np
from ._core import rows as _rows
from ._errors import BadTypeError as _BadTypeError
from ._hints import ArrayLike as _ArrayLike
from ._hints import DType as _DType

__all__ = ["csr_array"]


def _parts_of(matrix: _Any, shape: _Any) -> tuple[_Any, _Any, _Any, _Any]:
    if hasattr(matrix, "tocsr"):
        matrix = matrix.tocsr()
        return matrix.data, matrix.indices, matrix.indptr, matrix.shape if shape is None else shape
    if not isinstance(matrix, tuple) or len(matrix) != 3 or shape is None:
        raise _BadTypeError(
            "csr_array takes a sparse matrix, or (data, indices, indptr) and shape="
        )
    return (*matrix, shape)


class csr_array:
    """A matrix in compressed rows: a copy of SciPy's, or of `(data, indices, indptr)`."""

    __slots__ = ("_data", "_shape", "_structure", "_transposed")
    __array_ufunc__ = None  # so that `x @ matrix` comes here
    ndim = 2

    def __init__(
        self, matrix: _Any, /, shape: tuple[int, int] | None = None, dtype: _DType | None = None
    ) -> None:
        data, indices, indptr, lengths = _parts_of(matrix, shape)
        self._data = _np.array(data, dtype)
        self._structure: list[_np.ndarray] = _rows.internal_csr_structure(
            self._data, indices, indptr, lengths
        )
        self._shape = _operator.index(lengths[0]), _operator.index(lengths[1])
        self._transposed: list[_np.ndarray] | None = None

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._shape

    @property
    def dtype(self) -> _numpy.dtype[_Any]:
        """The type of the entries."""
        return self._data.dtype

    @property
    def nnz(self) -> int:
        """The number of entries that are stored."""
        return self._data.size

    @property
    def data(self) -> _np.ndarray:
        """The entries, row by row. They may be written."""
        return self._data[...]

    @property
    def indices(self) -> _np.ndarray:
        """A copy of each entry's column."""
        columns: _np.ndarray = _rows.internal_csr_positions(self._structure[0])
        return columns

    @property
    def indptr(self) -> _np.ndarray:
        """A copy of where each row's entries start, and where the last row's end."""
        starts: _np.ndarray = _rows.internal_csr_positions(self._structure[1])
        return starts

    @property
    def T(self) -> csr_array:
        """The transpose, with a copy of the entries as they are now."""
        if self._transposed is None:
            self._transposed = _rows.internal_csr_transposed(self._structure, self._shape[1])
        transpose = object.__new__(csr_array)
        order, *transpose._structure = self._transposed
        transpose._data = _rows.internal_csr_reordered(self._data, order)
        transpose._shape, transpose._transposed = (self._shape[1], self._shape[0]), None
        return transpose

    def tocsr(self) -> csr_array:
        """Itself."""
        return self

    def toarray(self) -> _np.ndarray:
        """All of its elements. Entries in one place are added."""
        dense: _np.ndarray = _rows.internal_csr_to_dense(
            self._structure, self._shape[1], self._data
        )
        return dense

    def dot(self, x: _ArrayLike) -> _np.ndarray:
        """The product with a vector or a dense matrix, which `@` gives too."""
        product: _np.ndarray = _rows.internal_csr_product(
            self._structure, self._shape[1], self._data, x
        )
        return product

    __matmul__ = dot

    def __rmatmul__(self, x: _ArrayLike) -> _np.ndarray:
        return self.T.dot(_np.transpose(x)).T

    def __reduce__(self) -> tuple[_Any, ...]:
        return csr_array, ((self._data, self.indices, self.indptr), self._shape)

    def __repr__(self) -> str:
        return f"<csr_array of shape {self._shape}, with {self.nnz} entries of {self.dtype}>"

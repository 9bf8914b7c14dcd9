---@meta seengpu.sparse

-- luacheck: no unused args

---A matrix in compressed rows. Its positions count from 1.
---@class seengpu.csr_array
---@field shape integer[]
---@field dtype string
---@field nnz integer The number of entries that are stored.
---@field data seengpu.ndarray The entries, row by row. They may be written.
---@field indices seengpu.ndarray A copy of each entry's column.
---@field indptr seengpu.ndarray A copy of where each row's entries start, and one past the last.
---@field T seengpu.csr_array The transpose, with a copy of the entries as they are now.
local csr_array = {}

---The product with a vector or a dense matrix.
---@param x seengpu.Data
---@return seengpu.ndarray
function csr_array:dot(x) end

---All of its elements. Entries in one place are added.
---@return seengpu.ndarray
function csr_array:toarray() end

local sparse = {}

---A matrix of a copy of `{data, indices, indptr}`.
---@param parts seengpu.Data[]
---@param shape integer[]|{shape: integer[], dtype?: seengpu.DType}
---@param dtype? seengpu.DType
---@return seengpu.csr_array
function sparse.csr_array(parts, shape, dtype) end

return sparse

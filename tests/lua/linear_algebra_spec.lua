-- np.fft, np.linalg and sparse matrices from Lua. The expected values are worked by hand.

local np = require "seengpu.numpy"
local sparse = require "seengpu.sparse"
local support = require "support"
local same, raises = support.same, support.raises

local function near(expected, result)
    same(np.array(expected).shape, result.shape)
    assert.is_true(np.abs(result - np.array(expected)):max():item() < 1e-12)
end

describe("np.fft", function()
    it("transforms along an axis that counts from 1", function()
        local columns = np.array {{1.0, 1.0}, {2.0, 0.0}, {3.0, -1.0}, {4.0, 0.0}}
        local spectrum = np.fft.rfft(columns, {axis = 1})
        near({{10, 0}, {-2, 2}, {-2, 0}}, np.real(spectrum))
        near({{0, 0}, {2, 0}, {0, 0}}, np.imag(spectrum))
        near(columns:totable(), np.fft.irfft(spectrum, {axis = 1}))
    end)

    it("finds a wave's frequency at a prime length", function()
        local wave = np.cos(np.arange(101) * (2 * math.pi * 7 / 101))
        near(np.arange(51):eq(7):astype("float64") * 50.5, np.abs(np.fft.rfft(wave)))
    end)
end)

describe("np.linalg", function()
    local a = np.array {{4.0, 2.0}, {2.0, 10.0}}

    it("solves and factors", function()
        near({1, 2}, np.linalg.solve(a, {8.0, 22.0}))
        near({{2, 0}, {1, 3}}, np.linalg.cholesky(a))
        assert.near(36, np.linalg.det(a):item(), 1e-12)
        near({1, 2}, (np.linalg.lstsq({{1.0, 0.0}, {1.0, 1.0}, {1.0, 2.0}}, {1.0, 3.0, 5.0})))
    end)

    it("gives a tuple as several results", function()
        local values, vectors = np.linalg.eigh(a)
        near({7 - math.sqrt(13), 7 + math.sqrt(13)}, values)
        near(a, np.matmul(vectors * values, vectors.T))
        local u, s, vh = np.linalg.svd(a)
        near(a, np.matmul(u * s, vh))
        near(a, np.matmul(np.linalg.qr(a)))
    end)

    it("refuses a singular matrix", function()
        raises("linalg", "ingular", np.linalg.inv, {{1.0, 2.0}, {2.0, 4.0}})
    end)
end)

describe("csr_array", function()
    local data, indices, starts = {5.0, 2.0, 3.0}, {3, 1, 2}, {1, 2, 4}

    it("counts its positions from 1", function()
        local matrix = sparse.csr_array({data, indices, starts}, {2, 3})
        same({{0.0, 0.0, 5.0}, {2.0, 3.0, 0.0}}, matrix:toarray():totable())
        same({500.0, 32.0}, matrix:dot({1.0, 10.0, 100.0}):totable())
        same({20.0, 30.0, 5.0}, matrix.T:dot({1.0, 10.0}):totable())
        same({indices, starts}, {matrix.indices:totable(), matrix.indptr:totable()})
        same({{2, 3}, 3}, {matrix.shape, matrix.nnz})
    end)

    it("names a damaged index", function()
        raises("value", "indices[2]", sparse.csr_array, {data, {3, 0, 2}, starts}, {2, 3})
    end)
end)

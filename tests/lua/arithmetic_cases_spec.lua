-- Small inputs that array and GPU libraries are known to get wrong.

local sg = require "seengpu"
local support = require "support"
local same, list = support.same, support.list

local MIN, MAX, NAN = -(1 << 31), (1 << 31) - 1, 0 / 0
local TYPE_NAMES = {int32 = "Int32", float32 = "Float32", float64 = "Float64"}

local function int32(values)
    return sg.upload(values, "int32")
end

-- Evaluates `expression` of a[i] and b[i] for each i.
local function in_kernel(expression, a, b, dtype)
    a = a or int32 {0}
    b = b or a
    local out = sg.zeros(#a, dtype or "int32")
    local source = ([=[
        @compute fun f(out: Buffer<%s>, a: Buffer<%s>, b: Buffer<%s>) {
            let i = global_invocation_id.x
            out[i] = %s
        }]=]):format(TYPE_NAMES[out.dtype], TYPE_NAMES[a.dtype], TYPE_NAMES[b.dtype], expression)
    sg.compile(source).f(out, a, b)
    return out
end

describe("arithmetic:", function()
    it("a remainder truncates in source and floors on arrays", function()
        same({-1}, in_kernel "-1 % 768")
        same({-1}, in_kernel("a[i] % b[i]", int32 {-1}, int32 {768}))
        same({767}, int32 {-1} % 768)
    end)

    it("division never traps", function()
        local a, b = int32 {MIN, 7, 5}, int32 {-1, -1, 0}
        same({0, 0, 0}, a % b)
        same({0, 0, 0}, in_kernel("a[i] % b[i]", a, b))
        same({MIN, -7, 0}, a // b)
        same({MIN, -7, 0}, in_kernel("a[i] / b[i]", a, b))
        same({0}, int32 {5} // 0)
    end)

    it("roots are exact", function()
        local k = list(4096, function(i) return i end)
        same(k, in_kernel("Int(sqrt(Float32(a[i] * a[i])))", int32(k)))
        same(list(4096, function(i) return support.float32(math.sqrt(i)) end),
             sg.upload(k, "float32") ^ 0.5)
        same(list(4096, math.sqrt), sg.upload(k) ^ 0.5)
    end)

    it("sums do not drift", function()
        same(1e8, sg.full(1000000, 100, "float32"):eval():sum())
        same(16777218.0, sg.ones((1 << 24) + 2, "float32"):sum())
    end)

    it("NaN wins a reduction, wherever it is", function()
        same(NAN, sg.upload {3, NAN, 1, 5}:max())
        local positions = sg.arange(40000)
        for _, place in ipairs {0, 255, 256, 4095, 4096, 16383, 16384, 39999} do
            local x = sg.where(positions:eq(place), NAN, sg.ones(40000, "float32")):eval()
            same({NAN, NAN, NAN}, {x:max(), x:min(), x:sum()})
        end
    end)

    it("casts saturate", function()
        local x = sg.upload({3e9, -3e9, NAN}, "float32")
        same({MAX, MIN, 0}, x:astype "int32")
        same({MAX, MIN, 0}, in_kernel("a[i] as Int32", x))
    end)

    it("the tail of a vector loop shifts like its body", function()
        local ones, widths = int32 {1, 1, 1, 1, 1, 1, 1}, sg.full(7, 32, "int32"):eval()
        local zeros = {0, 0, 0, 0, 0, 0, 0}
        same(zeros, ones << 32)
        same(zeros, ones << widths)
        same(zeros, in_kernel("a[i] << b[i]", ones, widths))
    end)

    it("constants keep all their digits", function()
        local one = sg.upload({1}, "float32")
        same(string.pack("I4", 0x3eaaaaab), (one * (1 / 3)):tobytes())
        same({math.huge}, one + math.huge)
        same({0.3}, in_kernel("0.3", nil, nil, "float64"))
    end)

    it("a grid may have more workgroups than a device allows", function()
        local out = sg.zeros(4194305, "int32")
        sg.compile([=[
            @compute(workgroup_size = 64) fun f(out: Buffer<Int>) {
                out[global_invocation_id.x] += global_invocation_id.x + 1
            }]=]).f(out)
        same(#out, out:eq(sg.arange(1, #out + 1)):sum())
    end)

    it("an empty array is nothing to do", function()
        local empty = int32 {}
        same({}, empty:map(sg.Add(1)))
        same({}, empty:filter(sg.GreaterThan(0)))
        same({}, in_kernel("a[i]", empty))
        same(0, empty:sum())
        support.raises("value", "empty", empty.max, empty)
    end)

    it("an expression does not see a later write", function()
        local x = int32 {1, 2}
        local y = x + 1
        sg.compile("@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] = 0 }").f(x)
        same({{0, 0}, {2, 3}}, {x:totable(), y:totable()})
    end)
end)

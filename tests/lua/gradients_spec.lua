-- Gradients from Lua. The expected slopes are worked by hand.

local np = require "seengpu.numpy"
local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

local X = {1.0, 2.0, 3.0}

local function squares(x)
    return (x * x):sum()
end

describe("sg.grad", function()
    it("gives the function a copy", function()
        local x = sg.upload(X)
        same({2.0, 4.0, 6.0}, np.asarray(sg.grad(function(copy)
            copy:assign(copy * copy)
            return copy:sum()
        end)(x)):totable())
        same(X, x)
    end)

    it("follows tables, argnums that count from 1, and further results", function()
        local value, gradients, rest = sg.value_and_grad(function(scale, _, parts)
            return scale * (parts.a * parts.b[1]):sum(), "rest"
        end, {1, 3})(2.0, "unused", {a = np.array(X), b = {np.ones(3)}})
        same({12.0, 6.0, "rest"}, {value:item(), gradients[1]:item(), rest})
        same({{2.0, 2.0, 2.0}, {2.0, 4.0, 6.0}},
             {gradients[2].a:totable(), gradients[2].b[1]:totable()})
    end)

    it("passes a chain", function()
        same({2.0, 4.0, 6.0}, sg.grad(function(x)
            return x:mapGPU(sg.Square):reduceGPU(sg.Sum)
        end)(sg.upload(X)):totable())
    end)

    it("nests", function()
        assert.near(-math.sin(0.5), sg.grad(sg.grad(np.sin))(0.5):item(), 1e-15)
    end)

    it("passes kernels in both syntaxes, and lowered functions", function()
        local Floats = sg.Buffer[sg.Float]
        local square = sg.compute({Floats}, function(x)
            local i = sg.lang.global_invocation_id.x
            x[i] = x[i] * x[i]
        end)
        local reverse = sg.compile([[@compute fun k(x: Buffer<Float>, y: Buffer<Float>) {
            y[global_invocation_id.x] = x[2 - global_invocation_id.x] * global_invocation_id.x
        }]]).k
        local found = sg.grad(function(x)
            local y = np.zeros(3)
            square(x)
            reverse(x, y)
            return y:map(function(v)
                return v > 3 and v * v or v
            end):sum()
        end)(np.array(X))
        same({4.0, 32.0, 0.0}, found:totable())
    end)

    it("refuses a value that leaves, and then works again", function()
        raises("gradient", "custom_vjp", sg.grad(function(x)
            return x:sum() * x[1]
        end), np.array(X))
        same({1.0, 1.0, 1.0}, sg.grad(function(x)
            return x:sum() * sg.stop_gradient(x)[1]
        end)(np.array(X)):totable())
    end)

    it("names bad arguments", function()
        raises("type", "takes a function", sg.grad, 3)
        raises("value", "argnums has 2", sg.grad(squares, 2), np.array(X))
        raises("type", "int64", sg.grad(squares), np.arange(3))
    end)
end)

describe("sg.vjp", function()
    it("gives a cotangent for each argument", function()
        local product, pullback = sg.vjp(np.multiply, np.array(X), 2.0)
        local by_array, by_number = pullback(np.array {1.0, 0.0, 2.0})
        same({{2.0, 4.0, 6.0}, {2.0, 0.0, 4.0}, 7.0},
             {product:totable(), by_array:totable(), by_number:item()})
    end)
end)

describe("sg.checkpoint", function()
    it("runs its block again", function()
        local calls = 0
        local block = sg.checkpoint(function(x, y)
            calls = calls + 1
            return x * y, y
        end)
        local found = sg.grad(function(x)
            return (block(block(x, x))):sum()
        end)(np.array(X))
        same({{3.0, 12.0, 27.0}, 4}, {found:totable(), calls})
    end)

    it("refuses a write to an outside array", function()
        local outside = np.zeros(3)
        raises("gradient", "checkpoint", sg.grad(sg.checkpoint(function(x)
            outside:assign(x)
            return x:sum()
        end)), np.array(X))
    end)
end)

describe("sg.custom_vjp", function()
    it("gives a derivative to plain Lua", function()
        local sine = sg.custom_vjp(function(x)
            return math.sin(x:item())
        end, function(args, _, cotangent)
            return cotangent * math.cos(args[1]:item())
        end)
        assert.near(2 * math.cos(1), sg.grad(function(x)
            return sine(2 * x)
        end)(0.5):item(), 1e-15)
    end)
end)

describe("a loop of descent with momentum", function()
    it("settles on a few kernels, though Lua frees its temporaries late", function()
        local rows = np.random.default_rng(1):random {64, 40}
        local bias, speed = np.zeros(40), 0
        local function run()
            for _ = 1, 15 do
                speed = 0.9 * speed + sg.grad(function(b)
                    return squares(np.tanh(rows + b))
                end)(bias)
                bias = (bias - 0.01 * speed):eval()
            end
        end
        run()
        assert.is_true(support.counting(run).programs <= 2)
    end)
end)

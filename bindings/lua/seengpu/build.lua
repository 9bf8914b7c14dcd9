-- Kernels, helpers and structs that are written in Lua. Each is printed as source for the core.

local raise = require("seengpu.errors").raise
local spelling = require "seengpu.spelling"
local trace = require "seengpu.trace"
local types = require "seengpu.types"
local values = require "seengpu.values"

local build = {}

local function expect_name(name, what)
    if not spelling.is_name(name) then
        raise("value", "%s must be a name of letters, digits and _, not '%s'", what, name)
    end
    return name
end

-- The names that `body` gives its parameters, where Lua still knows them.
local function parameter_names(parameter_types, body, what)
    if not values.is_list(parameter_types) or type(body) ~= "function" then
        raise("type", "%s takes a list of the parameters' types, and then a function", what)
    end
    local count, names = 0, {}
    for key in pairs(parameter_types) do
        count = math.max(count, math.tointeger(key) or raise(
            "type", "%s: the types are a plain list, without '%s'; options come last", what, key
        ))
    end
    local info = debug and debug.getinfo(body, "u")
    if info and not info.isvararg and info.nparams ~= count then
        raise("type", "%s: the function has %d parameters, but %d types are given",
            what, info.nparams, count)
    end
    for i = 1, count do
        names[i] = debug and debug.getlocal(body, i) or "parameter" .. i
    end
    return names
end

-- Adds a function to the module. `head` is all that comes before its parameters.
local function declare_function(head, parameter_types, names, result_type, body)
    local mark, parameters = trace.mark(), {}
    local result = result_type and " -> " .. trace.spell(types.expect(result_type)) or ""
    for i in ipairs(names) do
        parameters[i] = trace.spell((types.unshared(parameter_types[i])))
    end
    local lines = trace.function_body(function()
        trace.block(body, function()
            local arguments = {}
            for i, wish in ipairs(names) do
                local name = trace.local_name(wish)
                parameters[i] = name .. ": " .. parameters[i]
                arguments[i] = values.wrap(trace.named(name))
            end
            return arguments
        end, function(returned)
            if result_type and returned ~= nil then
                trace.statement("return " .. values.text_of(returned))
            elseif returned ~= nil and not values.is_effect(returned) then
                trace.refuse("this returns a value, but only a helper with a result type can")
            end
        end)
    end)
    local signature = "(" .. table.concat(parameters, ", ") .. ")" .. result
    trace.declare(mark .. head .. signature .. " {\n" .. lines .. "\n}")
end

local function option_text(name, value)
    if values.is_list(value) then
        return "(" .. values.list(value, function(item)
            return option_text(name, item)
        end) .. ")"
    end
    local plain = type(value) == "string" and value or math.tointeger(value)
    local expected = name == "math" and '"exact" or "fast"' or "made of integers"
    return spelling.literal(plain or raise("type", "%s must be %s, not %s", name, expected, value))
end

-- `declare` adds the kernel's function to the module, as declare_function does.
local function compile_kernel(declare, parameter_types, body, name, workgroup_size, subgroup_size,
                              math)
    local names = parameter_names(parameter_types, body, "kernel")
    name = expect_name(name or "kernel", "a kernel's name")
    local options = {}
    for _, option in ipairs {
        {"workgroup_size", workgroup_size},
        {"subgroup_size", subgroup_size},
        {"math", math},
    } do
        if option[2] ~= nil then
            options[#options + 1] = option[1] .. " = " .. option_text(option[1], option[2])
        end
    end
    local list = #options > 0 and "(" .. table.concat(options, ", ") .. ")" or ""
    return trace.compile(function()
        local head = "@compute" .. list .. "\nfun " .. trace.function_name(name)
        declare(head, parameter_types, names, nil, body)
    end)[name]
end

function build.kernel(...)
    return compile_kernel(declare_function, ...)
end

function build.compute(...)
    return compile_kernel(require "seengpu.compute", ...)
end

-- Its body is recorded once for each kernel that calls it.
function build.helper(parameter_types, body, returns)
    local names, key = parameter_names(parameter_types, body, "helper"), {}
    return function(...)
        local helpers = trace.helpers()
        if not helpers[key] then
            helpers[key] = trace.function_name("helper")
            declare_function("fun " .. helpers[key], parameter_types, names, returns, body)
        end
        return values.effect(helpers[key] .. "(" .. values.list(table.pack(...)) .. ")")
    end
end

function build.struct(name, fields)
    expect_name(name, "a struct's name")
    local function refuse_fields()
        raise("type", 'a struct\'s fields are a list of pairs, as in {{"mass", sg.Float}}')
    end
    if type(fields) ~= "table" or fields[1] == nil or not values.is_sequence(fields) then
        refuse_fields()
    end
    local compiled, declarations = trace.compile(function()
        local texts = values.list(fields, function(field)
            if not values.is_list(field) or #field > 2 or not values.is_sequence(field) then
                refuse_fields()
            end
            local label = spelling.quoted(expect_name(field[1], "a field's name"))
            return label .. ": " .. trace.spell(types.expect(field[2]))
        end)
        trace.declare(trace.mark() .. "struct " .. spelling.quoted(name) .. " { " .. texts .. " }")
    end)
    return compiled[name] or types.group(spelling.quoted(name), declarations)
end

return build

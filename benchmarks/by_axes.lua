-- The Lua kernels of by_axes.py. It prints the source of the one that is named.

local sg = require "seengpu"
local lang, Floats = sg.lang, sg.Buffer[sg.Float]
local TILE, BLOCK = 16, 256
local Tile = sg.Shared[sg.Float[TILE][TILE]]

local bodies, sizes = {}, {stencil = {32, 8}, product = {TILE, TILE}, reduction = BLOCK}

function bodies.stencil(a, out)
    local x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    if x > 0 and y > 0 and x < a.shape[1] - 1 and y < a.shape[0] - 1 then
        out[{y, x}] = (a[{y, x - 1}] + a[{y, x + 1}] + a[{y - 1, x}] + a[{y + 1, x}]) * 0.25
    end
end

function bodies.product(a, out)
    local left, right = Tile(), Tile()
    local x, y = lang.local_invocation_id.x, lang.local_invocation_id.y
    local column, row = lang.global_invocation_id.x, lang.global_invocation_id.y
    local total = 0
    for start = 0, a.shape[1] - 1, TILE do
        left[y][x], right[y][x] = a[{row, start + x}], a[{start + y, column}]
        lang.barrier()
        for k = 0, TILE - 1 do
            total = total + left[y][k] * right[k][x]
        end
        lang.barrier()
    end
    out[{row, column}] = total
end

function bodies.reduction(a, out)
    local partial = sg.Shared[sg.Float[BLOCK]]()
    local lane, y = lang.local_invocation_id.x, lang.global_invocation_id.y
    partial[lane] = a[{y, lang.global_invocation_id.x}]
    lang.barrier()
    local half = BLOCK // 2
    while half > 0 do
        if lane < half then
            partial[lane] = partial[lane] + partial[lane + half]
        end
        lang.barrier()
        half = half // 2
    end
    if lane == 0 then
        out[{y, lang.workgroup_id.x}] = partial[0]
    end
end

print(sg.compute({Floats, Floats}, bodies[arg[1]], {workgroup_size = sizes[arg[1]]}).source)

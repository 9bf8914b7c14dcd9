---@meta _

---A type of the kernel language. `T[n]` is an array of n, and `T(...)` converts or constructs.
---@class seengpu.Type
---@field [integer] seengpu.Type
---@overload fun(...: any): seengpu.Value

---Makes a type from another, as in `sg.Buffer[sg.Float]`.
---@alias seengpu.Container table<seengpu.Type, seengpu.Type>

---A value that a kernel will compute.
---@class seengpu.Value
---@field [any] any
---@operator add(any): seengpu.Value
---@operator sub(any): seengpu.Value
---@operator mul(any): seengpu.Value
---@operator div(any): seengpu.Value
---@operator idiv(any): seengpu.Value
---@operator mod(any): seengpu.Value
---@operator pow(any): seengpu.Value
---@operator band(any): seengpu.Value
---@operator bor(any): seengpu.Value
---@operator bxor(any): seengpu.Value
---@operator shl(any): seengpu.Value
---@operator shr(any): seengpu.Value
---@operator unm: seengpu.Value
---@operator bnot: seengpu.Value
---@operator len: seengpu.Value
local Value = {}

---Whether it is less than `y`.
---@return seengpu.Value
function Value:lt(y) end

---Whether it is at most `y`.
---@return seengpu.Value
function Value:le(y) end

---Whether it is greater than `y`.
---@return seengpu.Value
function Value:gt(y) end

---Whether it is at least `y`.
---@return seengpu.Value
function Value:ge(y) end

---Whether it is equal to `y`.
---@return seengpu.Value
function Value:eq(y) end

---Whether it is not equal to `y`.
---@return seengpu.Value
function Value:ne(y) end

---Assigns to a variable.
function Value:set(value) end

---@class seengpu.lang
---@field global_invocation_id seengpu.Value The invocation's place in the launch.
---@field local_invocation_id seengpu.Value The invocation's place in its workgroup.
---`local_invocation_id` as one number, with x counting fastest.
---@field local_invocation_index seengpu.Value
---@field workgroup_id seengpu.Value The workgroup's place in the launch.
---@field workgroup_size seengpu.Value The invocations of a workgroup along each axis.
---@field num_workgroups seengpu.Value The workgroups of the launch along each axis.
---@field workgroup_count seengpu.Value The same as `num_workgroups`.
---@field subgroup_id seengpu.Value The subgroup's place in its workgroup.
---@field num_subgroups seengpu.Value The number of subgroups in a workgroup.
---@field subgroup_invocation_id seengpu.Value The invocation's lane in its subgroup.
---@field subgroup_size seengpu.Value The number of lanes in a subgroup.
local lang = {}

-- Statements

---Declares a variable: `var(value)`, `var(T)` or `var(T, value)`.
---@param value? any
---@return seengpu.Value
function lang.var(type_or_value, value) end

---A variable's present value, or a Lua number or list as a value.
---@return seengpu.Value
function lang.let(value) end

---Branches. If both functions return a value, it gives the chosen one.
---@param if_false? any
---@return seengpu.Value
function lang.if_(condition, if_true, if_false) end

---The opposite.
---@return seengpu.Value
function lang.not_(condition) end

---Whether all hold. An operand that is a function runs only if it is needed.
---@return seengpu.Value
function lang.and_(first, ...) end

---Whether some holds. An operand that is a function runs only if it is needed.
---@return seengpu.Value
function lang.or_(first, ...) end

---Loops up to, but not including, `stop`. `step` may be left out; `body` takes the counter.
---@param body? any
function lang.for_range(start, stop, step, body) end

---Loops over a buffer, an array or a vector.
function lang.for_each(values, body) end

---Loops while the function `condition` gives a true value.
function lang.while_(condition, body) end

---Loops until `break_` or `return_`.
function lang.loop(body) end

---Leaves the loop.
function lang.break_() end

---Starts the loop's next round.
function lang.continue_() end

---Leaves the kernel or the helper.
---@param value? any
function lang.return_(value) end

---A typed function for kernels to call.
---@param types seengpu.Type[]
---@param body function
---@param returns? seengpu.Type|{returns: seengpu.Type}
---@return fun(...: any): seengpu.Value
function lang.helper(types, body, returns) end

-- Maths

---The magnitude.
---@return seengpu.Value
function lang.abs(x) end

----1, 0 or 1.
---@return seengpu.Value
function lang.sign(x) end

---The lesser; NaN wins.
---@return seengpu.Value
function lang.min(a, b) end

---The greater; NaN wins.
---@return seengpu.Value
function lang.max(a, b) end

---x, kept between the bounds.
---@return seengpu.Value
function lang.clamp(x, low, high) end

---The remainder with b's sign.
---@return seengpu.Value
function lang.mod(a, b) end

---Rounds down.
---@return seengpu.Value
function lang.floor(x) end

---Rounds up.
---@return seengpu.Value
function lang.ceil(x) end

---Rounds toward zero.
---@return seengpu.Value
function lang.trunc(x) end

---x - floor(x).
---@return seengpu.Value
function lang.fract(x) end

---Rounds to the nearest integer, ties to even.
---@return seengpu.Value
function lang.round(x) end

---The same as `round`.
---@return seengpu.Value
function lang.round_even(x) end

---a * (1 - t) + b * t.
---@return seengpu.Value
function lang.mix(a, b, t) end

---0 below the edge, and else 1.
---@return seengpu.Value
function lang.step(edge, x) end

---Rises smoothly from 0 at low to 1 at high.
---@return seengpu.Value
function lang.smoothstep(low, high, x) end

---Chooses, for each component.
---@return seengpu.Value
function lang.select(if_false, if_true, condition) end

---The correctly rounded square root.
---@return seengpu.Value
function lang.sqrt(x) end

---1 / sqrt(x).
---@return seengpu.Value
function lang.inverse_sqrt(x) end

---The same as `mix`.
---@return seengpu.Value
function lang.lerp(a, b, t) end

---x, clamped to 0 and 1.
---@return seengpu.Value
function lang.saturate(x) end

---The same as `inverse_sqrt`.
---@return seengpu.Value
function lang.rsqrt(x) end

---The remainder, with the dividend's sign.
---@return seengpu.Value
function lang.fmod(a, b) end

---sqrt(x * x + y * y), with no overflow on the way.
---@return seengpu.Value
function lang.hypot(x, y) end

---x with the model's sign.
---@return seengpu.Value
function lang.copysign(x, model) end

---Whether it is neither infinite nor NaN.
---@return seengpu.Value
function lang.is_finite(x) end

---A bit field. A signed type's brings its sign down.
---@return seengpu.Value
function lang.extract_bits(x, offset, count) end

---x with a bit field replaced.
---@return seengpu.Value
function lang.insert_bits(x, bits, offset, count) end

---A UInt of four numbers from 0 to 1, the first in the lowest bits.
---@return seengpu.Value
function lang.pack_unorm4x8(v) end

---The four numbers from 0 to 1 that a UInt holds.
---@return seengpu.Value
function lang.unpack_unorm4x8(bits) end

---A UInt of four numbers from -1 to 1, the first in the lowest bits.
---@return seengpu.Value
function lang.pack_snorm4x8(v) end

---The four numbers from -1 to 1 that a UInt holds.
---@return seengpu.Value
function lang.unpack_snorm4x8(bits) end

---A UInt of two numbers from 0 to 1, the first in the lowest bits.
---@return seengpu.Value
function lang.pack_unorm2x16(v) end

---The two numbers from 0 to 1 that a UInt holds.
---@return seengpu.Value
function lang.unpack_unorm2x16(bits) end

---A UInt of two numbers from -1 to 1, the first in the lowest bits.
---@return seengpu.Value
function lang.pack_snorm2x16(v) end

---The two numbers from -1 to 1 that a UInt holds.
---@return seengpu.Value
function lang.unpack_snorm2x16(bits) end

---A UInt of two float16 numbers, the first in the lowest bits.
---@return seengpu.Value
function lang.pack_half2x16(v) end

---The two float16 numbers that a UInt holds.
---@return seengpu.Value
function lang.unpack_half2x16(bits) end

---x to the power y.
---@return seengpu.Value
function lang.pow(x, y) end

---e to the power x.
---@return seengpu.Value
function lang.exp(x) end

---2 to the power x.
---@return seengpu.Value
function lang.exp2(x) end

---exp(x) - 1, accurate near 0.
---@return seengpu.Value
function lang.expm1(x) end

---The natural logarithm.
---@return seengpu.Value
function lang.log(x) end

---The logarithm to base 2.
---@return seengpu.Value
function lang.log2(x) end

---The logarithm to base 10.
---@return seengpu.Value
function lang.log10(x) end

---log(1 + x), accurate near 0.
---@return seengpu.Value
function lang.log1p(x) end

---a * b + c, rounded once.
---@return seengpu.Value
function lang.fma(a, b, c) end

---x times 2 to the power n.
---@return seengpu.Value
function lang.ldexp(x, n) end

---Vec2(fraction, exponent).
---@return seengpu.Value
function lang.frexp(x) end

---Vec2(fraction, whole part).
---@return seengpu.Value
function lang.modf(x) end

---The sine, of radians.
---@return seengpu.Value
function lang.sin(x) end

---The cosine, of radians.
---@return seengpu.Value
function lang.cos(x) end

---The tangent, of radians.
---@return seengpu.Value
function lang.tan(x) end

---The inverse sine.
---@return seengpu.Value
function lang.asin(x) end

---The inverse cosine.
---@return seengpu.Value
function lang.acos(x) end

---The inverse tangent; with x, the same as `atan2`.
---@param x? any
---@return seengpu.Value
function lang.atan(y, x) end

---The angle of the point (x, y).
---@return seengpu.Value
function lang.atan2(y, x) end

---Degrees as radians.
---@return seengpu.Value
function lang.radians(x) end

---Radians as degrees.
---@return seengpu.Value
function lang.degrees(x) end

---The hyperbolic sine.
---@return seengpu.Value
function lang.sinh(x) end

---The hyperbolic cosine.
---@return seengpu.Value
function lang.cosh(x) end

---The hyperbolic tangent.
---@return seengpu.Value
function lang.tanh(x) end

---The inverse hyperbolic sine.
---@return seengpu.Value
function lang.asinh(x) end

---The inverse hyperbolic cosine.
---@return seengpu.Value
function lang.acosh(x) end

---The inverse hyperbolic tangent.
---@return seengpu.Value
function lang.atanh(x) end

---The error function.
---@return seengpu.Value
function lang.erf(x) end

---Whether it is NaN.
---@return seengpu.Value
function lang.is_nan(x) end

---Whether it is infinite.
---@return seengpu.Value
function lang.is_inf(x) end

-- Bits

---The number of bits that are set.
---@return seengpu.Value
function lang.count_bits(x) end

---The zero bits above the highest one.
---@return seengpu.Value
function lang.leading_zeros(x) end

---The zero bits below the lowest one.
---@return seengpu.Value
function lang.trailing_zeros(x) end

---The bits in the opposite order.
---@return seengpu.Value
function lang.reverse_bits(x) end

---A float's bits, as an unsigned integer.
---@return seengpu.Value
function lang.float_to_bits(x) end

---The float with these bits.
---@return seengpu.Value
function lang.bits_to_float(x) end

-- Vectors and matrices

---The sum of the components' products.
---@return seengpu.Value
function lang.dot(a, b) end

---The cross product.
---@return seengpu.Value
function lang.cross(a, b) end

---The Euclidean length.
---@return seengpu.Value
function lang.length(v) end

---length(a - b).
---@return seengpu.Value
function lang.distance(a, b) end

---v / length(v).
---@return seengpu.Value
function lang.normalize(v) end

---The direction of a reflected ray.
---@return seengpu.Value
function lang.reflect(incident, normal) end

---The direction of a refracted ray.
---@return seengpu.Value
function lang.refract(incident, normal, ratio) end

---The normal, negated unless dot(reference, incident) < 0.
---@return seengpu.Value
function lang.face_forward(normal, incident, reference) end

---Whether every component is true.
---@return seengpu.Value
function lang.all(v) end

---Whether some component is true.
---@return seengpu.Value
function lang.any(v) end

---The rows as columns.
---@return seengpu.Value
function lang.transpose(m) end

---The determinant.
---@return seengpu.Value
function lang.determinant(m) end

---The inverse matrix.
---@return seengpu.Value
function lang.inverse(m) end

---The matrix of the components' products.
---@return seengpu.Value
function lang.outer_product(column, row) end

---The product of each pair of components.
---@return seengpu.Value
function lang.matrix_comp_mult(a, b) end

-- The hosts' operators

---`/` in Python and Lua: integers give a float.
---@return seengpu.Value
function lang.true_divide(a, b) end

---Python's `//`.
---@return seengpu.Value
function lang.floor_divide(a, b) end

---Python's `**`.
---@return seengpu.Value
function lang.python_power(a, b) end

---Lua's `//`.
---@return seengpu.Value
function lang.lua_floor_divide(a, b) end

---Lua's `%`.
---@return seengpu.Value
function lang.lua_mod(a, b) end

---Lua's `^`.
---@return seengpu.Value
function lang.lua_power(a, b) end

---Lua's `<<`.
---@return seengpu.Value
function lang.lua_shift_left(a, b) end

---Lua's `>>`.
---@return seengpu.Value
function lang.lua_shift_right(a, b) end

-- Images

---The texel at an IVec2.
---@return seengpu.Value
function lang.image_load(image, position) end

---Writes the texel at an IVec2.
function lang.image_store(image, position, value) end

---IVec2(width, height).
---@return seengpu.Value
function lang.image_size(image) end

---Interpolates bilinearly, from 0 to 1 on each axis, with clamped edges.
---@return seengpu.Value
function lang.sample(image, uv) end

-- Random numbers

---The nth value of a Philox stream, in [0, 1).
---@return seengpu.Value
function lang.random(seed, stream, n) end

---The nth value of a Philox stream, of mean 0 and variance 1.
---@return seengpu.Value
function lang.random_normal(seed, stream, n) end

---The nth value of a Philox stream, as a UInt.
---@return seengpu.Value
function lang.random_bits(seed, stream, n) end

-- Barriers

---Waits for the workgroup, and orders its accesses to memory.
function lang.barrier() end

---The same as `barrier`.
function lang.sync_threads() end

---The same as `barrier`.
function lang.group_memory_barrier_with_group_sync() end

---The same as `subgroup_barrier`.
function lang.sync_warp() end

---The same as `memory_barrier`.
function lang.thread_fence() end

---The same as `memory_barrier`.
function lang.memory_barrier_shared() end

---The same as `memory_barrier`.
function lang.memory_barrier_buffer() end

---The same as `memory_barrier`.
function lang.group_memory_barrier() end

---The same as `barrier`.
function lang.workgroup_barrier() end

---The same as `barrier`.
function lang.storage_barrier() end

---Waits for the subgroup, and orders its accesses to memory.
function lang.subgroup_barrier() end

---Orders this invocation's accesses to memory, and waits for nobody.
function lang.memory_barrier() end

---Reads shared memory between barriers, so all get the same value.
---@return seengpu.Value
function lang.workgroup_uniform_load(place) end

-- Atomics. Each takes an element of a buffer or of shared memory.

---Adds to an `Append` parameter, in the order of the invocations.
function lang.append(list, value) end

---Adds, and gives the old value.
---@return seengpu.Value
function lang.atomic_add(place, value) end

---Subtracts, and gives the old value.
---@return seengpu.Value
function lang.atomic_sub(place, value) end

---Keeps the lesser, and gives the old value.
---@return seengpu.Value
function lang.atomic_min(place, value) end

---Keeps the greater, and gives the old value.
---@return seengpu.Value
function lang.atomic_max(place, value) end

---Clears the bits that value lacks, and gives the old value.
---@return seengpu.Value
function lang.atomic_and(place, value) end

---Sets value's bits, and gives the old value.
---@return seengpu.Value
function lang.atomic_or(place, value) end

---Flips value's bits, and gives the old value.
---@return seengpu.Value
function lang.atomic_xor(place, value) end

---Stores, and gives the old value.
---@return seengpu.Value
function lang.atomic_exchange(place, value) end

---Stores new if expected is there, and gives the old value.
---@return seengpu.Value
function lang.atomic_cmp_exchange(place, expected, new) end

---The same as `atomic_cmp_exchange`.
---@return seengpu.Value
function lang.atomic_comp_swap(place, expected, new) end

---Reads.
---@return seengpu.Value
function lang.atomic_load(place) end

---Stores.
function lang.atomic_store(place, value) end

-- Subgroups. The lanes that reach a call take part in it.

---The sum of the lanes' values.
---@return seengpu.Value
function lang.subgroup_add(v) end

---The product of the lanes' values.
---@return seengpu.Value
function lang.subgroup_mul(v) end

---The least of the lanes' values.
---@return seengpu.Value
function lang.subgroup_min(v) end

---The greatest of the lanes' values.
---@return seengpu.Value
function lang.subgroup_max(v) end

---The bits that all lanes have.
---@return seengpu.Value
function lang.subgroup_and(v) end

---The bits that some lane has.
---@return seengpu.Value
function lang.subgroup_or(v) end

---The bits that an odd number of lanes have.
---@return seengpu.Value
function lang.subgroup_xor(v) end

---The sum over the lanes up to this one.
---@return seengpu.Value
function lang.subgroup_inclusive_add(v) end

---The product over the lanes up to this one.
---@return seengpu.Value
function lang.subgroup_inclusive_mul(v) end

---The sum over the lanes before this one.
---@return seengpu.Value
function lang.subgroup_exclusive_add(v) end

---The product over the lanes before this one.
---@return seengpu.Value
function lang.subgroup_exclusive_mul(v) end

---Whether it holds in every lane.
---@return seengpu.Value
function lang.subgroup_all(condition) end

---Whether it holds in some lane.
---@return seengpu.Value
function lang.subgroup_any(condition) end

---Whether all lanes have the same value.
---@return seengpu.Value
function lang.subgroup_all_equal(v) end

---A UInt64 with a bit for each lane where it holds.
---@return seengpu.Value
function lang.subgroup_ballot(condition) end

---How many lanes a ballot has.
---@return seengpu.Value
function lang.subgroup_ballot_bit_count(ballot) end

---How many of a ballot's lanes are this one or before it.
---@return seengpu.Value
function lang.subgroup_ballot_inclusive_bit_count(ballot) end

---How many of a ballot's lanes are before this one.
---@return seengpu.Value
function lang.subgroup_ballot_exclusive_bit_count(ballot) end

---Whether this is the first active lane.
---@return seengpu.Value
function lang.subgroup_elect() end

---The first active lane's value.
---@return seengpu.Value
function lang.subgroup_broadcast_first(v) end

---That lane's value, or 0 if it is inactive or absent.
---@return seengpu.Value
function lang.subgroup_broadcast(v, lane) end

---That lane's value, or 0 if it is inactive or absent.
---@return seengpu.Value
function lang.subgroup_shuffle(v, lane) end

---The value of lane ^ n.
---@return seengpu.Value
function lang.subgroup_shuffle_xor(v, n) end

---The value of lane - n.
---@return seengpu.Value
function lang.subgroup_shuffle_up(v, n) end

---The value of lane + n.
---@return seengpu.Value
function lang.subgroup_shuffle_down(v, n) end

---The same as `subgroup_add`.
---@return seengpu.Value
function lang.wave_sum(v) end

---The same as `subgroup_mul`.
---@return seengpu.Value
function lang.wave_product(v) end

---The same as `subgroup_min`.
---@return seengpu.Value
function lang.wave_min(v) end

---The same as `subgroup_max`.
---@return seengpu.Value
function lang.wave_max(v) end

---The same as `subgroup_all`.
---@return seengpu.Value
function lang.wave_all(condition) end

---The same as `subgroup_any`.
---@return seengpu.Value
function lang.wave_any(condition) end

---The same as `subgroup_broadcast`.
---@return seengpu.Value
function lang.wave_broadcast(v, lane) end

---The same as `subgroup_broadcast_first`.
---@return seengpu.Value
function lang.wave_read_first(v) end

-- Debugging

---Writes a line of strings and values. A kernel that prints runs on the CPU.
function lang.print(...) end

---If the condition is false, the launch raises once it has run.
---@param message? any
function lang.assert_(condition, message) end

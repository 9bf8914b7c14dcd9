"""The kernel language's built-ins, for functions under `@sg.compute`: `lang.barrier()`.

Those of maths take scalars or vectors, and work on each component.
"""

from typing import Any, TypeVar

_T = TypeVar("_T")

class _Id:
    """An IVec3."""

    x: int
    y: int
    z: int
    def __getattr__(self, swizzle: str) -> Any: ...
    def __getitem__(self, axis: int) -> int: ...
    def __add__(self, other: object) -> Any: ...
    def __radd__(self, other: object) -> Any: ...
    def __sub__(self, other: object) -> Any: ...
    def __rsub__(self, other: object) -> Any: ...
    def __mul__(self, other: object) -> Any: ...
    def __rmul__(self, other: object) -> Any: ...
    def __truediv__(self, other: object) -> Any: ...
    def __floordiv__(self, other: object) -> Any: ...
    def __mod__(self, other: object) -> Any: ...
    def __lt__(self, other: object) -> Any: ...
    def __le__(self, other: object) -> Any: ...
    def __gt__(self, other: object) -> Any: ...
    def __ge__(self, other: object) -> Any: ...

# Ids

global_invocation_id: _Id
"""The invocation's place in the launch."""
local_invocation_id: _Id
"""The invocation's place in its workgroup."""
local_invocation_index: int
"""`local_invocation_id` as one number, with x counting fastest."""
workgroup_id: _Id
"""The workgroup's place in the launch."""
workgroup_size: _Id
"""The invocations of a workgroup along each axis."""
num_workgroups: _Id
"""The workgroups of the launch along each axis."""
workgroup_count: _Id
"""The same as `num_workgroups`."""
subgroup_id: int
"""The subgroup's place in its workgroup."""
num_subgroups: int
"""The number of subgroups in a workgroup."""
subgroup_invocation_id: int
"""The invocation's lane in its subgroup."""
subgroup_size: int
"""The number of lanes in a subgroup."""

# Maths

def abs(x: _T, /) -> _T:
    """The magnitude."""

def sign(x: _T, /) -> _T:
    """-1, 0 or 1."""

def min(a: _T, b: _T, /) -> _T:
    """The lesser; NaN wins."""

def max(a: _T, b: _T, /) -> _T:
    """The greater; NaN wins."""

def clamp(x: _T, low: _T, high: _T, /) -> _T:
    """x, kept between the bounds."""

def mod(a: _T, b: _T, /) -> _T:
    """The remainder with b's sign."""

def floor(x: _T, /) -> _T:
    """Rounds down."""

def ceil(x: _T, /) -> _T:
    """Rounds up."""

def trunc(x: _T, /) -> _T:
    """Rounds toward zero."""

def fract(x: _T, /) -> _T:
    """x - floor(x)."""

def round(x: _T, /) -> _T:
    """Rounds to the nearest integer, ties to even."""

def round_even(x: _T, /) -> _T:
    """The same as `round`."""

def mix(a: Any, b: Any, t: Any, /) -> Any:
    """a * (1 - t) + b * t."""

def step(edge: Any, x: Any, /) -> Any:
    """0 below the edge, and else 1."""

def smoothstep(low: Any, high: Any, x: Any, /) -> Any:
    """Rises smoothly from 0 at low to 1 at high."""

def select(if_false: _T, if_true: _T, condition: Any, /) -> _T:
    """Chooses, for each component."""

def sqrt(x: Any, /) -> Any:
    """The correctly rounded square root."""

def inverse_sqrt(x: Any, /) -> Any:
    """1 / sqrt(x)."""

def lerp(a: Any, b: Any, t: Any, /) -> Any:
    """The same as `mix`."""

def saturate(x: Any, /) -> Any:
    """x, clamped to 0 and 1."""

def rsqrt(x: Any, /) -> Any:
    """The same as `inverse_sqrt`."""

def fmod(a: Any, b: Any, /) -> Any:
    """The remainder, with the dividend's sign."""

def hypot(x: Any, y: Any, /) -> Any:
    """sqrt(x * x + y * y), with no overflow on the way."""

def copysign(x: Any, model: Any, /) -> Any:
    """x with the model's sign."""

def is_finite(x: Any, /) -> Any:
    """Whether it is neither infinite nor NaN."""

def extract_bits(x: Any, offset: Any, count: Any, /) -> Any:
    """A bit field. A signed type's brings its sign down."""

def insert_bits(x: Any, bits: Any, offset: Any, count: Any, /) -> Any:
    """x with a bit field replaced."""

def pack_unorm4x8(v: Any, /) -> Any:
    """A UInt of four numbers from 0 to 1, the first in the lowest bits."""

def unpack_unorm4x8(bits: Any, /) -> Any:
    """The four numbers from 0 to 1 that a UInt holds."""

def pack_snorm4x8(v: Any, /) -> Any:
    """A UInt of four numbers from -1 to 1, the first in the lowest bits."""

def unpack_snorm4x8(bits: Any, /) -> Any:
    """The four numbers from -1 to 1 that a UInt holds."""

def pack_unorm2x16(v: Any, /) -> Any:
    """A UInt of two numbers from 0 to 1, the first in the lowest bits."""

def unpack_unorm2x16(bits: Any, /) -> Any:
    """The two numbers from 0 to 1 that a UInt holds."""

def pack_snorm2x16(v: Any, /) -> Any:
    """A UInt of two numbers from -1 to 1, the first in the lowest bits."""

def unpack_snorm2x16(bits: Any, /) -> Any:
    """The two numbers from -1 to 1 that a UInt holds."""

def pack_half2x16(v: Any, /) -> Any:
    """A UInt of two float16 numbers, the first in the lowest bits."""

def unpack_half2x16(bits: Any, /) -> Any:
    """The two float16 numbers that a UInt holds."""

def pow(x: Any, y: Any, /) -> Any:
    """x to the power y."""

def exp(x: Any, /) -> Any:
    """e to the power x."""

def exp2(x: Any, /) -> Any:
    """2 to the power x."""

def expm1(x: Any, /) -> Any:
    """exp(x) - 1, accurate near 0."""

def log(x: Any, /) -> Any:
    """The natural logarithm."""

def log2(x: Any, /) -> Any:
    """The logarithm to base 2."""

def log10(x: Any, /) -> Any:
    """The logarithm to base 10."""

def log1p(x: Any, /) -> Any:
    """log(1 + x), accurate near 0."""

def fma(a: Any, b: Any, c: Any, /) -> Any:
    """a * b + c, rounded once."""

def ldexp(x: Any, n: Any, /) -> Any:
    """x times 2 to the power n."""

def frexp(x: Any, /) -> Any:
    """Vec2(fraction, exponent)."""

def modf(x: Any, /) -> Any:
    """Vec2(fraction, whole part)."""

def sin(x: Any, /) -> Any:
    """The sine, of radians."""

def cos(x: Any, /) -> Any:
    """The cosine, of radians."""

def tan(x: Any, /) -> Any:
    """The tangent, of radians."""

def asin(x: Any, /) -> Any:
    """The inverse sine."""

def acos(x: Any, /) -> Any:
    """The inverse cosine."""

def atan(y: Any, x: Any = ..., /) -> Any:
    """The inverse tangent; with x, the same as `atan2`."""

def atan2(y: Any, x: Any, /) -> Any:
    """The angle of the point (x, y)."""

def radians(x: Any, /) -> Any:
    """Degrees as radians."""

def degrees(x: Any, /) -> Any:
    """Radians as degrees."""

def sinh(x: Any, /) -> Any:
    """The hyperbolic sine."""

def cosh(x: Any, /) -> Any:
    """The hyperbolic cosine."""

def tanh(x: Any, /) -> Any:
    """The hyperbolic tangent."""

def asinh(x: Any, /) -> Any:
    """The inverse hyperbolic sine."""

def acosh(x: Any, /) -> Any:
    """The inverse hyperbolic cosine."""

def atanh(x: Any, /) -> Any:
    """The inverse hyperbolic tangent."""

def erf(x: Any, /) -> Any:
    """The error function."""

def is_nan(x: Any, /) -> Any:
    """Whether it is NaN."""

def is_inf(x: Any, /) -> Any:
    """Whether it is infinite."""

# Bits

def count_bits(x: _T, /) -> _T:
    """The number of bits that are set."""

def leading_zeros(x: _T, /) -> _T:
    """The zero bits above the highest one."""

def trailing_zeros(x: _T, /) -> _T:
    """The zero bits below the lowest one."""

def reverse_bits(x: _T, /) -> _T:
    """The bits in the opposite order."""

def float_to_bits(x: Any, /) -> Any:
    """A float's bits, as an unsigned integer."""

def bits_to_float(x: Any, /) -> Any:
    """The float with these bits."""

# Vectors and matrices

def dot(a: Any, b: Any, /) -> float:
    """The sum of the components' products."""

def cross(a: Any, b: Any, /) -> Any:
    """The cross product."""

def length(v: Any, /) -> float:
    """The Euclidean length."""

def distance(a: Any, b: Any, /) -> float:
    """length(a - b)."""

def normalize(v: Any, /) -> Any:
    """v / length(v)."""

def reflect(incident: Any, normal: Any, /) -> Any:
    """The direction of a reflected ray."""

def refract(incident: Any, normal: Any, ratio: Any, /) -> Any:
    """The direction of a refracted ray."""

def face_forward(normal: Any, incident: Any, reference: Any, /) -> Any:
    """The normal, negated unless dot(reference, incident) < 0."""

def all(v: Any, /) -> bool:
    """Whether every component is true."""

def any(v: Any, /) -> bool:
    """Whether some component is true."""

def transpose(m: Any, /) -> Any:
    """The rows as columns."""

def determinant(m: Any, /) -> float:
    """The determinant."""

def inverse(m: Any, /) -> Any:
    """The inverse matrix."""

def outer_product(column: Any, row: Any, /) -> Any:
    """The matrix of the components' products."""

def matrix_comp_mult(a: Any, b: Any, /) -> Any:
    """The product of each pair of components."""

# The hosts' operators

def true_divide(a: Any, b: Any, /) -> Any:
    """`/` in Python and Lua: integers give a float."""

def floor_divide(a: _T, b: _T, /) -> _T:
    """Python's `//`."""

def python_power(a: _T, b: _T, /) -> _T:
    """Python's `**`."""

def lua_floor_divide(a: _T, b: _T, /) -> _T:
    """Lua's `//`."""

def lua_mod(a: _T, b: _T, /) -> _T:
    """Lua's `%`."""

def lua_power(a: Any, b: Any, /) -> Any:
    """Lua's `^`."""

def lua_shift_left(a: _T, b: Any, /) -> _T:
    """Lua's `<<`."""

def lua_shift_right(a: _T, b: Any, /) -> _T:
    """Lua's `>>`."""

# Images

def image_load(image: Any, position: Any, /) -> Any:
    """The texel at an IVec2."""

def image_store(image: Any, position: Any, value: Any, /) -> None:
    """Writes the texel at an IVec2."""

def image_size(image: Any, /) -> Any:
    """IVec2(width, height)."""

def sample(image: Any, uv: Any, /) -> Any:
    """Interpolates bilinearly, from 0 to 1 on each axis, with clamped edges."""

# Random numbers

def random(seed: int, stream: int, n: int, /) -> float:
    """The nth value of a Philox stream, in [0, 1)."""

def random_normal(seed: int, stream: int, n: int, /) -> float:
    """The nth value of a Philox stream, of mean 0 and variance 1."""

def random_bits(seed: int, stream: int, n: int, /) -> int:
    """The nth value of a Philox stream, as a UInt."""

# Barriers

def barrier() -> None:
    """Waits for the workgroup, and orders its accesses to memory."""

def sync_threads() -> None:
    """The same as `barrier`."""

def group_memory_barrier_with_group_sync() -> None:
    """The same as `barrier`."""

def sync_warp() -> None:
    """The same as `subgroup_barrier`."""

def thread_fence() -> None:
    """The same as `memory_barrier`."""

def memory_barrier_shared() -> None:
    """The same as `memory_barrier`."""

def memory_barrier_buffer() -> None:
    """The same as `memory_barrier`."""

def group_memory_barrier() -> None:
    """The same as `memory_barrier`."""

def workgroup_barrier() -> None:
    """The same as `barrier`."""

def storage_barrier() -> None:
    """The same as `barrier`."""

def subgroup_barrier() -> None:
    """Waits for the subgroup, and orders its accesses to memory."""

def memory_barrier() -> None:
    """Orders this invocation's accesses to memory, and waits for nobody."""

def workgroup_uniform_load(place: _T, /) -> _T:
    """Reads shared memory between barriers, so all get the same value."""

# Lists

def append(list: Any, value: Any, /) -> None:
    """Adds to an `Append` parameter, in the order of the invocations."""

# Atomics. Each takes an element of a buffer or of shared memory.

def atomic_add(place: _T, value: Any, /) -> _T:
    """Adds, and gives the old value."""

def atomic_sub(place: _T, value: Any, /) -> _T:
    """Subtracts, and gives the old value."""

def atomic_min(place: _T, value: Any, /) -> _T:
    """Keeps the lesser, and gives the old value."""

def atomic_max(place: _T, value: Any, /) -> _T:
    """Keeps the greater, and gives the old value."""

def atomic_and(place: _T, value: Any, /) -> _T:
    """Clears the bits that value lacks, and gives the old value."""

def atomic_or(place: _T, value: Any, /) -> _T:
    """Sets value's bits, and gives the old value."""

def atomic_xor(place: _T, value: Any, /) -> _T:
    """Flips value's bits, and gives the old value."""

def atomic_exchange(place: _T, value: Any, /) -> _T:
    """Stores, and gives the old value."""

def atomic_cmp_exchange(place: _T, expected: Any, new: Any, /) -> _T:
    """Stores new if expected is there, and gives the old value."""

def atomic_comp_swap(place: _T, expected: Any, new: Any, /) -> _T:
    """The same as `atomic_cmp_exchange`."""

def atomic_load(place: _T, /) -> _T:
    """Reads."""

def atomic_store(place: Any, value: Any, /) -> None:
    """Stores."""

# Subgroups. The lanes that reach a call take part in it.

def subgroup_add(v: _T, /) -> _T:
    """The sum of the lanes' values."""

def subgroup_mul(v: _T, /) -> _T:
    """The product of the lanes' values."""

def subgroup_min(v: _T, /) -> _T:
    """The least of the lanes' values."""

def subgroup_max(v: _T, /) -> _T:
    """The greatest of the lanes' values."""

def subgroup_and(v: _T, /) -> _T:
    """The bits that all lanes have."""

def subgroup_or(v: _T, /) -> _T:
    """The bits that some lane has."""

def subgroup_xor(v: _T, /) -> _T:
    """The bits that an odd number of lanes have."""

def subgroup_inclusive_add(v: _T, /) -> _T:
    """The sum over the lanes up to this one."""

def subgroup_inclusive_mul(v: _T, /) -> _T:
    """The product over the lanes up to this one."""

def subgroup_exclusive_add(v: _T, /) -> _T:
    """The sum over the lanes before this one."""

def subgroup_exclusive_mul(v: _T, /) -> _T:
    """The product over the lanes before this one."""

def subgroup_all(condition: bool, /) -> bool:
    """Whether it holds in every lane."""

def subgroup_any(condition: bool, /) -> bool:
    """Whether it holds in some lane."""

def subgroup_all_equal(v: Any, /) -> bool:
    """Whether all lanes have the same value."""

def subgroup_ballot(condition: bool, /) -> int:
    """A UInt64 with a bit for each lane where it holds."""

def subgroup_ballot_bit_count(ballot: Any, /) -> Any:
    """How many lanes a ballot has."""

def subgroup_ballot_inclusive_bit_count(ballot: Any, /) -> Any:
    """How many of a ballot's lanes are this one or before it."""

def subgroup_ballot_exclusive_bit_count(ballot: Any, /) -> Any:
    """How many of a ballot's lanes are before this one."""

def subgroup_elect() -> bool:
    """Whether this is the first active lane."""

def subgroup_broadcast_first(v: _T, /) -> _T:
    """The first active lane's value."""

def subgroup_broadcast(v: _T, lane: int, /) -> _T:
    """That lane's value, or 0 if it is inactive or absent."""

def subgroup_shuffle(v: _T, lane: int, /) -> _T:
    """That lane's value, or 0 if it is inactive or absent."""

def subgroup_shuffle_xor(v: _T, n: int, /) -> _T:
    """The value of lane ^ n."""

def subgroup_shuffle_up(v: _T, n: int, /) -> _T:
    """The value of lane - n."""

def subgroup_shuffle_down(v: _T, n: int, /) -> _T:
    """The value of lane + n."""

def wave_sum(v: _T, /) -> _T:
    """The same as `subgroup_add`."""

def wave_product(v: _T, /) -> _T:
    """The same as `subgroup_mul`."""

def wave_min(v: _T, /) -> _T:
    """The same as `subgroup_min`."""

def wave_max(v: _T, /) -> _T:
    """The same as `subgroup_max`."""

def wave_all(condition: bool, /) -> bool:
    """The same as `subgroup_all`."""

def wave_any(condition: bool, /) -> bool:
    """The same as `subgroup_any`."""

def wave_broadcast(v: _T, lane: int, /) -> _T:
    """The same as `subgroup_broadcast`."""

def wave_read_first(v: _T, /) -> _T:
    """The same as `subgroup_broadcast_first`."""

# Debugging

def print(*values: object) -> None:
    """Writes a line of strings and values. A kernel that prints runs on the CPU."""

def assert_(condition: bool, message: str = ..., /) -> None:
    """If the condition is false, the launch raises once it has run."""

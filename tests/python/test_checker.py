"""The checker finds planted faults, names where they are, and lets correct kernels through."""

import itertools
import re
from contextlib import nullcontext

import numpy as np
import pytest
from language_support import kernel, kernel_source, run
from support import assert_same, run_python

import seengpu as sg

pytestmark = pytest.mark.once


@pytest.fixture(autouse=True)
def checker():
    with sg.using(check=True):
        yield


TOP = """
struct Pair { a: UInt8, b: Float64 }
@shared var tile: [Int; 64]
@shared var grid: [[Int; 8]; 8]
@shared var total: Int"""


def compiled(body):
    """The kernel, and the numbers of the lines that are labelled `// a` and `// b`."""
    parameters = "out: Buffer<Int>, x: Buffer<Int>, pairs: Buffer<Pair>, image: Image<Int>"
    source = kernel_source("let lane = local_invocation_index\n" + body, parameters, TOP)
    labels = {
        label: number
        for number, line in enumerate(source.splitlines(), 1)
        for label in "".join(re.findall("// (a?b?)$", line))
    }
    lib = sg.compile(source)
    arguments = [np.zeros(4096, "int32"), np.arange(4096, dtype="int32")]
    arguments += [sg.zeros(128, dtype=lib.Pair), np.zeros((16, 8), "int32")]
    return lambda threads=128: lib.k.launch(threads, *arguments), labels


# For each: the body, the element, and two invocations with what they do on lines a and b.
RACES = {
    "no barrier before a read": (
        "tile[lane] = i // a\nout[i] = tile[63 - lane] // b",
        "63 of shared tile",
        (63, "writes", 0, "reads"),
    ),
    "no barrier before the next write": (
        "tile[lane] = i\nbarrier()\nout[i] = tile[(lane + 1) % 64] // a\ntile[lane] = 0 // b",
        "0 of shared tile",
        (63, "reads", 0, "writes"),
    ),
    "no barrier in a reduction's loop": (
        """tile[lane] = i; barrier()
        var half = 32
        while half > 0 {
            if lane < half {
                let other = tile[lane + half] // b
                tile[lane] += other // a
            }
            half /= 2
        }""",
        "16 of shared tile",
        (16, "writes", 0, "reads"),
    ),
    "no barrier at the end of a loop": (
        """for n in 0..2 {
            tile[lane] = n // b
            barrier()
            out[i] += tile[lane ^ 1] // a
        }""",
        "0 of shared tile",
        (1, "reads", 0, "writes"),
    ),
    "a fence in place of a barrier": (
        "tile[lane] = i // a\nmemory_barrier()\nout[i] = tile[lane ^ 1] // b",
        "1 of shared tile",
        (1, "writes", 0, "reads"),
    ),
    "a subgroup's barrier between subgroups": (
        "tile[lane] = i // a\nsubgroup_barrier()\nout[i] = tile[lane ^ 32] // b",
        "32 of shared tile",
        (32, "writes", 0, "reads"),
    ),
    "a subgroup's barrier that the writer skips": (
        "tile[lane] = i // a\nif lane < 8 { subgroup_barrier()\nout[i] = tile[lane + 8] // b\n}",
        "8 of shared tile",
        (8, "writes", 0, "reads"),
    ),
    "a read from another subgroup among later ones": (
        """if lane == 0 or lane == 40 { out[i] = total } // a
        if lane == 1 { out[i] = total }
        subgroup_barrier()
        if lane == 0 { total = 1 } // b""",
        "0 of shared total",
        (40, "reads", 0, "writes"),
    ),
    "a transpose": (
        "grid[lane / 8][lane % 8] = i // a\nout[i] = grid[lane % 8][lane / 8] // b",
        "8 of shared grid",
        (8, "writes", 1, "reads"),
    ),
    "a sum without atomics": ("out[0] += x[i] // ab", "0 of out", (127, "reads", 0, "writes")),
    "a histogram without atomics": (
        "tile[x[i] % 50] += 1 // ab",
        "0 of shared tile",
        (50, "reads", 0, "writes"),
    ),
    "all write one place": ("total = i // ab", "0 of shared total", (0, "writes", 1, "writes")),
    "a reset that races with atomics": (
        "if lane == 0 { total = 0 } // a\natomic_add(total, 1) // b",
        "0 of shared total",
        (0, "writes", 1, "atomically writes"),
    ),
    "a plain read of an atomic counter": (
        "if lane == 5 { atomic_add(total, 1) } // a\nout[i] = total // b",
        "0 of shared total",
        (5, "atomically writes", 0, "reads"),
    ),
    "a plain read behind an atomic one": (
        """if lane == 0 { out[i] = total } // a
        if lane == 0 { out[i] += atomic_load(total) }
        if lane == 9 { atomic_add(total, 1) } // b""",
        "0 of shared total",
        (0, "reads", 9, "atomically writes"),
    ),
    "a stencil in place": (
        "let next = x[i + 1] // a\nx[i] = next // b",
        "1 of x",
        (0, "reads", 1, "writes"),
    ),
    "each workgroup writes one total": (
        "barrier()\nif lane == 0 { out[7] = i } // ab",
        "7 of out",
        (0, "writes", 64, "writes"),
    ),
    "a barrier between workgroups": (
        "out[i] = i // a\nbarrier()\nif i >= 64 { x[i] = out[i - 64] } // b",
        "0 of out",
        (0, "writes", 64, "reads"),
    ),
    "a write to what an earlier workgroup read": (
        "if i == 3 { x[i] = out[70] } // a\nbarrier()\nout[i] = 1 // b",
        "70 of out",
        (3, "reads", 70, "writes"),
    ),
    "a ticket without a fence": (
        """if lane == 0 {
            out[workgroup_id.x] = 1 // a
            if atomic_add(x[0], 1) == 1 { out[2] = out[0] } // b
        }
        barrier()""",
        "0 of out",
        (0, "writes", 64, "reads"),
    ),
    "a field of a struct": (
        "pairs[i].a = 1\npairs[5 + i / 2].b = i // ab",
        "5 of pairs",
        (0, "writes", 1, "writes"),
    ),
    "a texel": ("image[i % 7, 1] = i // ab", "8 of image", (0, "writes", 7, "writes")),
}


@pytest.mark.filterwarnings("ignore:.*order of the atomics")
@pytest.mark.parametrize("fault", RACES)
def test_a_race_is_found(fault):
    body, element, (one, first_does, other, second_does) = RACES[fault]
    launch, lines = compiled(body)
    with pytest.raises(sg.CheckError) as caught:
        launch()
    assert caught.value.line == lines["b"]
    assert str(caught.value) == (
        f"kernel 'k', line {lines['b']}: data race on element {element}: "
        f"invocation {one} of workgroup {one // 64} {first_does} it on line {lines['a']}, and "
        f"invocation {other} of workgroup {other // 64} {second_does} it on line {lines['b']}, "
    ) + (
        "with no barrier between them"
        if one // 64 == other // 64
        else "and no barrier can order two workgroups"
    )


def test_a_race_between_distant_invocations_of_a_kernel_without_barriers():
    launch, _ = compiled("out[i % 3000] = i")
    with pytest.raises(sg.CheckError, match=r"invocation 0 of .* 3000 of workgroup 46 writes"):
        launch(4096)


def test_regular_indices_race_exactly_when_two_invocations_meet():
    k = kernel(
        "let at = i * a + global_invocation_id.y * b\nout[at] = 1; out[at + c] = 2",
        "out: Buffer<Int>, a: Int, b: Int, c: Int",
    )
    out, grids = np.zeros(100, "int32"), [(3, 2), (1, 3), (4, 1)]
    for grid, a, b, c in itertools.product(grids, range(6), range(8), range(3)):
        touched = [at for x, y in np.ndindex(grid) for at in {x * a + y * b, x * a + y * b + c}]
        with nullcontext() if len(set(touched)) == len(touched) else pytest.raises(sg.CheckError):
            k.launch(grid, out, a, b, c)


@pytest.mark.parametrize("index", ["i as UInt8", "i * (1 << 30) * 4"])
def test_an_index_that_wraps_races(index):
    with pytest.raises(sg.CheckError, match="data race on element 0"):
        run(f"out[{index}] = i", 300)


def test_a_race_through_two_names_for_one_array():
    x = sg.zeros(9)
    with pytest.raises(sg.CheckError, match="data race on element 1 of a"):
        kernel("b[i] = a[i + 1]", "a: Buffer<Float>, b: Buffer<Float>").launch(8, x, x)


@pytest.mark.parametrize("barrier", ["", "barrier()"])
def test_invocations_are_named_along_the_axes_of_the_launch(barrier):
    k = kernel(
        f"{barrier}\nlet y = global_invocation_id.y\nimage[i + Int(y == 5), y] = 1",
        "image: Image<Int>",
        options="4, 2",
    )
    with pytest.raises(sg.CheckError, match=r"invocation \(7, 5\) of workgroup \(1, 2\)"):
        k(np.zeros((6, 8), "int32"))


# For each: the body, the message, and the invocation.
FAULTS = {
    "a read past the end": ("out[i] = x[i * 41] // a", "index 4100 is out of range for x", 100),
    "a write before the start": ("out[i - 1] = 1 // a", "index -1 is out of range for out", 0),
    "a read that is not used": ("let v = x[i + 4000] // a", "index 4096 is out of range", 96),
    "shared memory": ("tile[i] = 1 // a", "index 64 is out of range for tile", 64),
    "an inner axis": ("out[i] = grid[0][lane] // a", "index 8 is out of range for grid", 8),
    "a local array": ("var a: [Int; 3]\na[i] = 1 // a", "index 3 is out of range for a", 3),
    "a vector": ("var v = IVec2(i)\nout[i] = v[i] // a", "index 2 is out of range for v", 2),
    "an image": ("out[i] = image[i, 0] // a", "index 8 is out of range for image (x)", 8),
    "a built-in's image": (
        "out[i] = image_load(image, IVec2(0, i)) // a",
        "index 16 is out of range for image (y)",
        16,
    ),
    "an atomic": ("atomic_add(out[i + 4090], 1) // a", "index 4096 is out of range for out", 6),
    "a division": ("out[i] = 7 / (x[i] - 70) // a", "integer division by zero", 70),
    "a remainder": ("out[i] = i % x[0] // a", "integer division by zero", 0),
    "a constant divisor": ("let zero = 0\nout[i] = i / zero // a", "integer division by zero", 0),
    "mod": ("out[i] = mod(9, x[i] - 3) // a", "integer division by zero", 3),
    "an inactive lane": (
        "if lane % 32 < 20 {\nout[i] = subgroup_shuffle_down(i, 4) // a\n}",
        "shuffle from lane 20, which is inactive",
        16,
    ),
    "a lane that has returned": (
        "if i == 64 { return }\nout[i] = subgroup_broadcast(i, 0) // a",
        "shuffle from lane 0, which is inactive",
        65,
    ),
    "no such lane": (
        "out[i] = subgroup_shuffle(i, lane) // a",
        "shuffle from lane 32, which is not in the subgroup",
        32,
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found(fault):
    body, message, invocation = FAULTS[fault]
    launch, lines = compiled(body)
    with pytest.raises(sg.CheckError) as caught:
        launch()
    assert caught.value.line == lines["a"]
    assert str(caught.value).startswith(f"kernel 'k', line {lines['a']}: {message}")
    assert str(caught.value).endswith(f"invocation {invocation} of workgroup {invocation // 64}")


CORRECT = {
    "its own element": "out[i] += 1; x[i] = out[i] + x[i]",
    "many readers": "if lane == 0 { total = 1 }\nbarrier()\nout[i] = total\nbarrier()\n"
    "if lane == 1 { total = 2 }",
    "a buffer within a workgroup": "out[i] = i; storage_barrier(); x[i] = out[i ^ 63]",
    "a subgroup's barrier": "tile[lane] = i; subgroup_barrier(); out[i] = tile[lane ^ 31]",
    "atomics that commute": "atomic_add(out[0], 1); atomic_sub(out[0], 2); atomic_max(out[1], i)",
    "atomics, then a barrier": "atomic_or(total, i); barrier(); out[i] = total",
    "neighbouring fields": "if i % 2 == 0 { pairs[i / 2].a = 1 } else { pairs[i / 2].b = 1 }",
    "guarded accesses": "if i > 0 and x[i - 1] > 0 { out[i] = 9 / x[i - 1] }",
    "a guarded division": "out[i] = if i == 0 { 0 } else { 9 / i }",
    "a shuffle past the ends": "out[i] = subgroup_shuffle_up(i, 1) + subgroup_shuffle_down(i, 1)",
    "a uniform load": "if lane == 0 { total = 3 }\nout[i] = workgroup_uniform_load(total)\n"
    "if lane == 1 { total = 4 }",
}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_kernel_passes_on_the_interpreter(name):
    launch, _ = compiled(CORRECT[name])
    with sg.using(backend="gpu"):
        launch()
    assert sg.report()[-1]["backend"] == "interpreter"


@pytest.mark.parametrize("barrier", ["", "barrier()"])
def test_a_fence_and_a_ticket_publish_to_the_last_workgroup(barrier):
    body = f"""{barrier}
        if local_invocation_index == 0 {{
            parts[workgroup_id.x] = i
            memory_barrier()
            if atomic_add(tickets[0], 1) == 2 {{ out[0] = parts[0] + parts[1] + parts[2] }}
        }}"""
    with pytest.warns(sg.KernelWarning, match="order of the atomics"):
        out = run(body, threads=192, parts=np.zeros(3, "int32"), tickets=np.zeros(1, "int32"))
    assert out == [192]


@pytest.mark.parametrize(
    ("body", "dtype"),
    [
        ("out[i + 4] = atomic_add(out[3], i)", "float32"),
        ("out[i + 4] = atomic_add(out[3], 1)", "int32"),
        ("atomic_exchange(out[3], i)", "int32"),
        ("atomic_store(out[3], i)", "int32"),
        ("atomic_cmp_exchange(out[3], 0, i)", "int32"),
        ("atomic_add(out[3], 1); atomic_max(out[3], i)", "int32"),
        ("atomic_add(out[3], 1); out[i + 4] = atomic_load(out[3])", "int32"),
    ],
)
def test_an_order_dependent_atomic_warns_once(body, dtype):
    with pytest.warns(sg.KernelWarning, match="line 5: .*atomics on element 3 of out") as caught:
        run(body, 200, dtype, threads=128)
    assert len(caught) == 1


def test_arithmetic_on_a_subnormal_does_not_warn():
    x = np.float32([1e-40, -0.0, 1])
    assert_same(run("out[i] = x[i] * 3", 3, "float32", x=x), x * 3)


def test_the_trace_shows_one_workgroups_subgroup_calls_lane_by_lane(capsys):
    body = "if i != 5 { out[i] = subgroup_inclusive_add(i) }\nout[i] += Int(subgroup_any(i == 7))"
    with sg.using(check=False, trace_workgroup=1):
        run(body, 12, options="4, subgroup_size = 2")
    assert capsys.readouterr().out.splitlines() == [
        "kernel 'k', line 5: subgroup_inclusive_add",
        "  subgroup 0 lane 0: 4 -> 4",
        "  subgroup 1 lane 0: 6 -> 6",
        "  subgroup 1 lane 1: 7 -> 13",
        "kernel 'k', line 6: subgroup_any",
        "  subgroup 0 lane 0: false -> false",
        "  subgroup 0 lane 1: false -> false",
        "  subgroup 1 lane 0: false -> true",
        "  subgroup 1 lane 1: true -> true",
    ]


def test_what_was_printed_before_a_fault_is_shown(capsys):
    with pytest.raises(sg.CheckError):
        run('print("at", i)\nout[i + 1] = 0', 2)
    assert capsys.readouterr().out == "at 0\nat 1\n"


def test_the_environment_turns_it_on():
    script = """
import seengpu as sg
try:
    sg.compile("@compute fun k(x: Buffer<Int>) { x[0] += 1 }").k(sg.upload([1, 2]))
except sg.CheckError:
    print("found")"""
    assert run_python(script, SEENGPU_CHECK="1") == "found"
    assert run_python(script, SEENGPU_CHECK="0") == ""


@pytest.mark.parametrize("size", [1, 1000, 40_001])
@pytest.mark.parametrize("dtype", ["int32", "float32"])
def test_the_library_passes(size, dtype):
    values = np.random.default_rng(size).integers(-99, 99, size).astype(dtype)
    x = sg.upload(values)
    assert (x.sum(), x.min(), x.max()) == (values.sum(), values.min(), values.max())
    assert_same(x.filter(sg.GreaterThan(0)), values[values > 0])
    assert_same((x + 1) % 7, (values + 1) % 7)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_maths_library_passes(dtype):
    values = np.geomspace(1e-30, 1e30, 500).astype(dtype)
    x = sg.upload(values)
    for name in ["sin", "cos", "tan", "tanh", "log", "log1p", "sqrt"]:
        np.testing.assert_allclose(getattr(sg, name)(x), getattr(np, name)(values), rtol=1e-5)
    np.testing.assert_allclose(sg.exp(sg.log(x)), values, rtol=1e-4)
    np.testing.assert_allclose(x**0.3, values**0.3, rtol=1e-5)
    assert_same(x % 3, values % 3)

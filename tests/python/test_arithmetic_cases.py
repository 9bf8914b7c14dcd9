"""Small inputs that array and GPU libraries are known to get wrong."""

import numpy as np
import pytest
from support import assert_same

import seengpu as sg

MIN, MAX = -(2**31), 2**31 - 1


def in_kernel(expression, *inputs, out="int32"):
    """Evaluates `expression` of a[i], b[i] for each i."""
    names = {"int32": "Int32", "float32": "Float32", "float64": "Float64"}
    parameters = "".join(
        f", {name}: Buffer<{names[x.dtype]}>" for name, x in zip("ab", inputs, strict=False)
    )
    result = sg.zeros(inputs[0].shape if inputs else 1, out)
    sg.compile(f"""
        @compute fun f(out: Buffer<{names[out]}>{parameters}) {{
            let i = global_invocation_id.x
            out[i] = {expression}
        }}""").f(result, *inputs)
    return result


def int32(*values):
    return sg.upload(values, "int32")


def test_signed_remainder():
    assert in_kernel("-1 % 768").tolist() == [-1]
    assert in_kernel("a[i] % b[i]", int32(-1, 7), int32(768, -3)).tolist() == [-1, 1]
    assert (int32(-1) % 768).tolist() == [767]
    assert (int32(-1, 7) % int32(768, -3)).tolist() == [767, -2]


def test_division_never_traps():
    a, b = int32(MIN, 7, 5), int32(-1, -1, 0)
    assert (a % b).tolist() == in_kernel("a[i] % b[i]", a, b).tolist() == [0, 0, 0]
    assert (a // b).tolist() == in_kernel("a[i] / b[i]", a, b).tolist() == [MIN, -7, 0]
    assert (int32(5) // 0).tolist() == [0]


def test_roots_are_exact():
    k = sg.arange(4097, dtype="int32")
    assert in_kernel("Int(sqrt(Float32(a[i] * a[i])))", k).tolist() == list(range(4097))
    values = np.random.default_rng(0).random(5000, np.float32)
    assert_same(sg.upload(values) ** 0.5, np.sqrt(values))


def test_sums_do_not_drift():
    assert sg.full(10**6, 100, "float32").sum() == 100_000_000
    assert sg.upload(np.full(10**6, 100, "float32")).sum() == 100_000_000
    assert sg.ones(2**24 + 2, "float32").sum() == 16_777_218


@pytest.mark.parametrize("place", [0, 1, 255, 256, 4095, 4096, 16383, 16384, 39999])
def test_nan_wins_a_reduction(place):
    values = np.arange(40000, dtype="float32")
    values[place] = np.nan
    x = sg.upload(values)
    assert np.isnan([x.max(), x.min(), x.sum()]).all()


def test_casts_saturate():
    x = sg.upload([3e9, -3e9, np.nan], "float32")
    assert x.astype("int32").tolist() == in_kernel("a[i] as Int32", x).tolist() == [MAX, MIN, 0]
    assert x.astype("uint8").tolist() == [255, 0, 0]


@pytest.mark.parametrize("count", [7, 33, 1025])
def test_the_tail_of_a_vector_loop_shifts_like_its_body(count):
    ones, widths = sg.upload([1] * count, "int32"), sg.upload([32] * count, "int32")
    for shifted in (ones << 32, ones << widths, in_kernel("a[i] << b[i]", ones, widths)):
        assert shifted.tolist() == [0] * count


def test_constants_keep_all_their_digits():
    one = sg.upload([1], "float32")
    assert (one * (1 / 3)).tobytes() == np.uint32(0x3EAAAAAB).tobytes()
    assert (one + np.inf).tolist() == [np.inf]
    assert in_kernel("0.3", out="float64").tolist() == [0.3]


@pytest.mark.parametrize("body", ["", "barrier()"], ids=["free", "cooperative"])
def test_more_workgroups_than_a_device_allows(body):
    out = sg.zeros(4_194_305, "int32")
    sg.compile(f"""
        @compute(workgroup_size = 64) fun f(out: Buffer<Int>) {{
            let i = global_invocation_id.x
            {body}
            if i < out.length {{ out[i] += i + 1 }}
        }}""").f(out)
    assert_same(out, np.arange(1, 4_194_306, dtype="int32"))


def test_nothing_to_do():
    empty = sg.upload([], "int32")
    assert empty.map(sg.Add(1)).tolist() == empty.filter(sg.GreaterThan(0)).tolist() == []
    assert in_kernel("a[i]", empty).tolist() == []
    assert empty.sum() == 0
    with pytest.raises(ValueError, match="empty"):
        empty.max()

"""random_bits, random and random_normal in kernels."""

import math

import numpy as np
import pytest
from support import FLOAT_TYPES, assert_same

import seengpu as sg

WORD = 2**32

# Counter, key and result, from the tests that Random123 publishes for Philox4x32-10.
KNOWN_ANSWERS = [
    ([0] * 4, [0] * 2, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]),
    ([WORD - 1] * 4, [WORD - 1] * 2, [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]),
    (
        [0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344],
        [0xA4093822, 0x299F31D0],
        [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1],
    ),
]


def philox(counter, key):
    (a, b, c, d), (k0, k1) = counter, key
    for _ in range(10):
        (high0, low0), (high1, low1) = divmod(0xD2511F53 * a, WORD), divmod(0xCD9E8D57 * c, WORD)
        a, b, c, d = high1 ^ b ^ k0, low1, high0 ^ d ^ k1, low0
        k0, k1 = (k0 + 0x9E3779B9) % WORD, (k1 + 0xBB67AE85) % WORD
    return [a, b, c, d]


def words_of(number):
    return [number % WORD, number // WORD % WORD]


def block(seed, stream, n):
    return philox(words_of(n) + words_of(stream), words_of(seed))


def unit_interval(first, second, dtype):
    digits = np.finfo(dtype).nmant + 1
    return ((first * WORD + second) >> (64 - digits)) / 2**digits


def draw(function, rows, dtype):
    """The function of each row, which is a seed, a stream and a position."""
    integer = rows.dtype.name.title().replace("Ui", "UI")
    result = "UInt" if dtype == "uint32" else "Float"
    module = sg.compile(
        f"""@compute fun draw(rows: Buffer<{integer}>, out: Buffer<{result}>) {{
            let i = global_invocation_id.x
            out[i] = {function}(rows[3 * i], rows[3 * i + 1], rows[3 * i + 2])
        }}"""
    )
    out = sg.zeros(len(rows), dtype=dtype)
    module.draw.launch(len(rows), sg.upload(rows), out)
    return np.asarray(out)


def random_rows(integer):
    info = np.iinfo(integer)
    return np.random.default_rng(0).integers(info.min, info.max, (200, 3), integer, endpoint=True)


def consecutive_rows(axis, count):
    rows = np.full((count, 3), 7, "int32")
    rows[:, axis] = np.arange(count)
    return rows


@pytest.mark.parametrize(("counter", "key", "result"), KNOWN_ANSWERS)
def test_known_answers(counter, key, result):
    assert philox(counter, key) == result
    row = [low + WORD * high for low, high in (key, counter[2:], counter[:2])]
    assert draw("random_bits", np.array([row], "uint64"), "uint32").tolist() == result[:1]


@pytest.mark.parametrize("integer", ["int32", "uint32", "int64", "uint64"])
def test_bits_depend_on_the_arguments_values_and_not_their_types(integer):
    rows = random_rows(integer)
    expected = [block(*row)[0] for row in rows.tolist()]
    assert draw("random_bits", rows, "uint32").tolist() == expected


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_uniform_numbers_are_the_top_bits(dtype):
    rows = random_rows("int32")
    expected = [unit_interval(*block(*row)[:2], dtype) for row in rows.tolist()]
    assert_same(draw("random", rows, dtype), np.array(expected, dtype))


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_normal_numbers_are_box_and_mullers(dtype):
    rows = random_rows("int32")
    expected = [
        math.sqrt(-2 * math.log(1 - unit_interval(a, b, dtype)))
        * math.cos(math.tau * unit_interval(c, d, dtype))
        for a, b, c, d in (block(*row) for row in rows.tolist())
    ]
    tolerance = 32 * np.finfo(dtype).eps
    np.testing.assert_allclose(draw("random_normal", rows, dtype), expected, 0, tolerance)


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
@pytest.mark.parametrize("axis", range(3), ids=["seeds", "streams", "positions"])
def test_normal_distribution(axis, dtype):
    count = 100_000
    x = draw("random_normal", consecutive_rows(axis, count), dtype).astype("float64")
    noise = 1 / math.sqrt(count)
    assert abs(x.mean()) < 4 * noise
    assert abs(x.var() - 1) < 4 * math.sqrt(2) * noise
    assert abs(np.mean(x[1:] * x[:-1])) < 4 * noise
    # Kolmogorov and Smirnov's test, which a true normal sample fails once in a thousand times.
    below = np.array([0.5 * math.erfc(-value / math.sqrt(2)) for value in np.sort(x).tolist()])
    assert abs(below - (np.arange(count) + 0.5) / count).max() < 1.95 * noise


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
@pytest.mark.parametrize("seed", [0, 7, 2**64 - 1])
def test_random_arrays_are_stream_zero(seed, dtype):
    words = np.array([block(seed, 0, n) for n in range(300)], object).T
    first, second = (unit_interval(*pair, dtype).astype(float) for pair in (words[:2], words[2:]))
    assert_same(sg.random((3, 100), seed, dtype), first.astype(dtype).reshape(3, 100))
    normal = np.asarray(sg.normal(300, seed=seed, dtype=dtype))
    expected = np.sqrt(-2 * np.log(1 - first)) * np.cos(2 * np.pi * second)
    assert normal.dtype == dtype
    np.testing.assert_allclose(normal, expected, rtol=0, atol=32 * np.finfo(dtype).eps)


def test_without_a_seed_each_call_differs_and_each_array_stays():
    x, y = sg.random(100), sg.random(100)
    assert (x != y).all()
    assert x.sum() == sg.upload(np.asarray(x)).sum()
    with pytest.raises(TypeError, match="float32 or float64"):
        sg.random(3, dtype="int32")

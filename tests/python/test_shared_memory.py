"""Pinned arrays and from_dlpack."""

import gc
import weakref

import numpy as np
import pytest
from support import ALL_TYPES, assert_same, counting, run_python, side_of

import seengpu as sg

pytestmark = pytest.mark.usefixtures("no_fallback")

SOURCE = """
struct Pair { tag: Int32, weight: Float32 }
@compute fun scale(x: Buffer<Float>, k: Float) { x[global_invocation_id.x] *= k }
@compute fun weigh(x: Buffer<Pair>) { x[global_invocation_id.x].weight = 0.5 }
"""


@pytest.fixture(scope="module")
def lib():
    return sg.compile(SOURCE)


class Exporter:
    """Offers DLPack and nothing else."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


@pytest.fixture(params=["pinned", "pinned_malloc", "from_dlpack"])
def shared(request):
    """An array of 0 to 999, and NumPy's view of it."""
    if request.param == "from_dlpack":
        view = np.arange(1000, dtype="float32")
        return sg.from_dlpack(Exporter(view)), view
    with sg.using(pinned_malloc=request.param == "pinned_malloc"):
        array = sg.pinned(1000, "float32")
    np.asarray(array)[:] = np.arange(1000)
    return array, np.asarray(array)


RAMP = np.arange(1000, dtype="float32")


def test_memory_says_where_it_is(backend):
    assert sg.pinned(4).memory == ("vulkan-mapped" if backend == "gpu" else "host-malloc")
    with sg.using(pinned_malloc=True):
        assert sg.pinned(4).memory == "host-malloc"
    assert sg.from_dlpack(np.zeros(4)).memory == "host-malloc"
    assert sg.zeros(4).memory is None


@pytest.mark.parametrize("shape", [(), (0,), (3, 5)])
def test_pinned_arrays_start_as_zero(shape):
    for dtype in ALL_TYPES:
        assert_same(sg.pinned(shape, dtype), np.zeros(shape, dtype))
        np.asarray(sg.pinned(shape, dtype))[...] = 1  # for the next to find, if it is not cleared


def test_a_kernel_changes_a_pinned_array_with_no_staging_copy(lib, backend):
    p = sg.pinned(100_000, "float32")
    view = np.asarray(p)
    view[:] = np.arange(100_000)
    with counting() as moved:
        lib.scale(p, 2)
        assert_same(view, np.arange(100_000, dtype="float32") * 2)
    assert side_of(sg.report()[-1]) == backend
    assert (moved["staged_bytes"], moved["submissions"]) == (0, int(backend == "gpu"))
    with counting() as moved:
        p.map_inplace(sg.Add(1))
        assert_same(view, np.arange(100_000, dtype="float32") * 2 + 1)
    assert moved["staged_bytes"] == 0


def test_an_ordinary_array_is_staged(lib, backend):
    x = sg.upload(RAMP)
    with counting() as moved:
        lib.scale(x, 2)
        x.tolist()
    assert moved["staged_bytes"] == (8000 if backend == "gpu" else 0)


def test_each_side_sees_the_others_writes(lib, shared):
    array, view = shared
    lib.scale(array, 2)
    view += 1
    lib.scale(array, 3)
    array -= 4
    assert_same(view, (RAMP * 2 + 1) * 3 - 4)
    view[:] = 1
    assert (array.sum(), array[7]) == (1000, 1)


def test_an_operator_has_finished_with_it_when_it_returns(shared):
    array, view = shared
    results = [
        array + 1,
        array.astype("int32"),
        array.map(lambda v: v * 2),
        array.filter(sg.LessThan(5)),
        sg.where(sg.arange(1000) < 5, array, 0),
        array.copy(),
    ]
    view[:] = -1
    expected = [RAMP + 1, RAMP.astype("int32"), RAMP * 2, RAMP[:5], RAMP * (RAMP < 5), RAMP]
    for result, values in zip(results, expected, strict=True):
        assert result.memory is None
        assert_same(result, values)


def test_views_share_it_too(shared):
    array, view = shared
    part = array.reshape(10, 100)[2, ::-1]
    np.asarray(part)[0] = -1
    part[1:3] = sg.upload([-2, -3])
    array[0] = 9
    assert (part.memory, view[0], view[296:301].tolist()) == (
        array.memory,
        9,
        [296, -3, -2, -1, 300],
    )


def test_an_assignment_between_overlapping_arrays_reads_the_old_values():
    host = np.arange(5000)
    sg.from_dlpack(host[1:])[:] = sg.from_dlpack(host[:-1])
    assert host.tolist() == [0, *range(4999)]


def test_only_asarray_gives_a_view(shared):
    array, view = shared
    assert np.shares_memory(np.asarray(array, copy=False), view)
    for copy in (sg.materialize(array), np.array(array), np.asarray(array, "float64")):
        assert not np.shares_memory(copy, view)
        assert np.array_equal(copy, RAMP)


def test_a_view_outlives_close():
    gc.collect()
    before = sg.memory()["host"]
    p = sg.pinned(1000, "float32")
    view = np.asarray(p)
    view[:] = RAMP
    p.close()
    np.asarray(sg.pinned(1000, "float32"))[:] = -1
    assert_same(view, RAMP)
    with pytest.raises(ValueError, match="closed"):
        p.sum()
    assert sg.memory()["host"] == before + 4000
    del view
    assert sg.memory()["host"] == before


def test_structs_can_be_pinned(lib):
    p = sg.pinned(3, lib.Pair)
    view = np.asarray(p)
    view["tag"] = [1, 2, 3]
    lib.weigh(p)
    assert view.tolist() == [(1, 0.5), (2, 0.5), (3, 0.5)]


@pytest.mark.parametrize("part", [np.s_[::-1, ::2], np.s_[1:3, 2:5], np.s_[:0], np.s_[2, 3, ...]])
def test_from_dlpack_keeps_strides(lib, part):
    whole = np.arange(24.0).reshape(4, 6)
    expected = whole.copy()
    expected[part] *= 10
    array = sg.from_dlpack(Exporter(whole[part]))
    lib.scale(array, 10)
    assert_same(whole, expected)
    assert_same(array, expected[part])


def test_from_dlpack_keeps_the_memory_for_as_long_as_it_is_used():
    host = np.arange(5.0)
    alive = weakref.ref(host)
    array = sg.from_dlpack(host)
    second = sg.from_dlpack(array)
    del host, array
    assert second.sum() == 10
    assert alive() is not None
    second.close()
    assert alive() is None


def test_read_only_memory_is_not_written(lib):
    frozen = np.arange(4.0)
    frozen.flags.writeable = False
    repeated = np.lib.stride_tricks.as_strided(np.full(1, 1.5), (4,), (0,))
    for host in (frozen, repeated):
        array = sg.from_dlpack(host)
        with pytest.raises(ValueError, match="read-only"):
            lib.scale(array, 2)
        with pytest.raises(ValueError, match="read-only"):
            array += 1
        assert not np.asarray(array).flags.writeable
        assert array.sum() == host.sum() == 6


@pytest.mark.once
@pytest.mark.parametrize(
    ("data", "error", "text"),
    [
        ([1, 2], TypeError, "__dlpack__, not list"),
        (np.zeros(2, "M8[s]"), TypeError, "datetime64"),
        (np.zeros(2, ">f4"), ValueError, "byte order"),
        (np.zeros(9, "uint8")[1:].view("float32"), ValueError, "not aligned"),
        (Exporter(np.zeros(2, "datetime64[s]")), ValueError, "cannot be shared"),
    ],
)
def test_what_cannot_be_shared(data, error, text):
    with pytest.raises(error, match=text):
        sg.from_dlpack(data)
    with pytest.raises(TypeError, match="in the host's memory"):
        sg.from_dlpack(sg.zeros(2))


@pytest.mark.once
def test_without_vulkan_pinned_memory_is_ordinary():
    script = "import seengpu as sg; p = sg.pinned(3); p += 2; print(p.memory, p.sum())"
    assert run_python(script, SEENGPU_DISABLE_VULKAN="1") == "host-malloc 6.0"

"""Pickles, today's and those that users have stored."""

import base64
import copy
import multiprocessing
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pytest
from support import ALL_TYPES, assert_same, counting, posix

import seengpu as sg
from seengpu import lang

SOURCE = """
const SHIFT = 1
const WEIGHTS = Vec2(1.0, 1.0)
struct Inner { v: Vec2, flags: [UInt8; 3] }
struct Body { mass: Float64, inner: Inner }
@compute fun shift(x: Buffer<Int>) { x[global_invocation_id.x] += SHIFT }
@compute fun weigh(bodies: Buffer<Body>) {
    let i = global_invocation_id.x
    bodies[i].mass = dot(bodies[i].inner.v, WEIGHTS)
}
"""
GLSL = """#version 450
layout(binding = 0) buffer X { int x[]; };
void main() { x[gl_GlobalInvocationID.x] *= 3; }"""
BODY = {"mass": 0.0, "inner": {"v": [1.0, 2.0], "flags": [1, 2, 3]}}


def compiled():
    return sg.compile(SOURCE, "größe.seen", {"SHIFT": 10, "WEIGHTS": (3, 4)})


def again(value):
    return pickle.loads(pickle.dumps(value))


def halver():
    @sg.compute
    def halve(x: sg.Buffer[sg.Int]):
        größe = x[lang.global_invocation_id.x]
        assert größe != 13, "unlucky"
        x[lang.global_invocation_id.x] = größe // 2

    return halve


def names_in(value):
    others = ("builtins ", "tblib")  # once Dask is imported, an error is stored with its traceback
    codes = pickletools.genops(pickle.dumps(value, 3))
    named = {argument for code, argument, _ in codes if code.name == "GLOBAL"}
    return {name for name in named if not name.startswith(others)}


def refusal():
    with pytest.raises(ValueError, match="negative") as caught:
        sg.zeros(-1)
    return caught.value


def after(kernel, values):
    kernel(x := sg.upload(values, "int32"))
    return x.tolist()


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_arrays_of_any_form(dtype):
    values = (np.arange(24).reshape(2, 3, 4) % 5).astype(dtype)
    x, pinned = sg.upload(values), sg.pinned(values.shape, dtype)
    pinned[...] = x
    for form in ["x", "x.T[::-2]", "x * x", "x[x != 0]", "x[:0]", "x[:1, 0, 0].reshape(())"]:
        assert_same(again(eval(form, {"x": x})), eval(form, {"x": values}))
    loaded = again(pinned)
    loaded[0] = 1
    assert loaded.memory is None
    assert_same(pinned, values)


def test_a_nan_keeps_its_bits():
    patterns = np.uint32([0x7FA00001, 0xFFC00002, 0x80000000, 1])
    assert again(sg.upload(patterns.view("float32"))).tobytes() == patterns.tobytes()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_module_keeps_its_constants_and_its_structs_fit_the_originals(protocol):
    lib = compiled()
    stored = pickle.dumps((lib, sg.upload([BODY], lib.Body)), protocol)
    loaded, bodies = pickle.loads(stored)
    assert after(loaded.shift, [1]) == [11]
    for kernel in (loaded.weigh, lib.weigh):
        kernel(fresh := copy.copy(bodies))
        assert fresh.tolist() == [BODY | {"mass": 11.0}]
    assert stored.count(b"fun weigh") == 1


def test_ops():
    ops = again([sg.Add(2**63 - 2), sg.Scale(0.5), sg.Square, sg.Sum])
    assert ops == [sg.Add(2**63 - 2), sg.Scale(0.5), sg.Square, sg.Sum]
    assert sg.upload([1]).map(ops[0]).reduce(ops[3]) == 2**63 - 1


@pytest.mark.once
@pytest.mark.parametrize(("made", "loaded"), [("exact", "fast"), ("fast", "exact")])
def test_a_kernel_keeps_its_math(made, loaded):
    with sg.using(math=made):
        kernels = [compiled().shift, halver()]
    with sg.using(math=loaded):
        for kernel in again(kernels):
            assert sg._core.kernel_recipe(kernel)["math"] == made


def test_a_python_kernel_still_points_at_its_own_line():
    lines = Path(__file__).read_text().splitlines()
    line = 1 + lines.index('        assert größe != 13, "unlucky"')
    loaded = again(halver())
    assert after(loaded, [-3, 8]) == [-2, 4]
    with pytest.raises(sg.CheckError, match=f"line {line} of .*test_pickles.py") as caught:
        after(loaded, [13])
    error = again(caught.value)
    assert (type(error), error.line, str(error)) == (type(caught.value), line, str(caught.value))


@pytest.mark.once
def test_a_kernel_that_arrives_again_is_not_compiled_again():
    stored = pickle.dumps(compiled().shift)
    with sg.using(backend="gpu"):
        after(pickle.loads(stored), [1])
        with counting() as moved:
            after(pickle.loads(stored), [1])
    assert pickle.loads(stored) is pickle.loads(stored)
    assert moved["shader_compiles"] == 0


@pytest.mark.once
def test_what_cannot_be_pickled_says_so():
    for value in (sg.fence(), sg.graph(lambda: None)):
        with pytest.raises(TypeError, match="belongs to this process"):
            pickle.dumps(value)
    (x := sg.zeros(1)).close()
    with pytest.raises(sg.Error, match="closed"):
        pickle.dumps(x)


@pytest.mark.once
def test_a_later_format_is_refused():
    stored = pickle.dumps(sg.Sum, 0).replace(b"(I1\n", b"(I2\n")
    with pytest.raises(ValueError, match="format 2, from a later seengpu"):
        pickle.loads(stored)


@pytest.mark.once
def test_pickles_name_nothing_of_ours_but_the_loader():
    with sg.profile() as profile:
        everything = [sg.zeros(1, compiled().Body), compiled(), halver(), sg.Sum, sg.info()]
    everything += [profile, sg.report(), sg.image([[1]]), sg.zeros(1).dtype, sg.Buffer[sg.Int]]
    everything += [sg.Shared, lang.barrier, refusal()]
    assert names_in(everything) == {"seengpu._pickles load"}


@pytest.mark.once
def test_public_functions_and_classes_are_stored_by_their_public_names():
    public = {name: getattr(sg, name) for name in sg.__all__ if name != "lang"}
    assert names_in(public) <= {"seengpu._pickles load", *(f"seengpu {name}" for name in public)}
    assert again(sg.sqrt) is sg.sqrt


# Users have such pickles too.
MORE_OF_VERSION_1 = (
    b"(cseengpu._pickles\nload\np0\n(I1\nVpicture\n"
    b"g0\n(I1\nVarray\nVuint8\n(I1\nI2\ntC\x02\x07\xfftRtR"
    b"g0\n(I1\nVerror\nVindex\nVtoo far\ntR"
    b"g0\n(I1\nVtype\nVPair\n(Vstruct Pair { a: Int32 }\nt(I2\ntVBuffer\ntR"
    b"g0\n(I1\nVcontainer\nVBuffer\ntR"
    b"g0\n(I1\nVbuiltin\nVabs\ntRl."
)


@pytest.mark.parametrize("load", [lambda stored: stored, again], ids=["stored", "again"])
def test_pictures_errors_and_the_languages_names(load):
    picture, error, pairs, buffer, magnitude = load(pickle.loads(MORE_OF_VERSION_1))
    assert picture.pixels.tolist() == [[7, 255]]
    assert isinstance(error, IndexError)
    assert str(error) == "too far"

    @sg.compute
    def kernel(p: pairs, x: buffer[sg.Int]):
        x[0] = magnitude(x[0])

    assert kernel.parameters[0]["type"] == "Buffer<[Pair; 2]>"
    assert "abs(x[0])" in kernel.source


@pytest.mark.once
def test_version_1_as_it_was_first_written():
    """Users have such pickles, so the file must never be written again."""
    stored = pickle.loads(
        base64.b64decode(Path(__file__).with_name("version_1.pickle.txt").read_text())
    )
    assert_same(stored["array"], np.int16([[1, -2], [300, 4]]))
    assert stored["op"] == sg.Add(1.5)
    assert after(stored["module"].shift, [1]) == [11]
    stored["module"].weigh(stored["bodies"])
    assert stored["bodies"].tolist() == [BODY | {"mass": 11.0}]
    assert after(stored["python kernel"], [-3, 8]) == [-2, 4]
    with sg.using(backend="gpu"):
        assert after(stored["shader"], [2, 5]) == [6, 15]
    assert [row["op"] for row in stored["profile"].rows] == ["sum"]


@pytest.mark.once
def test_a_foreign_shader():
    loaded = again(sg.from_glsl(GLSL, "triple"))
    with sg.using(backend="gpu"):
        assert (loaded.name, after(loaded, [2, 5])) == ("triple", [6, 15])


def shifted(kernel, x, op):
    kernel(x)
    return x.map(op)


@pytest.mark.parametrize("method", ["spawn", posix("forkserver")])
@pytest.mark.once
def test_multiprocessing(method):
    jobs = [(compiled().shift, sg.arange(n), sg.Mul(n)) for n in (3, 5000)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.starmap(shifted, jobs)
    for result, n in zip(results, (3, 5000), strict=True):
        assert_same(result, (np.arange(n) + 10) * n)

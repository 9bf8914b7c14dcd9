"""Fences and streams."""

import asyncio
import gc
import itertools

import numpy as np
import pytest
from support import assert_same, counting, run_python

import seengpu as sg

pytestmark = pytest.mark.usefixtures("no_fallback")


def test_a_fence_starts_the_work_before_it(backend):
    x = sg.upload([1.0, 2.0])
    with counting() as moved:
        x += 1
        fence = sg.fence()
    assert moved["submissions"] == int(backend == "gpu")
    assert fence.wait() is True
    assert fence.done() is True
    assert fence.wait(timeout=0) is True
    assert x.tolist() == [2, 3]


def test_a_fence_can_be_awaited():
    async def double(values):
        x = (sg.upload(values) * 2).eval()
        await (fence := sg.fence())
        return fence.done(), x.tolist()

    async def both():
        return await asyncio.gather(double([1]), double([2]))

    assert asyncio.run(both()) == [(True, [2]), (True, [4])]


# The work is doubled until it outlasts the two calls that follow it, whatever the device.
SLOW_WORK = """
import seengpu as sg
from seengpu import stdgpu
lib = sg.compile('''@compute fun churn(x: Buffer<Int32>) {
    var v = x[global_invocation_id.x]
    for i in 0..1000 { v = v * v + i }
    x[global_invocation_id.x] = v
}''')
# A launch that is too long is cut into pieces, and waited for. So each size has several tries.
for power in sorted([*range(14, 28)] * 6):
    x = sg.zeros(1 << power, "int32").eval()
    early = sg.fence()
    early.wait()
    lib.churn(x)
    fence = sg.fence()
    answers = fence.done(), fence.wait(timeout=1e-4), early.done()
    if answers == (False, False, True):
        break
print(stdgpu.vulkanTimelineSemaphore(), *answers, fence.wait(timeout=100), fence.done())
"""


@pytest.mark.once
@pytest.mark.parametrize("timeline", [True, False])
def test_a_wait_can_time_out(timeline):
    output = run_python(SLOW_WORK, SEENGPU_BACKEND="gpu", SEENGPU_TIMELINE=str(timeline))
    assert output == f"{timeline} False False True True True"


@pytest.mark.once
def test_bad_timeouts():
    for timeout, error in [(-1, ValueError), (float("nan"), ValueError), ("1", TypeError)]:
        with pytest.raises(error, match="timeout must be"):
            sg.fence().wait(timeout)


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_a_stream_of_100_chunks_holds_no_more_than_depth(depth):
    length, taken, ahead, held = 4096, [], [], []
    buffer = np.empty(length, "float32")  # which the source uses again for each chunk

    def chunks():
        for i in range(100):
            taken.append(i)
            buffer[:] = np.arange(length) + i
            yield buffer

    gc.collect()
    before = sum(sg.memory().values())
    for i, result in enumerate(sg.stream(sg.Scale(2), chunks(), depth=depth)):
        ahead.append(len(taken) - i)
        held.append(sum(sg.memory().values()) - before)
        assert_same(result, (np.arange(length, dtype="float32") + i) * 2)
        result.close()
    assert (len(ahead), max(ahead), max(held)) == (100, depth, depth * buffer.nbytes)


def test_a_result_is_already_on_its_way_back():
    results = sg.stream(lambda v: v * v, ([i, i + 1] for i in itertools.count()), depth=3)
    first, second = next(results), next(results)
    with counting() as moved:
        assert first.tolist() == [0, 1]
    assert moved["submissions"] == 0
    sg.compile("@compute fun clear(x: Buffer<Int>) { x[0] = 0 }").clear.launch(1, second)
    assert second.tolist() == [0, 4]


def test_chunks_may_differ():
    chunks = [[1, 2], np.zeros((0, 2), "int8"), sg.arange(3.0), sg.pinned(1), np.ones((2, 1), "u1")]
    for result, chunk in zip(sg.stream(sg.Add(1), chunks), chunks, strict=True):
        assert_same(result, np.asarray(chunk) + 1)
    assert list(sg.stream(sg.Add(1), [])) == []


def test_the_results_before_a_bad_chunk_arrive():
    results = sg.stream(sg.Add(1), [[1], [2], "three", [4]], depth=4)
    assert [next(results).tolist(), next(results).tolist()] == [[2], [3]]
    with pytest.raises(TypeError, match="three"):
        next(results)


@pytest.mark.once
def test_bad_streams_fail_at_the_call():
    for arguments, error, text in [
        ((3, []), TypeError, "an op or a function, not int"),
        ((sg.Square, 3), TypeError, "iterable of chunks"),
        ((sg.Square, [], 0), ValueError, "1 or more, not 0"),
        ((sg.Square, [], 1.5), TypeError, "an integer, not float"),
    ]:
        with pytest.raises(error, match=text):
            sg.stream(*arguments)

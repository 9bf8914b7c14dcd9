"""A job on two worker processes, which get its kernel, op and array as pickles."""

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster, get_client
from support import assert_same

import seengpu as sg

pytestmark = pytest.mark.once

SOURCE = """
const ROUNDS = 1
@compute fun swirl(x: Buffer<Float>) {
    let i = global_invocation_id.x
    for round in 0..ROUNDS { x[i] = sin(x[i] * 3.0) / (exp(x[i]) + 0.1) }
}"""


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as connected:
        yield connected


def computed(job):
    """Dask tries for ever to fetch a result that cannot be pickled."""
    return get_client().compute(job).result(timeout=120)


def test_two_workers_give_the_bits_of_one_process(client):
    def step(block, kernel, op, weights):
        x = sg.upload(block).map(op) * weights
        kernel(x)
        return np.asarray(x.cumsum(axis=1))

    values = np.random.default_rng(0).random((64, 2000), "float32")
    given = {
        "kernel": sg.compile(SOURCE, constants={"ROUNDS": 5}).swirl,
        "op": sg.Scale(1.5),
        "weights": sg.random(2000, seed=2, dtype="float32"),
    }
    expected = np.concatenate([step(block, **given) for block in np.split(values, 16)])

    # One worker computes on Vulkan and the other on the CPU.
    first, second = client.nthreads()
    client.run(sg.configure, backend="prefer_gpu", min_len=0, workers=[first])
    client.run(sg.configure, backend="cpu", workers=[second])
    job = da.from_array(values, chunks=(4, -1)).map_blocks(step, meta=values[:0], **given)
    assert_same(computed(job), expected)
    ran_on = client.run(lambda: {row["backend"] for row in sg.report()})
    assert ran_on[first] == {"vulkan"}
    assert ran_on[second] and "vulkan" not in ran_on[second]


def test_blocks_may_stay_our_arrays(client):
    blocks = da.arange(100, chunks=25).map_blocks(sg.upload, meta=np.empty(0, "int64"))
    assert_same(computed(np.sqrt(blocks * 2)), np.sqrt(np.arange(100) * 2))

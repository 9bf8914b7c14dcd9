"""Large copies, which go in pieces and on several threads."""

import numpy as np
import pytest
from support import assert_same, counting, run_python

import seengpu as sg

MIB = 1 << 20


def pattern(size):
    return np.random.default_rng(size).integers(0, 256, size, "uint8")


@pytest.mark.parametrize("threads", [1, 5])
@pytest.mark.parametrize("size", [MIB - 1, MIB + 1, 2 * MIB, 9 * MIB + 3])
def test_every_byte_goes_up_and_comes_down(size, threads):
    data = pattern(size + 1)[1:]  # at an odd address
    with sg.using(threads=threads):
        x = sg.upload(data)
        x[:1] += 1  # so that the host's copy is dropped
        data[:1] += 1
        assert_same(x, data)
        assert_same(x[12345:-7], data[12345:-7])
        assert sg.frombytes(data.tobytes(), "uint8").tobytes() == data.tobytes()


@pytest.mark.once
@pytest.mark.parametrize("threads", [2, 3], ids=["imported", "staged"])
def test_a_transfer_of_more_pieces_than_are_in_flight(threads):
    data = np.arange(35 * MIB + 5, dtype="int32")
    with sg.using(backend="gpu", threads=threads), counting() as moved:
        assert np.array_equal(sg.upload(data), data)
    assert moved["staged_bytes"] == 2 * data.nbytes


@pytest.mark.once
def test_memory_that_a_driver_may_refuse_to_import(tmp_path):
    data = pattern(33 * MIB)
    data.tofile(tmp_path / "data")
    with sg.using(backend="gpu", threads=1), counting() as moved:
        assert np.array_equal(sg.upload(np.memmap(tmp_path / "data", mode="r")), data)
    assert moved["staged_bytes"] == 2 * data.nbytes


def test_upload_has_finished_with_the_data_when_it_returns():
    sg.ones(1, "int32").max()
    data = np.ones(2 * MIB, "int32")
    x = sg.upload(data)
    data[:] = 0
    assert x.min() == 1


@pytest.mark.once
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("settings", "sides"),
    [
        ({"backend": "gpu"}, ["device"]),
        ({"backend": "prefer_gpu"}, ["host", "device"]),
        ({"backend": "prefer_gpu", "min_len": 1 << 30}, ["host"]),
        ({"backend": "cpu"}, ["host"]),
    ],
)
def test_where_a_large_upload_goes_at_once(settings, sides, threads):
    data = pattern(9 * MIB + 3)
    with sg.using(backend="gpu"):
        sg.ones(1, "int32").max()
    with sg.using(**settings, threads=threads):
        before = sg.memory()
        x = sg.upload(data)
        grown = {name: size - before[name] for name, size in sg.memory().items()}
    assert grown == {"host": 0, "device": 0} | dict.fromkeys(sides, data.nbytes)
    assert_same(x, data)
    with sg.using(backend="gpu"):
        assert_same(x.copy(), data)


@pytest.mark.once
@pytest.mark.parametrize("setting", ["gpu", "prefer_gpu"])
def test_an_upload_that_the_device_has_no_room_for_waits_on_the_host(setting):
    data = np.arange(2 * MIB, dtype="int32")
    with sg.using(backend=setting), counting() as moved:
        sg.configure(fault="oom:1")
        x = sg.upload(data)
        assert sg.configure()["fault"] is None
        assert_same(x, data)
    assert moved["staged_bytes"] == 0


@pytest.mark.once
def test_an_upload_outlives_a_device_that_is_lost_half_way():
    script = """
import numpy as np, seengpu as sg
sg.configure(backend="prefer_gpu", min_len=0)
sg.ones(1, "int32").max()
data = np.arange(1 << 22, dtype="int32")
sg.configure(fault="lost:2")
x = sg.upload(data)
print(sg.last_issue()["kind"], np.array_equal(x + 1, data + 1))
"""
    assert run_python(script) == "device_lost True"

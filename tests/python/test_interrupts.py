"""Ctrl-C stops long work, and leaves the process fit for more."""

import pytest
from support import run_python

pytestmark = pytest.mark.once

START = '''
import faulthandler, signal, threading, time, numpy as np, seengpu as sg
faulthandler.dump_traceback_later(240, exit=True)
signal.signal(signal.SIGINT, signal.default_int_handler)  # even if the test run ignores it

lib = sg.compile("""
@compute fun spin(x: Buffer<Int>) { while x[global_invocation_id.x] >= 0 {} }
@compute fun meet(x: Buffer<Int>) { for round in 0..0x7fffffff { loop { barrier() } } }
@compute fun wide(x: Buffer<Int>) { if global_invocation_id.y == 0x7fffffff { x[0] = 1 } }
@compute fun talk(x: Buffer<Int>) { print("begun"); loop {} }
""")
x = sg.zeros(4096, "int32").eval()

def interrupt(work, note=lambda: None, once=False):
    """The other thread only runs if the work lets it. It presses until the work has stopped."""
    def press():
        while not stopped.wait(0.3):
            signal.raise_signal(signal.SIGINT)
            if once:  # work that ends in its own time would race with a later press
                return
    stopped = threading.Event()
    threading.Thread(target=press, daemon=True).start()
    try:
        work()
    except KeyboardInterrupt:
        stopped.set()
        note()
        print("stopped")
'''
FIT = "\nprint(sg.arange(100_000).sum())"
STOPPED_AND_FIT = ["stopped", "4999950000"]


def run(script, **environment):
    usual = {"SEENGPU_BACKEND": "cpu", "SEENGPU_CPU_TIER": "auto"}
    return run_python(START + script, **usual | environment).split()


@pytest.mark.parametrize("tier", ["interpreter", "auto", "native"])
def test_endless_kernels(tier):
    script = """
for name, threads in [("spin", 4096), ("meet", 256), ("wide", (2**31 - 1, 2**30))]:
    lib.spin.launch(1, sg.full(1, -1, "int32"))
    interrupt(lambda: getattr(lib, name).launch(threads, x))"""
    assert run(script + FIT, SEENGPU_CPU_TIER=tier) == ["stopped"] * 2 + STOPPED_AND_FIT


@pytest.mark.parametrize("setting", ["cpu", "prefer_gpu"])
def test_a_graph_that_runs_for_ever(setting):
    script = "interrupt(lambda: sg.graph(lambda: x.__iadd__(1)).run(times=10**12))"
    assert run(script + FIT, SEENGPU_BACKEND=setting) == STOPPED_AND_FIT


def test_what_was_printed_is_shown():
    script = "interrupt(lambda: lib.talk.launch(1, x))"
    assert run(script + FIT, SEENGPU_CHECK="1") == ["begun", *STOPPED_AND_FIT]


@pytest.mark.parametrize("threads", ["1", "2"])
def test_a_routine(threads):
    script = """
a = sg.ones((6000, 6000), "int64").eval()  # their product takes minutes
interrupt(lambda: ((a @ a).eval(), print("finished")))"""
    assert run(script + FIT, SEENGPU_THREADS=threads) == STOPPED_AND_FIT


def test_a_fused_reduction():
    script = """
row = sg.arange(1 << 18)
y = (row[:, None] + row) % 2
interrupt(y.sum)
print(row.sum())"""
    assert run(script, SEENGPU_THREADS="1") == ["stopped", str(sum(range(1 << 18)))]


def test_an_assignment_in_place_leaves_its_expression_right():
    script = """
def sines(v):
    for _ in range(10):
        v = sg.sin(v)
    return v
expected = sines(sg.full(1, 0.5, "float64")).tolist()
x = sg.full(1 << 23, 0.5, "float64").eval()
y = sines(x)
interrupt(lambda: (x.__setitem__(..., y), time.sleep(60)), once=True)
print(np.unique(np.asarray(y)).tolist() == expected)"""
    assert run(script, SEENGPU_THREADS="1", SEENGPU_CPU_TIER="interpreter") == ["stopped", "True"]


@pytest.mark.posix
def test_a_wait_for_the_compiler(tmp_path):
    compiler, gate = tmp_path / "cc", tmp_path / "gate"
    compiler.write_text(f'#!/bin/sh\nuntil [ -e {gate} ]; do sleep 0.05; done\nexec cc "$@"\n')
    compiler.chmod(0o755)
    script = f"""
stop = sg.upload([-1], "int32")
with sg.using(cpu_tier="native"):
    interrupt(lambda: lib.spin(stop))
    open({str(gate)!r}, "w").close()
    lib.spin(stop)
print(sg._core.counters()["native_compiles"])"""
    try:
        assert run(script, CC=str(compiler), SEENGPU_CACHE_DIR=str(tmp_path)) == ["stopped", "1"]
    finally:
        gate.touch()


def test_a_wait_for_the_gpu_whose_work_runs_on():
    script = """
churn = sg.from_glsl('''#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer X { uint x[]; };
void main() {
    uint v = x[gl_GlobalInvocationID.x];
    for (int round = 0; round < 30000; round++) v = v * 3 + 1;
    x[gl_GlobalInvocationID.x] = v;
}''')  # Such a shader is never cut into pieces.
length, seconds = 256, 0
while seconds < 0.7:  # however fast the device is
    length *= 2
    y, start = sg.zeros(length, "uint32"), time.perf_counter()
    churn(y)
    sg.sync()
    seconds = time.perf_counter() - start if length > 512 else 0
churn(y)
interrupt(lambda: (sg.sync(), print("finished")), note=lambda: print(sg.fence().done()))
print((np.asarray(y) == (pow(3, 60000, 2**33) - 1) // 2).all())"""
    assert run(script, SEENGPU_BACKEND="gpu") == ["False", "stopped", "True"]


def test_a_long_launch_on_the_gpu_stops_between_its_pieces():
    script = """
long = sg.compile('''@compute fun long(x: Buffer<Int>) {
    var v = global_invocation_id.x ^ global_invocation_id.y
    for round in 0..30000 { v = v * v + 1 }
    if v == 0 { x[0] = 1 }
}''').long
interrupt(lambda: long.launch((2**30, 2**10), x))"""
    assert run(script + FIT, SEENGPU_BACKEND="gpu") == STOPPED_AND_FIT


def test_a_wait_for_another_thread_which_runs_on_to_the_exit():
    script = """
other = threading.Thread(target=lib.spin, args=(x,), daemon=True)
other.start()
def work():
    while True:
        x.sum()
interrupt(work)
print(other.is_alive())"""
    assert run(script) == ["stopped", "True"]


def test_a_handler_of_the_scripts_own_gets_the_result_of_one_press_and_not_of_two():
    script = """
signal.signal(signal.SIGINT, lambda *_: print("noted"))
flag = np.zeros(1, "int32")
def press_once():
    time.sleep(0.2)
    signal.raise_signal(signal.SIGINT)
    time.sleep(0.2)
    flag[0] = -1
threading.Thread(target=press_once).start()
lib.spin(flag)
interrupt(lambda: lib.spin(x))"""
    assert run(script, SEENGPU_CPU_TIER="interpreter") == ["noted", "noted", "stopped"]


@pytest.mark.posix
def test_the_hosts_handler_is_put_back():
    script = """
import ctypes
def handler():
    action = ctypes.create_string_buffer(256)
    ctypes.CDLL(None).sigaction(signal.SIGINT, None, action)
    return action.raw[:8]
before = handler()
lib.spin(sg.full(1, -1, "int32"))
interrupt(lambda: lib.spin(x))
print(handler() == before)"""
    assert run(script) == ["stopped", "True"]

"""Calls that wait, compile or run a CPU kernel let other threads' unrelated calls go on.

No test is timed. One thread's call cannot end until the other's work is done, so a failure is a
deadlock, which the script's watchdog reports.
"""

import shutil

import pytest
from support import run_python

pytestmark = pytest.mark.once

PRELUDE = '''
import faulthandler, os, signal, threading, time, warnings
import numpy as np, seengpu as sg
faulthandler.dump_traceback_later(240, exit=True)
lib = sg.compile("""
@compute fun hold(flags: Buffer<Int32>, x: Buffer<Int>) {
    atomic_add(flags[0], 1)
    while atomic_add(flags[1], 0) == 0 {}
    x[global_invocation_id.x] += 1
}
// A driver may end a long loop, so each of many workgroups waits for a while. A GPU need not see
// the host's write, and then takes some seconds.
@compute(workgroup_size = 1) fun linger(flag: Buffer<Int32>) {
    for round in 0..30000 {
        if atomic_add(flag[0], 0) != 0 { break }
    }
}
@compute fun triple(x: Buffer<Int>) { x[global_invocation_id.x] *= 3 }
@compute fun positive(x: Buffer<Int>) { assert(x[global_invocation_id.x] > 0) }
""")

def start(function, *arguments):
    thread = threading.Thread(target=function, args=arguments)
    thread.start()
    return thread

def until(condition):
    while not condition():
        time.sleep(0.001)

def unrelated_work():
    values = np.arange(300_000)
    with sg.using(backend="cpu"):
        x = sg.upload(values)
        lib.triple(x)
        assert x.shape == values.shape and x.sum() == 3 * values.sum()
        assert sg.sort(-x)[0] == -3 * values[-1]

class Holding:
    """A block during which another thread's kernel, which then adds 1 to x, is running."""
    def __init__(self, x, invocations=1):
        self.flags = np.zeros(2, "int32")
        self.thread = start(lib.hold.launch, invocations, self.flags, x)
    def __enter__(self):
        until(lambda: self.flags[0])
    def __exit__(self, *error):
        self.flags[1] = 1
        self.thread.join()
'''


def run(script, **environment):
    return run_python(PRELUDE + script, **{"SEENGPU_BACKEND": "cpu"} | environment)


@pytest.mark.parametrize("tier", ["interpreter", "native"])
def test_unrelated_work_goes_on_beside_kernels_that_fill_the_pool(tier):
    script = """
x, y = sg.zeros(100_000, "int64"), sg.zeros(1, "int64")
with Holding(x, 100_000), Holding(y):
    unrelated_work()
    before = sg.memory()["host"]
    unrelated_work()
    assert sg.memory()["host"] == before
print(x.sum(), y.sum())"""
    assert run(script, SEENGPU_CPU_TIER=tier, SEENGPU_THREADS="3") == "100000 1"


def test_related_calls_wait_and_see_the_whole_result():
    script = """
memory = np.zeros(4, "int64")
x, other = sg.zeros(4, "int64").eval(), sg.ones(4, "int64").eval()
view, shared, alias = x[:2], sg.from_dlpack(memory), sg.from_dlpack(memory[:2])
graph = sg.graph(lambda: lib.triple(x))

def after_kernel(target, function):
    seen = []
    with Holding(target):
        waiting = start(lambda: seen.append(function()))
        unrelated_work()
        assert not seen
    waiting.join()
    return seen[0]

print(
    after_kernel(x, lambda: x[0]),
    after_kernel(x, lambda: view.sum()),
    after_kernel(x, lambda: (other + x).sum()),
    after_kernel(x, lambda: graph.run() or x[0]),
    after_kernel(shared, lambda: alias[0]),
    after_kernel(shared, lambda: sg.upload(memory)[0]),
    after_kernel(memory, lambda: shared[0]),
)"""
    assert run(script) == "1 2 7 12 1 2 3"


def test_a_drop_waits_only_if_the_running_call_can_reach_the_array():
    script = """
x = sg.zeros(1 << 16, "int64").eval()
view, apart = x[1:], sg.zeros(1 << 16, "int64").eval()
with Holding(x):
    before = sg.memory()["host"]
    del x, view, apart
    print(before - sg.memory()["host"])
print(sg.memory()["host"])"""
    assert run(script).split() == [str(8 << 16), "0"]


def test_a_call_keeps_the_settings_that_it_started_with():
    """A strided argument is copied back by a second launch."""
    script = """
x = sg.zeros(4, "int64").eval()
with Holding(x[::2]):
    sg.configure(check=True)
print(sg.report()[-1]["op"], sg.report()[-1]["reason"])"""
    assert run(script) == "map backend is cpu"


def test_ctrl_c_ends_the_wait_for_a_related_call():
    script = """
x = sg.zeros(1, "int64").eval()
with Holding(x):
    try:
        threading.Timer(0.2, signal.raise_signal, (signal.SIGINT,)).start()
        x.sum()
    except KeyboardInterrupt:
        print("stopped")
print(x.sum())"""
    assert run(script).split() == ["stopped", "1"]


@pytest.mark.posix
def test_a_fork_waits_for_a_parked_call(tmp_path):
    script = """
warnings.simplefilter("ignore", DeprecationWarning)
x = sg.zeros(1, "int64").eval()
# A fork holds the GIL, so it is a shell that ends the kernel, through a mapped file.
flags = np.memmap(os.environ["FLAGS"], "int32", "w+", shape=2)
start(lib.hold.launch, 1, flags, x)
until(lambda: flags[0])
command = 'sleep 0.2; printf xxxxx 1<>"$FLAGS"'
os.posix_spawn("/bin/sh", ["sh", "-c", command], os.environ)
child = os.fork()
if not child:
    unrelated_work()
    os._exit(int(x[0]))
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))"""
    assert run(script, FLAGS=str(tmp_path / "flags")) == "1"


@pytest.mark.posix
def test_unrelated_work_goes_on_while_two_calls_wait_for_the_c_compiler(tmp_path):
    compiler = tmp_path / "cc"
    compiler.write_text(
        f"#!/bin/sh\ntouch {tmp_path}/started\n"
        f"until [ -e {tmp_path}/go ]; do sleep 0.01; done\n"
        f'exec {shutil.which("cc")} "$@"\n'
    )
    compiler.chmod(0o755)
    script = f"""
arrays = [sg.upload(np.arange(5)) for _ in range(2)]
def natively(x):
    with sg.using(cpu_tier="native"):
        lib.triple(x)
threads = [start(natively, x) for x in arrays]
until(lambda: os.path.exists("{tmp_path}/started"))
unrelated_work()
open("{tmp_path}/go", "w").close()
for thread in threads:
    thread.join()
print([x.sum() for x in arrays], sg._core.counters()["native_compiles"])"""
    environment = {"SEENGPU_CACHE_DIR": str(tmp_path / "cache"), "SEENGPU_CPU_TIER": "interpreter"}
    assert run(script, CC=str(compiler), **environment) == "[30, 30] 1"


@pytest.mark.parametrize("timeline", ["1", "0"])
def test_unrelated_work_goes_on_while_calls_wait_for_the_gpu(timeline):
    """One waits for its kernel, one to read, one for an assertion, and one for all work."""
    script = """
flag, (x, y, z) = sg.pinned(1, "int32"), [sg.arange(5).eval() for _ in range(3)]
stop, results, threads = np.asarray(flag), [], []
lib.triple(x), lib.positive(y + 1), sg.sync()
def fail():
    try:
        lib.positive(y)
    except AssertionError:
        results.append("its own")
def submitted():
    return sg._core.counters()["submissions"]
def read():
    results.append(np.asarray(x).sum())
for function in (lambda: lib.linger.dispatch(1 << 17, flag), read, fail):
    before = submitted()
    threads.append(start(function))
    until(lambda: submitted() > before)
threads.append(start(sg.sync))
unrelated_work()
lib.triple(z)
were_waiting = all(thread.is_alive() for thread in threads)
stop[0] = 1
for thread in threads:
    thread.join()
print(were_waiting, *sorted(map(str, results)), z.sum())"""
    assert run(script, SEENGPU_BACKEND="gpu", SEENGPU_TIMELINE=timeline) == "True 30 its own 30"


def test_calls_get_in_while_a_shader_is_compiled(tmp_path):
    """Under one lock, no other call could find a program that is made and not yet dispatched."""
    script = """
x = sg.arange(5).eval()
def undispatched():
    counters = sg._core.counters()
    return counters["programs"] - counters["dispatches"]
before, has_seen = undispatched(), False
while not has_seen:
    k = time.monotonic_ns() % 10**9
    thread = start(sg.compile(f"@compute fun f(x: Buffer<Int>) {{ x[0] = {k} }}").f, x)
    while thread.is_alive():
        has_seen |= undispatched() > before
print(x[0] == k)"""
    assert run(script, SEENGPU_BACKEND="gpu", SEENGPU_CACHE_DIR=str(tmp_path)) == "True"


@pytest.mark.parametrize("threads", ["2", "3"], ids=["imported", "staged"])
def test_large_transfers_of_several_threads_share_the_staging_ring(threads):
    script = """
from concurrent.futures import ThreadPoolExecutor
def round_trip(k):
    values = np.arange(k, k + (5 << 20))
    return (np.asarray(sg.upload(values)) == values).all()
with ThreadPoolExecutor(4) as pool:
    print(sum(pool.map(round_trip, range(8))))"""
    assert run(script, SEENGPU_BACKEND="gpu", SEENGPU_THREADS=threads) == "8"


@pytest.mark.parametrize("trouble", ["memory_limit=3 << 20", 'fault="lost:40"', "timeline=False"])
def test_threads_share_a_troubled_device(trouble):
    """Their arrays are evicted, checkpointed and rebuilt by each other's calls."""
    script = f"""
from concurrent.futures import ThreadPoolExecutor
warnings.simplefilter("ignore")
sg.configure(min_len=0, {trouble})
common = sg.upload(np.arange(40_000))
def work(k):
    values = np.arange(40_000) + k
    x = sg.upload(values)
    graph = sg.graph(lambda: lib.triple(x))
    for round in range(12):
        with sg.using(backend="cpu" if (round + k) % 4 == 0 else "prefer_gpu"):
            x += common if round % 6 == k else round
            values += np.arange(40_000) if round % 6 == k else round
            lib.triple(x), graph.run(2)
            values *= 27
            memory = values.copy()
            lib.triple(memory)
            assert (memory == values * 3).all() and (x ^ k).sum() == (values ^ k).sum()
            assert (np.asarray(x) == values).all()
    return k
with ThreadPoolExecutor(6) as pool:
    print(sum(pool.map(work, range(6))))"""
    assert run(script, SEENGPU_BACKEND="prefer_gpu") == "15"

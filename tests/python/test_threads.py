"""Many threads, and forks in the middle of their work."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import posix, run_python

import seengpu as sg

SCALE = "@compute fun scale(x: Buffer<Int>, k: Int) { x[global_invocation_id.x] *= k }"


def test_many_threads_compile_launch_and_drop(backend):
    values = np.arange(50_000)
    shared = sg.upload(values)

    def work(k):
        with sg.using(backend=backend, threads=1 + k % 3):
            x = shared + k
            sg.compile(SCALE).scale(x, k)
            return x.sum(), sg.sort(-x)[0]

    with ThreadPoolExecutor(16) as pool:
        results = list(pool.map(work, range(48)))
    assert results == [(((values + k) * k).sum(), -(values[-1] + k) * k) for k in range(48)]


@pytest.mark.once
def test_other_threads_run_during_a_kernel():
    """The kernel waits for the main thread, which first waits for the kernel."""
    script = '''
import threading, numpy as np, seengpu as sg
flags = np.zeros(2, "int32")
wait = sg.compile("""@compute fun wait(flags: Buffer<Int>) {
    atomic_add(flags[0], 1)
    while atomic_add(flags[1], 0) == 0 {}
}""").wait
thread = threading.Thread(target=wait.launch, args=(1, flags))
thread.start()
while thread.is_alive():
    flags[1] = flags[0]
print(flags)'''
    assert run_python(script, SEENGPU_BACKEND="cpu") == "[1 1]"


@pytest.mark.once
@pytest.mark.parametrize("method", [posix("fork"), posix("forkserver"), "spawn"])
def test_multiprocessing_while_a_thread_computes(tmp_path, method):
    (tmp_path / "worker.py").write_text(
        "import seengpu as sg\ndef total(k): return int((sg.arange(1 << 20) * k).sum())"
    )
    script = f"""
import multiprocessing, sys, threading, warnings
warnings.simplefilter("ignore", DeprecationWarning)
sys.path.insert(0, {str(tmp_path)!r})
from worker import total
done = threading.Event()
def churn():
    while not done.is_set():
        total(1)
thread = threading.Thread(target=churn)
thread.start()
with multiprocessing.get_context({method!r}).Pool(2) as pool:
    print(pool.map(total, range(4)))
done.set()
"""
    expected = [k * sum(range(1 << 20)) for k in range(4)]
    assert run_python(script, SEENGPU_BACKEND="cpu", SEENGPU_THREADS="2") == str(expected)

"""The native tier: its bits with each compiler, when it takes over, and doing without it."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, posix, run_python

import seengpu as sg

pytestmark = pytest.mark.once

COMPILERS = ["gcc", posix("clang")]

# A launch of `count` takes the interpreter about a millisecond for each thousand rounds.
PRELUDE = """
import os, time, numpy as np, seengpu as sg
sg.configure(backend="cpu", threads=2)
count = sg.compile('''@compute fun count(x: Buffer<UInt>, rounds: Int) {
    for round in 0..rounds { x[global_invocation_id.x] = x[global_invocation_id.x] * 3 + 1 }
}''').count

def launch(rounds, length=4096):
    x = np.zeros(length, "uint32")
    count(x, rounds)
    assert (x == (pow(3, rounds, 2**33) - 1) // 2).all()
    return sg.report()[-1]

def settle():
    "Launches until there is native code, or a reason why not."
    while (row := launch(5000))["backend"] != "native" and ";" not in row["reason"]:
        pass
    return row["backend"] + ": " + row["reason"]

def compiles():
    return sg._core.counters()["native_compiles"]
"""


@pytest.fixture
def run(tmp_path):
    def run_script(script, **environment):
        usual = {"SEENGPU_CACHE_DIR": str(tmp_path / "cache"), "SEENGPU_CPU_TIER": "auto", "CC": ""}
        return run_python(PRELUDE + script, **usual | environment)

    return run_script


def program(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("batch", range(3))
def test_random_kernels(compiler, batch, long_run):
    first, count = 1000 * batch + 500 * (compiler == "clang"), 300 if long_run else 5
    checked = run_python(
        f"""
import sys
sys.path.insert(0, {os.path.dirname(__file__)!r})
from generator.kernels import RandomKernel
from generator.runs import check_kernel
cases = map(RandomKernel, range({first}, {first + count}))
print({{check_kernel(case, case.expected(), backend="cpu")["backend"] for case in cases}})
""",
        CC=compiler,
        SEENGPU_CPU_TIER="native",
        SEENGPU_TEST_SIMD=["sse2", "avx2", "widest"][batch],
    )
    assert checked == "{'native'}"


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("simd", ["sse2", "avx2", "widest"])
def test_the_library_has_the_interpreters_bits(compiler, simd):
    def fingerprint(**environment):
        script = Path(__file__).with_name("fingerprint.py").read_text()
        return run_python(script, **environment).splitlines()

    native = fingerprint(SEENGPU_CPU_TIER="native", CC=compiler, SEENGPU_TEST_SIMD=simd)
    assert native == fingerprint(SEENGPU_CPU_TIER="interpreter")


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("simd", ["sse2", "avx2", "widest"])
def test_loads_in_short_steps_reach_both_ends_of_a_buffer(compiler, simd):
    script = """
import numpy as np, seengpu as sg
STEPS, COUNT = (-4, -3, -2, -1, 2, 3, 4), 256
for name, dtype in [("Int8", "int8"), ("UInt16", "uint16"), ("Float64", "float64")]:
    buffers = ", ".join(f"x{row}: Buffer<{name}>" for row in range(len(STEPS)))
    loads = "; ".join(
        f"out[{row * COUNT} + i] = x{row}[i * {step} + {max(-step, 0) * (COUNT - 1)}]"
        for row, step in enumerate(STEPS)
    )
    kernel = sg.compile(
        f"@compute fun pick(out: Buffer<{name}>, {buffers}) "
        f"{{ let i = global_invocation_id.x; {loads} }}"
    ).pick
    inputs = [(np.arange((COUNT - 1) * abs(step) + 1) * 7).astype(dtype) for step in STEPS]
    out = np.zeros((len(STEPS), COUNT), dtype)
    kernel.launch(COUNT, out, *inputs)
    assert (out == [x[::step] for x, step in zip(inputs, STEPS)]).all()
print({row["backend"] for row in sg.report()})
"""
    settings = {"SEENGPU_BACKEND": "cpu", "SEENGPU_CPU_TIER": "native", "SEENGPU_TEST_SIMD": simd}
    assert run_python(script, CC=compiler, **settings) == "{'native'}"


@pytest.mark.parametrize("dtype", ["float32", "float64", "uint8"])
def test_a_result_that_is_written_past_the_cache(dtype):
    a = np.resize(np.arange(100, dtype=dtype), (40 << 20) // np.dtype(dtype).itemsize + 3)
    out = sg.zeros(a.size + 1, dtype)
    with sg.using(cpu_tier="native"):
        assert_same(sg.upload(a) + 1, a + 1)
        out[1:] = sg.upload(a) + 1
    assert_same(out[1:], a + 1)


def test_small_work_starts_no_compiler(run):
    script = """
for length in range(100):
    (sg.arange(length) + 1).eval()
print({row["backend"] for row in sg.report()}, compiles())
"""
    assert run(script) == "{'interpreter'} 0"


def test_repeated_work_moves_to_native_code_which_the_next_process_finds(run):
    script = "print(launch(1)['backend'], settle(), compiles())"
    assert run(script) == "interpreter native: backend is cpu 1"
    assert run(script) == "interpreter native: backend is cpu 0"


def test_native_code_takes_over_in_the_middle_of_a_launch(run):
    run("settle()")
    script = "print(launch(5000, 1 << 18)['backend'], launch(1)['backend'], compiles())"
    assert run(script) == "interpreter native 0"


@pytest.mark.posix
def test_another_compiler_or_vector_set_has_its_own_code(run, tmp_path):
    script = "launch(1); print(compiles())"
    wrapper = program(tmp_path / "my cc", 'exec cc "$@"')
    for change in [{}, {"CC": wrapper}, {"CC": "cc -O0"}, {"SEENGPU_TEST_SIMD": "sse2"}]:
        assert run(script, SEENGPU_CPU_TIER="native", **change) == "1"


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:5000], lambda b: b[:99] + b[98:-1]])
def test_damaged_code_is_built_again(run, tmp_path, damage):
    script = "launch(9); print(compiles())"
    run(script, SEENGPU_CPU_TIER="native")
    (entry,) = (tmp_path / "cache" / "native").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert run(script, SEENGPU_CPU_TIER="native") == "1"


def open_folder(folder):
    (folder / "cache" / "native").mkdir(parents=True)
    (folder / "cache" / "native").chmod(0o777)
    return {}


WRITE_TEXT = 'for last; do :; done; echo "no library, but long enough to read: $*" > "$last"'
OBSTACLES = {
    "no C compiler 'no-such-cc'": lambda folder: {"CC": "no-such-cc"},
    "no C compiler 'cc;touch'": lambda folder: {"CC": f"cc;touch {folder}/touched"},
    "failed: error: out of ink": lambda folder: {
        "CC": program(folder / "cc", "echo error: out of ink >&2; exit 1")
    },
    "failed: it wrote nothing": lambda folder: {"CC": "true"},
    "cannot be loaded": lambda folder: {"CC": program(folder / "cc", WRITE_TEXT)},
    "not the user's alone": open_folder,
    "cannot be made": lambda folder: {"SEENGPU_CACHE_DIR": os.path.join(__file__, "cache")},
    "no cache folder": lambda folder: {
        "SEENGPU_CACHE_DIR": "",
        "HOME": "",
        "XDG_CACHE_HOME": "",
        "LOCALAPPDATA": "",
    },
}
ANYWHERE = [
    "no C compiler 'no-such-cc'",
    "no C compiler 'cc;touch'",
    "cannot be made",
    "no cache folder",
]


@pytest.mark.parametrize(
    "reason", [each if each in ANYWHERE else posix(each) for each in OBSTACLES]
)
def test_an_obstacle_is_a_reason_or_under_native_an_error(run, tmp_path, reason):
    script = """
print(settle())
try:
    with sg.using(cpu_tier="native"):
        launch(1)
except sg.Error as error:
    print(error)
"""
    report, error = run(script, **OBSTACLES[reason](tmp_path)).splitlines()
    assert report.startswith("interpreter: backend is cpu; no native code") and reason in report
    assert error.startswith("cpu_tier is native, but") and reason in error
    assert not (tmp_path / "touched").exists()


@pytest.mark.posix
def test_the_code_is_in_a_private_folder(run, tmp_path):
    run("os.umask(0); launch(1)", SEENGPU_CPU_TIER="native")
    folder = tmp_path / "cache" / "native"
    assert [stat.S_IMODE(p.stat().st_mode) for p in [folder, *folder.iterdir()]] == [0o700, 0o600]


@pytest.mark.posix
def test_no_text_of_the_users_reaches_the_compiler(run, tmp_path):
    script = """
source = '''@compute fun marked(marked_x: Buffer<Int>) { assert(marked_x[0] == 0, "marked */") }'''
sg.compile(source, name="marked").marked(np.zeros(1, "int32"))
"""
    recorder = program(tmp_path / "cc", f'tee "{tmp_path}/seen.c" | cc "$@"')
    run(script, SEENGPU_CPU_TIER="native", CC=recorder)
    code = (tmp_path / "seen.c").read_text()
    assert "assertion_site =" in code and "marked" not in code


@pytest.mark.posix
def test_a_host_that_ignores_its_children(run):
    script = "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN); print(settle())"
    assert run(script) == "native: backend is cpu"


@pytest.mark.posix
def test_a_fork_in_the_middle_of_a_build(run, tmp_path):
    script = """
import warnings
warnings.simplefilter("ignore", DeprecationWarning)
while not compiles():
    launch(5000)
child = os.fork()
outcome = settle()
if not child:
    os._exit(outcome != "native: backend is cpu")
print(os.waitpid(child, 0)[1], outcome)
"""
    slow = program(tmp_path / "cc", 'sleep 0.5; exec cc "$@"')
    assert run(script, CC=slow) == "0 native: backend is cpu"


def test_too_long_a_kernel_is_refused_at_once():
    body = "x[0] = x[0] * 3 + 1\n" * 3000
    kernel = sg.compile(f"@compute fun long(x: Buffer<Int>) {{ {body} }}").long
    with sg.using(cpu_tier="native"), pytest.raises(ValueError, match="native code at most 8000"):
        kernel(np.zeros(1, "int32"))


def test_many_values_kept_across_many_barriers_are_refused():
    body = [f"let v{n} = x[global_invocation_id.x + {n}]" for n in range(800)]
    body += [f"barrier(); x[global_invocation_id.x] += v{n}" for n in range(800)]
    kernel = sg.compile("@compute fun wide(x: Buffer<Int>) {" + "\n".join(body) + "}").wide
    with sg.using(cpu_tier="native"), pytest.raises(ValueError, match="more than 8 MiB of C"):
        kernel(np.zeros(1, "int32"))


@pytest.mark.posix
def test_info_names_the_compiler(run):
    assert run("print(sg.info()['compiler'])", CC="clang -g") == shutil.which("clang")
    assert run("print(sg.info()['compiler'])", CC="no-such-cc") == "None"


@pytest.mark.posix
def test_threads_follow_the_affinity():
    script = "import seengpu; print(seengpu.info()['threads'])"
    first = min(os.sched_getaffinity(0))
    command = ["taskset", "--cpu-list", str(first), sys.executable, "-c", script]
    assert subprocess.check_output(command, text=True) == "1\n"


@pytest.mark.posix
def test_idle_threads_sleep(run):
    script = """
launch(100, 1 << 20)
def states():
    tasks = set(os.listdir("/proc/self/task")) - {str(os.getpid())}
    return {open(f"/proc/self/task/{task}/stat").read().rpartition(")")[2][1] for task in tasks}
for attempt in range(500):
    time.sleep(0.01)
    if (found := states()) == {"S"}:
        break
print(found)
"""
    assert run(script, SEENGPU_CPU_TIER="interpreter") == "{'S'}"


@pytest.mark.parametrize("length", [8, 17 << 20], ids=["restarted", "too large to copy"])
def test_native_code_takes_over_a_launch_of_one_tile(run, length):
    """It starts again there, and what the interpreter did so far must not count twice."""
    script = f"""
add = sg.compile('''@compute fun add(x: Buffer<UInt32>, rounds: Int64, runs: Buffer<Int32>) {{
    x[global_invocation_id.x] += 1
    atomic_add(runs[0], 1)
    var total: UInt32 = 0
    for round in 0..rounds {{ total += 3 }}
    x[global_invocation_id.x] += total
}}''').add
x, runs = sg.upload(np.arange({length}, dtype="uint32")), sg.zeros(1, "int32")
add.launch(8, x, ROUNDS, runs)
print(x[:8].tolist() == [(i + 1 + 3 * ROUNDS) % 2**32 for i in range(8)], runs[0], compiles())"""
    assert run("ROUNDS = 10**8" + script) == "True 8 1"


def test_a_fused_expression_too_long_for_native_code_is_interpreted():
    def steps(x, is_fused):
        for i in range(31):
            x = sg.tan(x) ** 1.0001 if i % 2 else sg.atan(sg.sin(x))
            x = x if is_fused else x.eval()
        return np.asarray(x)

    start = sg.random(100, seed=1).eval()
    with sg.using(cpu_tier="native"):
        fused = steps(start, True)
    with sg.using(cpu_tier="interpreter"):
        assert fused.tobytes() == steps(start, False).tobytes()

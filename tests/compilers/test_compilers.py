"""A real GPU's compiler takes our shaders. Nothing runs, so results are not looked at.

scripts/test-compilers.sh chooses the driver.
"""

import contextlib
import functools
import warnings

import digests
import pytest
from generator.kernels import RandomKernel
from generator.runs import launch

import seengpu as sg

# `x` is long, `A` is a square, `S` is a stack of small ones.
EVERYDAY = """x + 1; x - x[::-1]; x * 2.5; x / 3; 1 / x; x // 0.3; x % 0.3; x ** 2; x ** 0.5
abs(x) ** x; -x; abs(x); np.sqrt(x); np.exp(x); np.log(x); np.log1p(x); np.sin(x); np.cos(x)
np.tan(x); np.tanh(x); np.arctan2(x, 1); np.hypot(x, 1); np.floor(x); np.round(x, 2)
np.clip(x, 0, 1); np.sign(x); x > 0; np.where(x > 0, x, 0); np.maximum(x, 0); np.isnan(x)
x.astype('i4'); x.astype('f4'); x.astype('f8'); x.astype('f2'); 1 / (1 + np.exp(-x)); x.sum()
x.mean(); x.std(); x.var(); x.min(); x.max(); x.argmax(); x.prod(); (x > 0).any()
(x > 0).sum(); A.sum(0); A.mean(1); np.linalg.norm(x); x.cumsum(); A.cumsum(0); np.diff(x)
np.gradient(x); np.sort(x); np.argsort(x); np.median(x); np.quantile(x, 0.3); x[x > 0]
np.searchsorted(x, x); np.histogram(x, 9, (-1, 1)); np.interp(x, x, x); x[i]; A.T.copy()
np.roll(x, 3); np.concatenate([x, x]); np.pad(A, 1); np.outer(v, v); A @ A; A @ A[0]; x @ x
S @ S; np.einsum('ij,jk->ik', A, A); np.cov(A); np.convolve(x, v); np.fft.fft(x[:1024])
np.fft.rfft2(A); np.linalg.solve(A, A[0]); np.linalg.inv(S); np.linalg.det(S); np.linalg.qr(A)
np.linalg.cholesky(A); np.exp(x * 1j); abs(x + 1j); np.linspace(0, 1, 9999, dtype=T)
rng.random(9999, T); rng.standard_normal(9999, T); sparse @ x[:100]
np.exp(A) / np.exp(A).sum(1, keepdims=True)"""


@pytest.fixture(autouse=True)
def on_the_device():
    assert "RADV" in sg.info()["device"]
    with sg.using(backend="prefer_gpu", min_len=0), warnings.catch_warnings(action="ignore"):
        yield
        sg.sync()  # which raises what the validation layer has found


def compute(result):
    for each in result if isinstance(result, tuple | list) else [result]:
        if isinstance(each, sg.Array):
            each.eval()


def reasons_off_device(work):
    """What is read back is not real, so an error about the data may end the work early."""
    with sg.profile() as profile, contextlib.suppress(ValueError, IndexError):
        compute(work())
    reasons = {row["reason"] for row in profile.rows if row["backend"] != "vulkan"}
    assert not [reason for reason in reasons if "compile" in reason]
    assert sg.last_issue()["kind"] == "ok"
    return reasons if profile.rows else {"nothing was launched"}


def placements(cases, dtype):
    with sg.using(backend="cpu"):
        names = digests.names_for(dtype)
        compute(list(names.values()))
    return {
        case: reasons_off_device(functools.partial(eval, case, names))
        for case in digests.for_floats(cases)
    }


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_everyday_operations_are_placed_on_the_device(dtype):
    found = placements(EVERYDAY, dtype)
    elsewhere = {case: reasons for case, reasons in found.items() if reasons}
    print(f"{len(found) - len(elsewhere)} of {len(found)} are on the device; not {elsewhere}")
    assert len(found) >= 80
    assert len(elsewhere) <= 0.05 * len(found)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("group", digests.LONG_CASES)
def test_the_librarys_kernels_compile(group, dtype):
    assert set() in placements(digests.LONG_CASES[group], dtype).values()


@pytest.mark.parametrize("batch", range(4))
def test_random_kernels_compile(batch):
    on_device = 0
    for case in map(RandomKernel, range(batch, 100, 4)):
        kernel, appended = sg.compile(case.source).random, case.expected().appended
        on_device += not reasons_off_device(functools.partial(launch, case, kernel, appended))
    assert on_device >= 20

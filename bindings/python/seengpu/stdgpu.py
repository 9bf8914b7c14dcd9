"""The vocabulary of Yona's Std\\GPU. The op comes first and the data last."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numpy as np

from . import _channel, _core, _errors, _flow, _issues, _system
from ._array import Array
from ._chain import Step
from ._channel import Receiver, Sender
from ._functions import _expect_array as _array
from ._functions import mapGPU, materialize, reduceGPU, upload
from ._hints import ArrayLike, Issue
from ._ops import Add, FSum, GreaterThan, LessThan, Max, Min, Mul, Mul2, Scale, Square, Sum

_T = TypeVar("_T")
_ISSUE_KINDS = ("ok", "oom", "device_lost", "other")


def _floats(x: ArrayLike) -> Array:
    array = x if isinstance(x, Array) else upload(x)
    return array if array.dtype.startswith("float") else array.astype("float64")


def _pinned(p: object, function: str) -> Array:
    array = _array(p, function)
    if array.memory is None:
        raise _errors.BadTypeError(f"{function} takes a pinned array, not an ordinary one")
    return array


# Discovery


def backendName() -> str:
    """The CPU back end: "cpu-simd" or "cpu-scalar"."""
    return str(_system.info()["cpu"])


def hasGpu() -> bool:
    """Whether there is a Vulkan device that is not a software one."""
    return bool(_system.info()["has_gpu"])


def hasSimd() -> bool:
    """Whether the CPU back end uses vector instructions."""
    return backendName() == "cpu-simd"


def vulkanStatus() -> str:
    """One of "vulkan-unavailable", "vulkan-loader" and "vulkan-device"."""
    return str(_system.info()["vulkan"])


def vulkanAvailable() -> bool:
    """Whether there is a Vulkan loader."""
    return vulkanStatus() != "vulkan-unavailable"


def vulkanLastNote() -> str:
    """The last issue's note, or else why there is no GPU, or else ""."""
    return str(gpuLastIssue()["note"] or _system.info()["note"] or "")


def vulkanLastIssueKind() -> int:
    """0 for no issue, 1 for out of memory, 2 for a lost device, 3 for any other."""
    return _ISSUE_KINDS.index(gpuLastIssue()["kind"])


def vulkanTimelineSemaphore() -> bool:
    """Whether fences are a timeline semaphore. It opens the device."""
    return _core.has_timeline()


def available() -> bool:
    """Whether there is a Vulkan device that can be used, be it a software one."""
    return vulkanStatus() == "vulkan-device"


def apiVersion() -> str | None:
    """The Vulkan version of the device that would be used, such as "1.3.230"."""
    name = _system.info()["device"]
    return next((str(d["api_version"]) for d in _system.devices() if d["name"] == name), None)


def physicalDeviceCount() -> int:
    """The number of Vulkan devices."""
    return len(_system.devices())


# Arrays


def length(x: Array) -> int:
    """The number of elements."""
    return _array(x, "length").size


def mapAdd(k: float, x: Array) -> Array:
    """Adds `k` to each element."""
    return _array(x, "mapAdd").map(Add(k))


def mapMul(k: float, x: Array) -> Array:
    """Multiplies each element by `k`."""
    return _array(x, "mapMul").map(Mul(k))


def mapSquare(x: Array) -> Array:
    """Squares each element."""
    return _array(x, "mapSquare").map(Square)


def filterGreaterThan(k: float, x: Array) -> Array:
    """The elements above `k`, in order."""
    return _array(x, "filterGreaterThan").filter(GreaterThan(k))


def filterLessThan(k: float, x: Array) -> Array:
    """The elements below `k`, in order."""
    return _array(x, "filterLessThan").filter(LessThan(k))


def reduceSum(x: Array) -> Any:
    """The sum."""
    return _array(x, "reduceSum").reduce(Sum)


def mapFloatGPU(op: Step, x: ArrayLike) -> Array:
    """Like `mapGPU`, for any array or list, taken as floats."""
    return _floats(x).map(op)


def reduceFloatGPU(op: Step, x: ArrayLike) -> Any:
    """Like `reduceGPU`, for any array or list, taken as floats."""
    return _floats(x).reduce(op)


def mapReduceGraphGPU(stages: Iterable[Step], x: Array) -> Any:
    """The maps and then a sum, in one submission."""
    return reduceSum(functools.reduce(Array.map, stages, _array(x, "mapReduceGraphGPU")))


def floatArrayScaleAsync(k: float, x: ArrayLike) -> _flow.Fence:
    """Starts scaling `x` in place. It may be a NumPy array."""
    array = _flow.from_dlpack(x) if isinstance(x, np.ndarray) else x
    _array(array, "floatArrayScaleAsync").map_inplace(Scale(k))
    return _flow.fence()


def floatArrayMul2Async(x: ArrayLike) -> _flow.Fence:
    """Starts doubling `x` in place."""
    return floatArrayScaleAsync(2, x)


# Pinned floats


def allocPinnedFloats(n: int) -> Array:
    """A pinned array of `n` float64 zeros."""
    return _flow.pinned(n, "float64")


def pinnedSet(p: Array, i: int, v: float) -> None:
    """Writes element `i`, counted from 0, with no launch."""
    _core.pinned_item(p, i, v, True)


def pinnedGet(p: Array, i: int) -> float:
    """Reads element `i`, counted from 0, with no launch."""
    return cast(float, _core.pinned_item(p, i, None, False))


def pinnedLength(p: Array) -> int:
    """The number of elements of a pinned array."""
    return _pinned(p, "pinnedLength").size


def pinnedBackend(p: Array) -> str:
    """Either "vulkan-mapped" or "host-malloc"."""
    return str(_pinned(p, "pinnedBackend").memory)


def mapFloatPinnedGPU(op: Step, p: Array) -> None:
    """Maps in place."""
    _pinned(p, "mapFloatPinnedGPU").map_inplace(op)


def pinnedToFloatArray(p: Array) -> Array:
    """A copy that is not pinned."""
    return _pinned(p, "pinnedToFloatArray").copy()


def copyFloatArrayToPinned(x: ArrayLike, p: Array) -> None:
    """Copies an array or a list into a pinned array of the same length."""
    _core.pinned_fill(p, x)


def closePinnedFloats(p: Array) -> None:
    """Drops the handle."""
    _array(p, "closePinnedFloats").close()


# Channels


def gpuFloatChannel(n: int) -> tuple[Sender, Receiver]:
    """The two ends of a channel between threads that holds `n` chunks."""
    return _channel.open_channel(n)


def drainMapFloatGPU(op: Step, rx: Receiver, tx: Sender) -> int:
    """Sends each chunk of `rx`, mapped, to `tx`, then closes both. Returns the number of chunks."""
    if not isinstance(rx, Receiver) or not isinstance(tx, Sender):
        raise _errors.BadTypeError("drainMapFloatGPU takes an op, a receiver and then a sender")
    count = 0
    try:
        for chunk in rx:
            result = mapFloatGPU(op, chunk)
            _core.prefetch(result)
            tx.send(result)
            count += 1
    finally:  # so that a failure leaves no thread waiting
        rx.close()
        tx.close()
    return count


# Issues


def gpuLastIssue() -> Issue:
    """The GPU's last failure that was survived."""
    return _system.last_issue()


def checkGpu() -> tuple[bool, Issue]:
    """Whether there has been no issue, and the last one."""
    issue = gpuLastIssue()
    return issue["kind"] == "ok", issue


def withGpuIssue(on_ok: Callable[[], _T], on_issue: Callable[[Issue], _T]) -> _T:
    """Gives `on_ok()` if there has been no issue, and else `on_issue(issue)`."""
    is_ok, issue = checkGpu()
    return on_ok() if is_ok else on_issue(issue)


def raiseGpu(issue: Issue) -> None:
    """Raises the issue as a `GpuError`, unless its kind is "ok"."""
    if not isinstance(issue, dict) or issue.get("kind") not in _ISSUE_KINDS:
        raise _errors.BadTypeError(f"raiseGpu takes an issue, as gpuLastIssue gives, not {issue!r}")
    if issue["kind"] != "ok":
        raise _errors.make_error(issue["kind"], issue.get("note") or issue["kind"], 0, 0)


def withGpuFallback(action: Callable[[], _T]) -> _T:
    """Returns what `action` does, or raises the last issue that was survived while it ran."""
    with _issues.watching() as met:
        result = action()
    if met:
        raiseGpu(met[-1])
    return result


__all__ = [
    "Add",
    "FSum",
    "GreaterThan",
    "LessThan",
    "Max",
    "Min",
    "Mul",
    "Mul2",
    "Receiver",
    "Scale",
    "Sender",
    "Square",
    "Sum",
    "allocPinnedFloats",
    "apiVersion",
    "available",
    "backendName",
    "checkGpu",
    "closePinnedFloats",
    "copyFloatArrayToPinned",
    "drainMapFloatGPU",
    "filterGreaterThan",
    "filterLessThan",
    "floatArrayMul2Async",
    "floatArrayScaleAsync",
    "gpuFloatChannel",
    "gpuLastIssue",
    "hasGpu",
    "hasSimd",
    "length",
    "mapAdd",
    "mapFloatGPU",
    "mapFloatPinnedGPU",
    "mapGPU",
    "mapMul",
    "mapReduceGraphGPU",
    "mapSquare",
    "materialize",
    "physicalDeviceCount",
    "pinnedBackend",
    "pinnedGet",
    "pinnedLength",
    "pinnedSet",
    "pinnedToFloatArray",
    "raiseGpu",
    "reduceFloatGPU",
    "reduceGPU",
    "reduceSum",
    "upload",
    "vulkanAvailable",
    "vulkanLastIssueKind",
    "vulkanLastNote",
    "vulkanStatus",
    "vulkanTimelineSemaphore",
    "withGpuFallback",
    "withGpuIssue",
]


def __dir__() -> list[str]:
    return __all__

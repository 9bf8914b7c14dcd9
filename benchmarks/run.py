"""Runs seengpu beside the peers that are installed. A ratio above 1 means seengpu is faster."""

import argparse
import importlib.metadata

import algorithms
import checker
import cpu_kernels
import first_call
import gpu_kernels
import growth
import huge
import lowering
import on_cpu
import on_gpu
import placement
import recovery
import small_launches
import small_work
import transfers

import seengpu as sg

CPU = {"backend": "cpu"}
GPU = {"backend": "prefer_gpu", "min_len": 0}  # which pays for `recover`, as `gpu` does not
ONLY_GPU = {"backend": "gpu"}

GROUPS = {
    "cpu": (CPU, on_cpu.pipelines),
    "kernels": (CPU, cpu_kernels.races),
    "small": (CPU, small_work.latencies),
    "gpu": (GPU, on_gpu.pipelines),
    "gpu-kernels": (GPU, gpu_kernels.races),
    "algorithms": (CPU, algorithms.on_cpu),
    "gpu-algorithms": (GPU, algorithms.on_gpu),
    "lowering": (CPU, lowering.chains),
    "launches": (GPU, small_launches.dependent_steps),
    "transfers": (GPU, transfers.both_ways),
    "first-call": (GPU, first_call.new_kernels),
    "auto": (GPU, placement.choices),
    "recovery": (GPU, recovery.simulations),
    "huge": (ONLY_GPU, huge.past_32_bits),
    "compile-times": (CPU, growth.compile_times),
    "memory": (CPU, growth.memory),
    "gpu-memory": (GPU, growth.memory),
    "checker": (CPU, checker.slowdown),
}


def _print_versions() -> None:
    info = sg.info()
    print(f"{info['threads']} threads, {info['simd']}; Vulkan device: {info['device']}")
    peers = ("numpy", "numba", "numexpr", "taichi", "torch", "cupy")
    found = (d for d in importlib.metadata.distributions() if d.name.split("-")[0] in peers)
    print(", ".join(sorted({f"{d.name} {d.version}" for d in found})))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; all by default")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    _print_versions()
    for name in names:
        settings, run = GROUPS[name]
        print(f"\n== {name}")
        if settings is not CPU and not sg.info()["has_gpu"]:
            print("not run: this machine has no GPU")
            continue
        with sg.using(**settings):
            run()
        if (issue := sg.last_issue())["kind"] != "ok":
            raise SystemExit(f"some work left the GPU: {issue['note']}")


if __name__ == "__main__":
    main()

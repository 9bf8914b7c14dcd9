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

GROUPS = {
    "cpu": ("cpu", on_cpu.pipelines),
    "kernels": ("cpu", cpu_kernels.races),
    "small": ("cpu", small_work.latencies),
    "gpu": ("gpu", on_gpu.pipelines),
    "gpu-kernels": ("gpu", gpu_kernels.races),
    "algorithms": ("cpu", algorithms.on_cpu),
    "gpu-algorithms": ("gpu", algorithms.on_gpu),
    "lowering": ("cpu", lowering.chains),
    "launches": ("gpu", small_launches.dependent_steps),
    "transfers": ("gpu", transfers.both_ways),
    "first-call": ("gpu", first_call.new_kernels),
    "auto": ("gpu", placement.choices),
    "recovery": ("gpu", recovery.simulations),
    "huge": ("gpu", huge.past_32_bits),
    "compile-times": ("cpu", growth.compile_times),
    "memory": ("cpu", growth.memory),
    "gpu-memory": ("gpu", growth.memory),
    "checker": ("cpu", checker.slowdown),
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
        backend, run = GROUPS[name]
        print(f"\n== {name}")
        if backend == "gpu" and not sg.info()["has_gpu"]:
            print("not run: this machine has no GPU")
            continue
        with sg.using(backend=backend):
            run()


if __name__ == "__main__":
    main()

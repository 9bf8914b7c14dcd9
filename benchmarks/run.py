"""Runs seengpu beside the peers that are installed.

A ratio above 1 means seengpu is faster, unless the group says otherwise.
"""

import argparse
import importlib
import importlib.metadata

import programs.race

import seengpu as sg

CPU = {"backend": "cpu"}
NATIVE = CPU | {"cpu_tier": "native"}  # as `auto` is once its compiles have ended
AUTO = {"backend": "auto"}  # which leaves small work on the CPU
GPU = {"backend": "prefer_gpu", "min_len": 0}  # which pays for `recover`, as `gpu` does not
ONLY_GPU = {"backend": "gpu"}

# Modules are imported only for the groups that run, since `two_builds.py` runs older releases too.
GROUPS = {
    "programs": (CPU, "programs.race.on_cpu"),
    "gpu-programs": (GPU, "programs.race.on_gpu"),
    "cliffs": (CPU, "cliffs.on_cpu"),
    "gpu-cliffs": (GPU, "cliffs.loops"),
    "cpu": (CPU, "on_cpu.pipelines"),
    "kernels": (CPU, "cpu_kernels.races"),
    "small": (CPU, "small_work.latencies"),
    "calls": (AUTO, "small_calls.each_call"),
    "gpu": (GPU, "on_gpu.pipelines"),
    "gpu-kernels": (GPU, "gpu_kernels.races"),
    "scatters": (NATIVE, "scatters.races"),
    "gpu-scatters": (GPU, "scatters.races"),
    "algorithms": (CPU, "algorithms.on_cpu"),
    "gpu-algorithms": (GPU, "algorithms.on_gpu"),
    "numpy": (CPU, "numpy_functions.on_cpu"),
    "gpu-numpy": (GPU, "numpy_functions.on_gpu"),
    "products": (CPU, "products.on_cpu"),
    "gpu-products": (GPU, "products.on_gpu"),
    "transforms": (NATIVE, "transforms.on_cpu"),
    "gpu-transforms": (GPU, "transforms.on_gpu"),
    "factorisations": (NATIVE, "factorisations.on_cpu"),
    "gpu-factorisations": (GPU, "factorisations.on_gpu"),
    "sparse": (CPU, "sparse_products.on_cpu"),
    "gpu-sparse": (GPU, "sparse_products.on_gpu"),
    "decoding": (NATIVE, "decoding.on_cpu"),
    "gpu-decoding": (GPU, "decoding.on_gpu"),
    "training": (NATIVE, "training.on_cpu"),
    "gpu-training": (GPU, "training.on_gpu"),
    "backward": (NATIVE, "backward.kernels"),
    "gpu-backward": (ONLY_GPU, "backward.kernels"),
    "checkpoints": (CPU, "backward.checkpoints"),
    "gpu-checkpoints": (ONLY_GPU, "backward.checkpoints"),
    "lowering": (CPU, "lowering.chains"),
    "fractals": (NATIVE, "lowering.fractals"),
    "gpu-fractals": (GPU, "lowering.fractals"),
    "axes": (ONLY_GPU, "by_axes.races"),
    "launches": (GPU, "small_launches.dependent_steps"),
    "transfers": (GPU, "transfers.both_ways"),
    "cuda": (AUTO, "cuda_exchange.round_trips"),
    "first-call": (GPU, "first_call.new_kernels"),
    "auto": (GPU, "placement.choices"),
    "recovery": (GPU, "recovery.simulations"),
    "long-launches": (CPU, "long_launches.races"),
    "huge": (ONLY_GPU, "huge.past_32_bits"),
    "compile-times": (CPU, "growth.compile_times"),
    "memory": (CPU, "growth.memory"),
    "gpu-memory": (GPU, "growth.memory"),
    "checker": (CPU, "checker.slowdown"),
}


def _print_versions() -> None:
    info = sg.info()
    print(f"{info['threads']} threads, {info['simd']}; Vulkan device: {info['device']}")
    peers = ("numpy", "numba", "numexpr", "taichi", "torch", "cupy", "jax")
    found = (d for d in importlib.metadata.distributions() if d.name.split("-")[0] in peers)
    print(", ".join(sorted({f"{d.name} {d.version}" for d in found})))


def run_group(name: str, options: argparse.Namespace) -> None:
    settings, path = GROUPS[name]
    if settings not in (CPU, NATIVE, AUTO) and not sg.info()["has_gpu"]:
        print("not run: this machine has no GPU")
        return
    module, function = path.rsplit(".", 1)
    arguments = [options] if module == "programs.race" else []
    with sg.using(**settings):
        getattr(importlib.import_module(module), function)(*arguments)
    if (issue := sg.last_issue())["kind"] != "ok":
        raise SystemExit(f"some work left the GPU: {issue['note']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; all by default")
    programs.race.add_options(parser)
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    _print_versions()
    for name in options.groups or GROUPS:
        print(f"\n== {name}")
        run_group(name, options)


if __name__ == "__main__":
    main()

"""The `seengpu` command."""

import argparse
import json
import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from pathlib import Path
from typing import Any

from . import _core
from ._errors import BadValueError, Error
from ._kernel import Kernel, compile_file
from ._settings import configure
from ._system import devices, info, tune

_FAILED, _INTERRUPTED = 1, 130  # argparse gives 2 for a mistake in the arguments

# The kernel's method for each language, and its files' suffix.
_SUFFIXES = {"glsl": "glsl", "spirv": "spv", "wgsl": "wgsl", "c": "c"}


def _info(_: argparse.Namespace) -> None:
    print(f"{'version':<10}{_core.version()}")
    for name, value in info().items():
        print(f"{name:<10}{'none' if value is None else value}")
    for number, device in enumerate(devices()):
        print(
            f"{f'device {number}':<10}{device['name']}: {device['type']}, "
            f"{device['memory'] >> 20:,} MiB, Vulkan {device['api_version']}"
        )


def _chosen_kernels(options: argparse.Namespace) -> list[Kernel]:
    members = vars(compile_file(options.file, math=options.math))
    kernels = {name: member for name, member in members.items() if isinstance(member, Kernel)}
    if not kernels:
        raise BadValueError(f"{options.file} has no kernel")
    for name in options.kernel or ():
        if name not in kernels:
            raise BadValueError(
                f"{options.file} has no kernel '{name}'; it has {', '.join(kernels)}"
            )
    return [kernels[name] for name in options.kernel or kernels]


def _build(options: argparse.Namespace) -> None:
    files: dict[str, str | bytes] = {}  # all are made first, so that an error writes none
    for kernel in _chosen_kernels(options):
        stem, widths = f"{options.file.stem}.{kernel.name}", (options.float, options.int)
        for language in options.languages or ["spirv"]:
            files[f"{stem}.{_SUFFIXES[language]}"] = getattr(kernel, language)(*widths)
        files[f"{stem}.json"] = json.dumps(kernel.interface(*widths), indent=2) + "\n"
    options.output.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = options.output / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        print(path)


def _describe_crossover(length: int | None) -> str:
    return "at no length that was tried" if length is None else f"from {length:,} elements"


def _tune(_: argparse.Namespace) -> None:
    found = tune()
    resident, host = (_describe_crossover(found["crossover"][k]) for k in ("resident", "host"))
    print(f"{found['device']} and the CPU give the same bits. The GPU is faster:")
    print(f"  for light work on data that is there already, {resident}")
    print(f"  for heavy work on data that goes there and back, {host}")
    for name, speed in found["speeds"].items():
        print(f"{name.replace('_', ' '):<34}{speed:>9.3g}")
    print(f"Stored in {found['path']}")


def _check_device(index: int) -> dict[str, Any]:
    configure(device=str(index))
    return _core.check(False, True)


def _check_in_own_process(index: int, name: str) -> dict[str, Any]:
    """A process has one device, and a driver that crashes must not take the report with it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        try:
            return process.submit(_check_device, index).result()
        except BrokenProcessPool:
            return {"ok": False, "report": f"{name}: its process crashed\n"}


def _check_all() -> Iterator[dict[str, Any]]:
    names = [device["name"] for device in devices()]
    is_chosen = bool(configure()["device"])
    yield _core.check(True, is_chosen or not names)
    for index, name in enumerate([] if is_chosen else names):
        yield _check_in_own_process(index, name)


def _check(_: argparse.Namespace) -> None:
    is_ok = True
    for found in _check_all():
        print(found["report"], end="", flush=True)
        is_ok &= found["ok"]
    if not is_ok:
        raise Error("some results differ from the release's; please send us the report above")
    print("All results have the release's bits.")


def _cache(options: argparse.Namespace) -> None:
    clears = options.action == "clear"
    found = _core.cache(clears)
    entries = f"{found['entries']:,} {'entry' if found['entries'] == 1 else 'entries'}"
    print(f"{found['path']}: {'removed ' if clears else ''}{entries}, {found['bytes']:,} bytes")


def _add_build_options(build: argparse.ArgumentParser) -> None:
    build.add_argument("file", metavar="FILE", type=Path, help="kernel source")
    for language, suffix in _SUFFIXES.items():
        build.add_argument(
            f"--emit-{language}",
            dest="languages",
            action="append_const",
            const=language,
            help=f"write .{suffix} files" + (" (the default)" if language == "spirv" else ""),
        )
    build.add_argument(
        "-o", "--output", metavar="DIR", type=Path, default=Path(), help="where to write (here)"
    )
    build.add_argument(
        "--kernel", metavar="NAME", action="append", help="only this kernel; may be repeated"
    )
    for name in ("Float", "Int"):
        build.add_argument(
            f"--{name.lower()}", type=int, choices=(32, 64), default=32, help=f"bits of {name} (32)"
        )
    build.add_argument("--math", choices=("exact", "fast"), help="as the setting of that name")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="seengpu", description="GPU computing for scripts.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"seengpu {_core.version()}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(
        name: str, run: Callable[[argparse.Namespace], None], summary: str
    ) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=run)
        return command

    add("info", _info, "show the CPU, the compiler and the Vulkan devices that would be used")
    _add_build_options(
        add("build", _build, "export each kernel of a file, with its interface as JSON")
    )
    add("check", _check, "compare fixed programs' bits on each device with the release's")
    add("tune", _tune, "measure where this machine's GPU overtakes its CPU, for backend auto")
    cache = add("cache", _cache, "show the size of the disk cache, or clear it")
    cache.add_argument("action", nargs="?", choices=["clear"], help="remove the compiled kernels")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (Error, OSError) as error:
        print(f"seengpu: {error}", file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0

"""The `seengpu` command."""

import argparse
import difflib
import json
import multiprocessing
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any

from . import _build, _core
from ._errors import Error
from ._settings import configure
from ._system import devices, info, tune

_FAILED, _INTERRUPTED = 1, 130  # argparse gives 2 for a mistake in the arguments


def _info(options: argparse.Namespace) -> None:
    if options.json:
        print(json.dumps({"version": _core.version(), **info(), "devices": devices()}, indent=2))
        return
    print(f"{'version':<10}{_core.version()}")
    for name, value in info().items():
        print(f"{name:<10}{'none' if value is None else value}")
    for number, device in enumerate(devices()):
        print(
            f"{f'device {number}':<10}{device['name']}: {device['type']}, "
            f"{device['memory'] >> 20:,} MiB, Vulkan {device['api_version']}"
        )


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
        command.set_defaults(run=run, command=command)
        return command

    shown = add(
        "info", _info, "show the CPU, the compiler and the Vulkan devices that would be used"
    )
    shown.add_argument("--json", action="store_true", help="for a program to read")
    _build.add_options(
        add("build", _build.run, "export each kernel of the files, with its interface as JSON")
    )
    add("check", _check, "compare fixed programs' bits on each device with the release's")
    add("tune", _tune, "measure where this machine's GPU overtakes its CPU, for backend auto")
    cache = add("cache", _cache, "show the size of the disk cache, or clear it")
    cache.add_argument("action", nargs="?", choices=["clear"], help="remove the compiled kernels")
    return parser


def _refuse(command: argparse.ArgumentParser, unknown: str) -> None:
    known = re.findall(r"--[a-z-]+", command.format_help())
    word = unknown.lstrip("-").partition("=")[0]
    near = [option for option in known if word and option.endswith(word)]
    near += difflib.get_close_matches(unknown, known, 1)
    command.error(
        f"unrecognized argument {unknown}" + (f"; did you mean {near[0]}?" if near else "")
    )


def main(arguments: Sequence[str] | None = None) -> int:
    options, unknown = _parser().parse_known_args(arguments)
    if unknown:
        _refuse(options.command, unknown[0])
    try:
        options.run(options)
    except (Error, OSError) as error:
        print(f"seengpu: {error}", file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0

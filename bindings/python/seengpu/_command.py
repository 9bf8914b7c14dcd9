"""The `seengpu` command."""

import argparse
import sys
from collections.abc import Sequence

from . import _core
from ._errors import Error
from ._system import tune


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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="seengpu", description="GPU computing for scripts.")
    parser.add_argument("--version", action="version", version=f"seengpu {_core.version()}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    summary = "measure where this machine's GPU overtakes its CPU, and store that for backend auto"
    commands.add_parser("tune", help=summary, description=summary).set_defaults(run=_tune)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except Error as error:
        print(f"seengpu: {error}", file=sys.stderr)
        return 1
    return 0

"""Installing the C library of the build under test, and running programs."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("SEENGPU_TEST_BUILD", ROOT / "build/cmake"))
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command, stdin=None, **environment):
    """The output of a command, which must succeed with nothing on standard error."""
    done = subprocess.run(
        command,
        input=stdin,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        check=False,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout

"""The `queens` command."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Is the installed program."""
    return run(os.path.abspath(sys.argv[0]))


def run(program: str | None) -> int:
    """Runs the command line, and gives its exit code. `program` is what the scripts of a run folder are to call."""
    # The program has its own handler. Python's would only raise an exception once the program had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command_line(["queens", *sys.argv[1:]], program)

"""The `queens` command."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and gives its exit code."""
    # The program has its own handler. Python's would only raise an exception once the program had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command_line(["queens", *sys.argv[1:]], os.path.abspath(sys.argv[0]))

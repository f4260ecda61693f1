"""`python -m queens_sat` is the `queens` command."""

import sys

from ._command import run

if __name__ == "__main__":
    sys.exit(run(None))

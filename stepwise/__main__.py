"""Where the command starts. Its settings would be rude in a library, so they are made here."""

import atexit
import gc
import os
import sys
from types import ModuleType


def main() -> None:
    # Starting a pool of threads takes longer than any matrix here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A short run makes little garbage, and looking for it slows the imports.
    gc.set_threshold(500_000)
    # ftfy is here only to decode. Its text-padding module would load tables for a tenth of the run.
    sys.modules["ftfy.formatting"] = unused = ModuleType("ftfy.formatting")
    vars(unused)["display_ljust"] = None
    try:
        from stepwise.cli.main import run

        status = run()
    except KeyboardInterrupt:
        status = 130
    atexit._run_exitfuncs()
    # All output is flushed by now, and taking the modules apart would add a thirtieth to the run.
    os._exit(status)


if __name__ == "__main__":
    main()

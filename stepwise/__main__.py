"""Where the command starts. Its settings would be rude in a library, so they are made here."""

import gc
import os


def main() -> None:
    # Starting a pool of threads takes longer than any matrix here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A short run makes little garbage, and looking for it slows both imports and the exit.
    gc.set_threshold(500_000)
    try:
        from stepwise.cli.main import run

        status = run()
    except KeyboardInterrupt:
        status = 130
    gc.freeze()
    raise SystemExit(status)


if __name__ == "__main__":
    main()

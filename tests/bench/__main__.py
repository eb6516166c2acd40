import argparse
import tempfile

from tests.bench import peers, wide

parser = argparse.ArgumentParser(prog="python -m tests.bench")
parser.add_argument("suite", nargs="?", choices=["peers", "wide"], default="peers")
parser.add_argument(
    "--repeats", type=int, help="timed runs of each command (11 for peers, 3 for wide)"
)
arguments = parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    if arguments.suite == "peers":
        peers.run(folder, arguments.repeats or 11)
    else:
        wide.run(folder, arguments.repeats or 3)

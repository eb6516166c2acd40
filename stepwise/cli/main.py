"""Running the command line, and turning whatever goes wrong into an exit status."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from stepwise.cli.commands import stepwise
from stepwise.core.errors import InputError

UNUSABLE, INTERRUPTED = 2, 130


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        status = stepwise.main(arguments, prog_name="stepwise", standalone_mode=False)
        with suppress(BrokenPipeError):
            sys.stdout.flush()
    except InputError as error:
        return _fail(str(error))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "stepwise"
        fix = f"See {command} --help."
        if "extra argument" in error.message:
            fix = 'Quote a value that has spaces in it, as in --centres "(2,10) (5,8)".'
        return _fail(f"{' '.join(error.format_message().split())}\n{fix}")
    except click.Abort:
        return INTERRUPTED
    except OSError as error:
        return _fail(f"Can't write the output: {error.strerror}.")
    return int(status or 0)


def _fail(message: str) -> int:
    from stepwise.writers.characters import inert

    print("Error:", "\n".join(map(inert, message.split("\n"))), file=sys.stderr, flush=True)
    return UNUSABLE

"""Turns the way a command ends into an exit status and at most one line on standard error."""

import signal
import sys
from typing import NoReturn

import click

from pgaswatch.errors import PgaswatchError


def run_command(command: click.Command) -> NoReturn:
    # A scheduler's SIGTERM or a closed terminal must unwind like Ctrl-C, so that children end too.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        sys.exit(command.main(prog_name="pgaswatch", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        _fail("interrupted", 3)
    except PgaswatchError as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 3)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"pgaswatch: {message}", err=True)
    sys.exit(status)

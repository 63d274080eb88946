"""Turns the way a command ends into an exit status and at most one line on standard error."""

import sys
from typing import NoReturn

import click

from pgaswatch.errors import PgaswatchError, describe_os_error
from pgaswatch.system.interrupts import unwind_on_stop_requests
from pgaswatch.system.text.progress import log


def run_command(command: click.Command) -> NoReturn:
    unwind_on_stop_requests()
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
        _fail(str(describe_os_error(error)), 3)


def _fail(message: str, status: int) -> NoReturn:
    log(f"pgaswatch: {message}")
    sys.exit(status)

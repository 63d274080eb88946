"""Failures that a user can act on. The command line prints them as one line, with no traceback."""


class PgaswatchError(Exception):
    """Something outside the user's input went wrong: a tool is missing, a server is down."""

    exit_status = 3


class InputError(PgaswatchError):
    """An argument, a setting or a file's content is wrong."""

    exit_status = 2


class SetupError(PgaswatchError):
    """An installed release could not be built against or started. That is no result of its own."""


def describe_os_error(error: OSError) -> PgaswatchError:
    return PgaswatchError(f"{error.filename}: {error.strerror}" if error.filename else str(error))

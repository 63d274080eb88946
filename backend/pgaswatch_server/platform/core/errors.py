"""Errors of a request. The web layer renders each as a problem document."""


class RequestError(Exception):
    status: int

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field = field
        self.cause = cause


class UnauthorisedError(RequestError):
    status = 401


class ForbiddenError(RequestError):
    status = 403


class NotFoundError(RequestError):
    status = 404


class ConflictError(RequestError):
    status = 409


class OutdatedError(RequestError):
    """What the request relies on has changed since its sender read it."""

    status = 412


class TooLargeError(RequestError):
    status = 413


class InvalidError(RequestError):
    status = 422


class UpstreamError(RequestError):
    """A server that this one depends on failed."""

    status = 502

"""Reasons to refuse a request. The web layer renders each as a problem document."""


class RefusalError(Exception):
    status: int

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field = field
        self.cause = cause


class UnauthorisedError(RefusalError):
    status = 401


class ForbiddenError(RefusalError):
    status = 403


class NotFoundError(RefusalError):
    status = 404


class ConflictError(RefusalError):
    status = 409


class InvalidError(RefusalError):
    status = 422


class UpstreamError(RefusalError):
    """Another server, which this one had to ask, is at fault."""

    status = 502

"""Every error leaves as an RFC 9457 problem document that names the field and the cause."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import psycopg
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from pgaswatch.system.text.validation import cause_of, field_path
from pgaswatch_server.platform.core.disk import DISK_IS_FULL
from pgaswatch_server.platform.core.errors import RequestError, UnauthorisedError
from pgaswatch_server.platform.core.json_bodies import FAULTS_LISTED, TOO_DEEP, InvalidBodyError
from pgaswatch_server.platform.web.dependencies import disk_of

_FAULTS_IN_DETAIL = 3


class Fault(BaseModel):
    field: str
    cause: str


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[Fault]


PROBLEM_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused; sent as application/problem+json."}
}


def problem(
    status: int, about: str | list[Fault], headers: Mapping[str, str] | None = None
) -> JSONResponse:
    faults = [] if isinstance(about, str) else about
    detail = "; ".join(f"{fault.field}: {fault.cause}" for fault in faults[:_FAULTS_IN_DETAIL])
    document = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail=about if isinstance(about, str) else detail,
        errors=faults,
    )
    return JSONResponse(document.model_dump(), status, headers, "application/problem+json")


def _fault(error: Mapping[str, Any]) -> Fault:
    place, *path = error["loc"]
    if error["type"] == "json_invalid" and place == "body":
        return Fault(field="body", cause=f"not JSON: {error['ctx']['error']}, at offset {path[0]}")
    if isinstance(error.get("input"), bytes):
        return Fault(field="Content-Type", cause="must be application/json")
    return Fault(field=field_path(path) or place, cause=cause_of(error))


def _invalid(faults: Sequence[Mapping[str, Any]]) -> JSONResponse:
    is_too_large = (faults[0]["type"], faults[0]["loc"]) == ("too_long", ("body", "results"))
    return problem(413 if is_too_large else 422, [_fault(each) for each in faults])


def answer_errors_with_problems(app: FastAPI) -> None:
    @app.exception_handler(RequestError)
    async def refused(_: Request, error: RequestError) -> JSONResponse:
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, UnauthorisedError) else None
        return problem(error.status, [Fault(field=error.field, cause=error.cause)], headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return _invalid(error.errors()[:FAULTS_LISTED])

    @app.exception_handler(InvalidBodyError)
    async def invalid_body(_: Request, error: InvalidBodyError) -> JSONResponse:
        return _invalid(error.faults)

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        if isinstance(cause := error.__cause__, RecursionError):
            return problem(422, [Fault(field="body", cause=TOO_DEEP)])
        if isinstance(cause, ValueError):
            return problem(422, [Fault(field="body", cause=f"not JSON: {cause}")])
        return problem(error.status_code, error.detail, error.headers)

    # COPY bypasses SQLAlchemy, and so do its errors.
    @app.exception_handler(psycopg.OperationalError)
    @app.exception_handler(OperationalError)
    def database_down(request: Request, error: Exception) -> JSONResponse:
        cause = DISK_IS_FULL if disk_of(request).caused(error) else "the database does not answer"
        return problem(503, cause, {"Retry-After": "5"})

    @app.exception_handler(Exception)
    def unexpected(request: Request, error: Exception) -> JSONResponse:
        if disk_of(request).caused(error):
            return database_down(request, error)
        return problem(500, "the server failed; its log has the cause")

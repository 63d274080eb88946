"""Reads a large body after the guard has admitted it, and off the event loop."""

import json
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from pgaswatch_server.core.errors import InvalidError

Model = TypeVar("Model", bound=BaseModel)


async def _json_body(request: Request) -> bytes:
    media_type = request.headers.get("Content-Type", "").partition(";")[0]
    if not media_type.strip().lower().endswith("json"):
        raise InvalidError("Content-Type", "must be application/json")
    return await request.body()


RawBody = Annotated[bytes, Depends(_json_body)]


def takes(model: type[BaseModel]) -> dict[str, Any]:
    """For the `openapi_extra` of a route that reads a `RawBody`."""
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def parse(model: type[Model], body: bytes) -> Model:
    with suppress(ValidationError):
        return model.model_validate_json(body)
    # Slower, but it reads a byte-order mark, and leaves a bad string for its field to refuse.
    try:
        content = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(422) from error
    try:
        return model.model_validate(content)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        raise RequestValidationError(
            [{**fault, "loc": ("body", *fault["loc"])} for fault in faults]
        ) from None

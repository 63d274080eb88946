"""Reads a large body after the guard has admitted it, and off the event loop."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic import BaseModel

from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.web.limits import MAX_RECORDS_BYTES

_COMPONENT = "#/components/schemas/{model}"


async def _json_body(request: Request) -> bytes:
    media_type = request.headers.get("Content-Type", "").partition(";")[0]
    if not media_type.strip().lower().endswith("json"):
        raise InvalidError("Content-Type", "must be application/json")
    return await request.body()


async def _large_json_body(request: Request) -> bytes:
    request.state.body_limit = MAX_RECORDS_BYTES
    return await _json_body(request)


RawBody = Annotated[bytes, Depends(_json_body)]
# Only for an admin's route.
LargeRawBody = Annotated[bytes, Depends(_large_json_body)]


def takes(model: type[BaseModel], *, is_an_answer_too: bool = True) -> dict[str, Any]:
    """For the `openapi_extra` of a route that reads a `RawBody`. Only answers have components."""
    schema = {"$ref": _COMPONENT.format(model=model.__name__)}
    if not is_an_answer_too:
        schema = model.model_json_schema(ref_template=_COMPONENT)
        del schema["$defs"]
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def gives(media_type: str) -> dict[str, Any]:
    """Describes a route whose answer is a file."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}

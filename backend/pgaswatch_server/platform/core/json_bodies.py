"""Reads a request's JSON body into a model. It needs no web framework, which is slow to import."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from pgaswatch.documents.runs import MAX_NESTING
from pgaswatch_server.platform.core.errors import InvalidError

Model = TypeVar("Model", bound=BaseModel)

FAULTS_LISTED = 20
TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"


class InvalidBodyError(Exception):
    """It has Pydantic's errors without their input, so it is cheap to pass between processes."""

    def __init__(self, faults: Sequence[Mapping[str, Any]]) -> None:
        super().__init__(faults)
        self.faults = faults


def parse(model: type[Model], body: bytes) -> Model:
    # Unlike Pydantic's parser, it reads a byte-order mark and leaves a bad string to its field.
    try:
        content = json.loads(body)
    except RecursionError:
        raise InvalidError("body", TOO_DEEP) from None
    except ValueError as error:
        raise InvalidError("body", f"not JSON: {error}") from None
    try:
        return model.model_validate(content)
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)[:FAULTS_LISTED]
    raise InvalidBodyError([{**fault, "loc": ("body", *fault["loc"])} for fault in faults])

"""Checks another tool's JSON against a model of the parts that are read."""

import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pgaswatch.client.importing.source import Source
from pgaswatch.system.text.validation import first_error

Model = TypeVar("Model", bound=BaseModel)


def parse_document(
    source: Source, model: type[Model], before: re.Pattern[str] | None = None
) -> Model:
    try:
        return model.model_validate(source.json_value(before) if before else source.json_value())
    except ValidationError as error:
        raise source.fault(None, first_error(error)) from None

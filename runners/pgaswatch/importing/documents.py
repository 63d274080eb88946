"""Checks another tool's JSON against a model of the parts that are read."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pgaswatch.importing.source import Source
from pgaswatch.text.validation import first_error

Model = TypeVar("Model", bound=BaseModel)


def parse_document(source: Source, model: type[Model]) -> Model:
    try:
        return model.model_validate(source.json_object())
    except ValidationError as error:
        raise source.fault(None, first_error(error)) from None

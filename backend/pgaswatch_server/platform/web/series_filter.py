"""Query parameters that pick series by the fields that identify them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement

from pgaswatch.documents.runs import Name, Params
from pgaswatch_server.platform.core.errors import InvalidError
from pgaswatch_server.platform.models.series import Series

_PARAMS = TypeAdapter(Params)


@dataclass(frozen=True)
class SeriesFilter:
    machine: Name | None = None
    config: Name | None = None
    benchmark: Name | None = None
    variant: Name | None = None
    params: Annotated[str | None, Query(description="A JSON object; matched whole.")] = None
    ranks: Annotated[int | None, Query(ge=1, lt=2**31)] = None
    nodes: Annotated[int | None, Query(ge=1, lt=2**31)] = None
    metric: Name | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        wanted = {field: value for field, value in vars(self).items() if value is not None}
        if self.params is not None:
            try:
                wanted["params"] = _PARAMS.validate_json(self.params)
            except ValidationError:
                raise InvalidError("params", 'must be a JSON object, such as {"box": 64}') from None
        return [getattr(Series, field) == value for field, value in wanted.items()]


Filter = Annotated[SeriesFilter, Depends()]

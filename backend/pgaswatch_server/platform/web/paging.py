"""Lists come in pages. A cursor is the sort key of the last item that the client has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel
from sqlalchemy import BigInteger, Row, Select, SQLColumnExpression, literal
from sqlalchemy.orm import Session

from pgaswatch_server.platform.core.database import as_dicts

Item = TypeVar("Item")
Source = TypeVar("Source")
Cursor = Annotated[str | None, Query(pattern=r"^-?[0-9]{1,18}$")]


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None


@dataclass(frozen=True)
class PageRequest:
    limit: Annotated[int, Query(ge=1, le=10_000)] = 1_000
    cursor: Cursor = None

    def fetch(
        self,
        session: Session,
        query: "Select[*tuple[Any, ...]]",
        key: SQLColumnExpression[Any],
        item: Callable[[Row[Any]], Item],
    ) -> Page[Item]:
        """One page of `query` in rising order of `key`, a unique integer."""
        rows = session.execute(self._narrowed(query, key)).all()
        return self._page_of(rows, attrgetter("page_key"), item)

    def fetch_columns(
        self,
        session: Session,
        query: "Select[*tuple[Any, ...]]",
        key: SQLColumnExpression[Any],
        item: Callable[[dict[str, Any]], Item],
    ) -> Page[Item]:
        """The same for a query of plain columns, and quicker."""
        rows = as_dicts(session, self._narrowed(query, key))
        return self._page_of(rows, itemgetter("page_key"), item)

    def slice(self, everything: Sequence[Source], item: Callable[[Source], Item]) -> Page[Item]:
        """One page of a list that is computed whole. The key is the index."""
        start = max(int(self.cursor or -1) + 1, 0)
        end = start + self.limit
        items = [item(source) for source in everything[start:end]]
        return Page(items=items, next=str(end - 1) if end < len(everything) else None)

    def _narrowed(
        self, query: "Select[*tuple[Any, ...]]", key: SQLColumnExpression[Any]
    ) -> "Select[*tuple[Any, ...]]":
        if self.cursor is not None:
            query = query.where(key > literal(int(self.cursor), BigInteger))
        return query.add_columns(key.label("page_key")).order_by(key).limit(self.limit + 1)

    def _page_of(
        self,
        rows: Sequence[Source],
        key_of: Callable[[Source], int],
        item: Callable[[Source], Item],
    ) -> Page[Item]:
        more = len(rows) > self.limit
        return Page(
            items=[item(row) for row in rows[: self.limit]],
            next=str(key_of(rows[self.limit - 1])) if more else None,
        )


Paging = Annotated[PageRequest, Depends()]

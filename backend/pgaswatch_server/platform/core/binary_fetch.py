"""Fetches many rows of numbers as one array. A Python object for each is ten times slower."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import LargeBinary, SQLColumnExpression, func, literal

_SENDERS = {"?": func.boolsend, "f8": func.float8send}
_SENDERS |= {"i2": func.int2send, "i4": func.int4send, "i8": func.int8send}


class BinaryFetch:
    def __init__(self, **fields: tuple[str, SQLColumnExpression[Any]]) -> None:
        """Each field has a NumPy type, and a column of that type which is never null."""
        self.fields = [(name, kind) for name, (kind, _) in fields.items()]
        self._as_sent = np.dtype(self.fields).newbyteorder(">")
        row = reduce(func.byteacat, (_SENDERS[kind](column) for kind, column in fields.values()))
        self.aggregate = func.string_agg(row, literal(b""), type_=LargeBinary)

    def unpack(self, packed: bytes | None) -> NDArray[Any]:
        return np.frombuffer(packed or b"", self._as_sent)

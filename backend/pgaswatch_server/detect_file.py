"""`pgaswatch detect`: the service's detector on a JSON Lines file of histories."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pgaswatch.documents import Better, Sample
from pgaswatch.errors import InputError
from pgaswatch.text_files import decode_text
from pgaswatch.validation import first_fault
from pgaswatch_server.statistics.launches import Launches, best_half_mean
from pgaswatch_server.statistics.steps import SHARP_ENOUGH, find_moves


class _History(BaseModel):
    id: str | int
    better: Better = "lower"
    samples: list[list[Sample]]


def detect_in_file(file: str) -> Iterator[str]:
    content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    text = decode_text(content, file)
    if not text.strip():
        raise InputError(f"{file} holds no history")
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            history = _History.model_validate_json(line)
        except ValidationError as error:
            raise InputError(f"{file}, line {number}: {first_fault(error)}") from None
        measured = [index for index, samples in enumerate(history.samples) if samples]
        values = [[best_half_mean(history.samples[index], history.better)] for index in measured]
        steps = find_moves(Launches.of(values)).steps
        placed = [measured[step.index] for step in steps if step.sharpness >= SHARP_ENOUGH]
        yield json.dumps({"id": history.id, "changes": placed})

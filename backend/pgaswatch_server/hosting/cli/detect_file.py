"""`pgaswatch detect`: the service's detector on a JSON Lines file of histories."""

import gc
import json
import math
import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import numpy as np
from pydantic import BaseModel, ValidationError

from pgaswatch.documents.runs import Better, Sample
from pgaswatch.errors import InputError
from pgaswatch.statistics.constants import PLACED
from pgaswatch.statistics.history.steps import find_changes
from pgaswatch.statistics.model.launches import Launches, costs_of
from pgaswatch.system.text.decoding import decode_text
from pgaswatch.system.text.validation import first_error

_LINES_A_TASK = 25


class _History(BaseModel):
    id: str | int
    better: Better = "lower"
    samples: list[list[Sample]]


def detect_in_file(file: str) -> Iterator[str]:
    content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    text = decode_text(content, file)
    if not text.strip():
        raise InputError(f"{file} holds no history")
    lines = [
        (f"{file}, line {number}", line)
        for number, line in enumerate(text.split("\n"), start=1)
        if line.strip()
    ]
    # Otherwise each forked worker's garbage collector would touch, and so copy, all imports.
    gc.freeze()
    # A login node has many cores and many users.
    workers = min(len(os.sched_getaffinity(0)), 8, math.ceil(len(lines) / _LINES_A_TASK))
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        yield from pool.map(_detect, *zip(*lines, strict=True), chunksize=_LINES_A_TASK)


def _detect(place: str, line: str) -> str:
    try:
        history = _History.model_validate_json(line)
    except ValidationError as error:
        raise InputError(f"{place}: {first_error(error)}") from None
    measured = [index for index, samples in enumerate(history.samples) if samples]
    values = np.array([median(history.samples[index]) for index in measured])
    launches = Launches.from_flat(costs_of(values, history.better), np.ones(len(values), np.intp))
    steps = find_changes(launches).steps
    placed = [measured[step.index] for step in steps if step.location_probability >= PLACED]
    return json.dumps({"id": history.id, "changes": placed})

"""Contact sheets of alerts' headline series, with a colour for each kind of node."""

from importlib import import_module
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np

from evaluation.detection.real import Alert
from evaluation.detection.tracks import Measured, key_of

_ROWS, _COLUMNS, _POINTS_A_SIDE = 4, 3, 250


def save_charts(folder: Path, project: str, measured: Measured, alerts: list[Alert]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for kind in ("regression", "improvement"):
        shown = [each for each in alerts if each.view["kind"] == kind and each.changes]
        for sheet, start in enumerate(range(0, len(shown), _ROWS * _COLUMNS), 1):
            figure = import_module("matplotlib.figure").Figure((19, 13), layout="constrained")
            for cell, alert in enumerate(shown[start : start + _ROWS * _COLUMNS], 1):
                _draw(figure.add_subplot(_ROWS, _COLUMNS, cell), alert, measured)
            figure.savefig(file := folder / f"{project}-{kind}s-{sheet}.png")
            print(f"  saved {file}")


def _draw(axes: Any, alert: Alert, measured: Measured) -> None:
    view, series = alert.view, alert.changes[0]["series"]
    track = measured.tracks[key_of(series, series)]
    good, bad = np.searchsorted(track.positions, [alert.good + 1, alert.bad])
    near = np.arange(max(bad - _POINTS_A_SIDE, 0), min(bad + _POINTS_A_SIDE, len(track.logs)))
    values = np.exp(track.logs[near] * (1 if series["better"] == "lower" else -1))
    axes.scatter(near, values, s=7, c=track.kinds[near] % 10, cmap="tab10", vmin=0, vmax=10)
    axes.axvspan(max(good, near[0]) - 1, bad, color="red", alpha=0.25)
    axes.set(yscale="log", ylabel=series["unit"])
    title = f"#{view['id']} {view['priority']} {view['shape']}, {measured.date(alert.bad)}: "
    axes.set_title(fill(title + view["summary"], 78, max_lines=3), size=9, parse_math=False)

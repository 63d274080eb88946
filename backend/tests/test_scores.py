"""Floors under the scores that `python -m evaluation.detection` prints."""

import numpy as np
import pytest

from evaluation.detection.histories import History, generate, shapes
from evaluation.detection.scores import Score, pgaswatch, score


@pytest.mark.parametrize(
    ("shape", "count", "least_f1", "least_exact", "most_false"),
    [
        ("steps in cluster noise", 300, 0.94, 0.8, 0.45),
        ("obvious step, off neighbour", 150, 0.98, 0.97, 0.25),
        ("flips between two levels", 80, 0.93, 0.9, 0.5),
        ("flips among three levels", 40, 0.5, 0.85, 6),
        ("ramps", 150, 0, 0, 0.6),
    ],
)
def test_the_detector_keeps_its_scores(shape, count, least_f1, least_exact, most_false):
    histories = generate(shapes()[shape], seed=1, count=count)
    result = score(histories, pgaswatch(histories))

    assert result.f1 >= least_f1
    assert result.exact_share >= least_exact
    assert result.false_per_1000 <= most_false


def test_a_step_is_found_once_and_only_by_a_change_nearby():
    history = History(np.zeros((100, 1)), steps=[20, 40, 60], scored_from=10)

    assert score([history], [[5, 20, 22, 38, 63]]) == Score(
        planted=3, found=2, exact=1, false=2, commits=90
    )

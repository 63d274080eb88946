import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from pgaswatch.documents.runs import Result
from pgaswatch.system.text.validation import first_error

TIMING = {"benchmark": "put", "metric": "time", "unit": "s", "better": "lower", "samples": [1.0]}
NAMES = st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=5)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | NAMES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=4,
)


@given(NAMES, st.dictionaries(NAMES, VALUES, max_size=3))
def test_a_series_key_is_the_canonical_json_that_stored_digests_were_made_of(name, params):
    result = Result(**TIMING, variant=name, params=params, ranks=8)

    identity = ["put", name, result.params, 8, 1, "time"]
    assert result.series_key() == json.dumps(identity, sort_keys=True, separators=(",", ":"))


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"variant": "a\n\0"}, "variant: text may not contain a NUL character"),
        ({"unit": "\udc80"}, "unit: text may not contain a lone surrogate"),
        ({"message": "\0"}, "message: text may not contain a NUL character"),
        ({"params": {"box": (1, 2)}}, "params.box: input was not a valid JSON value"),
        ({"check": {"sums": {1: 2}}}, "check.sums: input was not a valid JSON value"),
    ],
)
def test_what_cannot_be_stored_is_named(fields, fault):
    with pytest.raises(ValidationError) as refusal:
        Result.model_validate(TIMING | fields)

    assert first_error(refusal.value) == fault

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from pgaswatch.batch.suite.output import parse_output
from pgaswatch.documents.runs import Result

BEGIN = '{"event":"begin","variant":"mpi/rma"}'


def record(size, samples):
    series = {"benchmark": "rma", "variant": "mpi/rma", "params": {"bytes": size}}
    return json.dumps({**series, "metric": "m", "unit": "s", "better": "lower", "samples": samples})


records = st.dictionaries(
    st.integers(1, 99), st.lists(st.floats(0, 1e9), min_size=1, max_size=3)
).map(lambda series: [record(*item) for item in series.items()])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(records, st.data())
def test_whole_records_survive_chatter_and_a_cut_at_any_point(lines, data):
    text, ends = f"{BEGIN}\n", []
    for line in lines:
        text += data.draw(st.text(max_size=20)) + line
        ends.append(len(text))
        text += data.draw(st.sampled_from(["\n", "\r\n"]))
    cut = data.draw(st.integers(0, len(text)))
    whole = [line for line, end in zip(lines, ends, strict=True) if end <= cut]
    assert parse_output(text[:cut]).results == [Result.model_validate_json(line) for line in whole]


def test_an_invalid_record_is_its_variants_fault():
    output = parse_output(f"{BEGIN}\nUCX WARN\n{record(8, [-1.0])}\n{record(16, [1.0])}")
    assert "invalid record (samples:" in output.faults["mpi/rma"]
    assert [result.params for result in output.results] == [{"bytes": 16}]
    assert output.other_lines[0] == "UCX WARN"


def test_a_repeated_series_is_kept_once():
    output = parse_output(f"{BEGIN}\n{record(8, [1.0])}\n{record(8, [2.0])}")
    assert [result.samples for result in output.results] == [[1.0]]
    assert "twice" in output.faults["mpi/rma"]

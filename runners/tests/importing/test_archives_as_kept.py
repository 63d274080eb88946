"""Results as projects really keep them: JSON of their own, and hand-kept spreadsheets."""

import gzip
import json
from datetime import datetime, timezone

import pytest

from backend.tests.generated import Project, commit, result
from pgaswatch.client.importing.source import Hints
from pgaswatch.client.transfer import files
from pgaswatch.documents.runs import DATED_LABEL, label_hash
from pgaswatch.errors import InputError
from runners.tests.importing.test_readers import read
from runners.tests.importing.test_transfer import call, reader

RAN = "2026-02-03T04:05:06+00:00"
GOOGLE = {
    "context": {
        "date": RAN,
        "num_cpus": 8,
        "caches": [{"type": "Unified", "level": 2, "size": 2**20}],
        "GIT_BRANCH": "next",
        "GIT_COMMIT_HASH": "abc1234",
        "GIT_COMMIT_DATE": "2026-02-01T00:00:00+00:00",
    },
    "benchmarks": [{"name": "copy<int>/n:32/threads:2", "real_time": 5, "GB/s": 7.5, "widgets": 3}],
}
OWN = {
    "meta": {"rev": "abc1234", "host": "node4", "name": "halo", "args": ["-n", 25], "nodes": 2},
    "results": {"time_seconds": "3.5", "bandwidth (GB/s)": [8, 8.5]},
}


def figures(readings):
    return [
        (own.result.benchmark, own.origin.commit, *own.samples, own.result.unit) for own in readings
    ]


def test_google_benchmarks_context_arguments_and_counters_are_read():
    time, rate = read(json.dumps(GOOGLE))

    assert (time.result.benchmark, time.result.params) == ("copy<int>", {"n": 32, "threads": 2})
    assert (rate.samples, rate.result.unit, rate.result.better) == ([7.5], "GB/s", "higher")
    assert (time.origin.commit, time.origin.branch, time.origin.date.day) == ("abc1234", "next", 1)


def test_a_new_project_takes_its_main_branch_and_its_cpu_from_the_file(service, api, tmp_path):
    project = Project(service, api)
    project.name += "-new"
    for day in (3, 4):
        context = GOOGLE["context"] | {"date": f"2026-02-0{day}"}
        (tmp_path / f"{day}.json").write_text(json.dumps(GOOGLE | {"context": context}))
    (tmp_path / "early.json").write_text(json.dumps(GOOGLE | {"context": {"date": "2025-01-01"}}))

    call(project, "import", tmp_path)

    early, *_, stored = reader(project).history()
    assert early.branch == "next"
    facts = api.get(f"/runs/{stored.run}").json()["environment"]
    assert (stored.branch, facts) == ("next", {"cpus": 8, "caches": "L2 1024 KiB"})


def test_series_and_files_that_were_imported_under_the_whole_name_go_on(service, api, tmp_path):
    project, whole = Project(service, api), GOOGLE["benchmarks"][0]["name"]
    label = f"{DATED_LABEL}2026-02-03 04:05:06"
    project.upload(
        commit(0, hash=label_hash(label), subject=label),
        [result(5.0, benchmark=whole, metric="real_time", unit="ns")],
        machine="imported",
        started_at=RAN,
        context={"imported_from": "logs/first.json"},
    )
    later = {"date": "2026-03-01T00:00:00+00:00", "GIT_COMMIT_HASH": "def5678"}
    (tmp_path / "first.json").write_text(json.dumps(GOOGLE))
    (tmp_path / "second.json").write_text(json.dumps(GOOGLE | {"context": later}))

    call(project, "import", tmp_path)

    times = [each.benchmark for each in reader(project).results(metric="real_time")]
    assert times == [whole, whole]


def test_json_of_ones_own_shape_is_read_with_the_fields_that_are_named():
    time, rate = read(json.dumps(OWN), fields={"commit": ["meta.rev"]})

    assert figures([time, rate]) == [
        ("halo", "abc1234", 3.5, "s"),
        ("halo", "abc1234", 8, 8.5, "GB/s"),
    ]
    assert (time.origin.machine, time.result.nodes) == ("node4", 2)
    assert (time.result.params, rate.result.better) == ({"args": "-n 25"}, "higher")


@pytest.mark.parametrize(
    ("more", "fields", "cause"),
    [
        ({"a": {"commit": "1"}, "b": {"sha": "2"}}, {}, "commit=a.commit or --field commit=b.sha"),
        ({}, {"date": ["meta.when"]}, "there is no 'meta.when'"),
        ({"results": {"time": "soon"}}, {}, "'soon' is not a number"),
    ],
)
def test_a_field_that_cannot_be_told_is_asked_for(more, fields, cause):
    with pytest.raises(InputError, match=cause):
        read(json.dumps(OWN | more), fields=fields)


def test_json_of_ones_own_may_follow_a_banner_and_its_syntax_error_is_named():
    text = json.dumps(OWN, indent=1)

    assert figures(read(f"# of last night\n{text}\ndone")) == figures(read(text))
    with pytest.raises(InputError, match=r"line 3: the JSON is broken \(Expecting ':'"):
        read(text.replace('"rev":', '"rev"'))


def test_a_no_break_space_makes_no_other_series_of_chapel():
    [reading] = read("# Date\tExecution\u00a0time\u00a0=\n05/03/26\t1.5\n")
    assert reading.result.metric == "Execution time"


def test_osu_inits_one_line_is_read():
    *_, mean = read("# OSU MPI Init Test v7.3\nnprocs: 8, min: 10 ms, max: 30 ms, avg: 21 ms\n")

    assert (mean.result.metric, mean.samples, mean.result.ranks) == ("time", [21], 8)


def test_merged_cells_are_filled_and_cells_may_have_units_or_no_value():
    rows = ["v1,put,1.5,us", ",get,NA,us", ",run,0:01:32,s", "v2,put,1500 ns,us", ",hit rate,95%,"]

    readings = read("\n".join(["commit,benchmark,value,unit", *rows, ""]))

    assert figures(readings) == [
        ("put", "v1", 1.5, "us"),
        ("run", "v1", 92, "s"),
        ("put", "v2", 1.5, "us"),
        ("hit rate", "v2", 95, "%"),
    ]


def test_a_last_row_alone_is_not_taken_for_a_merged_one():
    *_, total = read("commit,time (s)\nv1,1\nv2,2\n,3\n")

    assert total.origin.commit is None


def test_a_column_without_a_unit_takes_that_of_its_cells():
    readings = read('commit;latency\nv1;"1,5 ms"\nv2;900 us\n')

    assert figures(readings) == [("latency", "v1", 1.5, "ms"), ("latency", "v2", 0.9, "ms")]


@pytest.mark.parametrize("cell", ["5k", "3 MB"])
def test_a_suffix_that_is_not_the_columns_unit_is_refused(cell):
    with pytest.raises(InputError, match=f"line 2: .*'{cell}'"):
        read(f"commit,time (s)\nv1,{cell}\n")


@pytest.mark.parametrize("date", ["46146.5", "1777896000000", "2026-05-04 14:00+02:00"])
def test_serial_and_epoch_dates_are_read(date):
    [reading] = read(f"date,time (s)\n{date},1\n")

    assert reading.origin.date == datetime(2026, 5, 4, 12, tzinfo=timezone.utc)


@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_a_bomb_and_an_endless_line_are_refused_at_their_limits(tmp_path, monkeypatch, pack):
    for limit in ("_LONGEST_LINE", "_MOST_UNPACKED"):
        monkeypatch.setattr(files, limit, 2**20)
    (file := tmp_path / "results").write_bytes(pack(b"0" * 2**23))

    with pytest.raises(InputError, match="1 MiB"):
        files.read_file(str(file), Hints())

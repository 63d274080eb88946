"""An import asks for what a file does not say: ranks, directions, dates and encodings."""

import json
from datetime import date, datetime, timezone

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.cli.main import cli
from pgaswatch.client.importing.source import Hints
from pgaswatch.client.transfer.files import read_file
from pgaswatch.errors import InputError
from runners.tests.importing.test_readers import read, text_of

HEADER = "benchmark,value,unit,date\n"


@pytest.fixture
def dry_run(tmp_path):
    def run(content, *options):
        (tmp_path / "file").write_bytes(content)
        arguments = ["import", str(tmp_path / "file"), "--dry-run", *options]
        done = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        return [json.loads(line) for line in done.stdout_bytes.splitlines()]

    return run


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("osu.txt", "no such text"),
        ("imb.txt", "#processes"),
        ("gasnet.txt", "nprocs"),
        ("hpcc.txt", "CommWorldProcs"),
        ("npb.txt", "Total processes"),
        ("upcxx.txt", "peer="),
        ("upcxx_report.txt", "ranks"),
        ("reframe.json", "num_tasks"),
        ("perflog.log", "num_tasks"),
    ],
)
def test_a_log_without_a_rank_count_needs_one(name, count):
    text = text_of(name).replace(count, "other")

    with pytest.raises(InputError, match=r"how many ranks .* --ranks"):
        read(text, defaults={})
    assert 96 in {reading.result.ranks for reading in read(text, defaults={"ranks": 96})}


@pytest.mark.parametrize(
    "text",
    [
        "# Date\tFigure of merit:\n05/04/26\t7\n",
        text_of("asv.json").replace("peakmem_start", "track_merit"),
        text_of("github_action.js").replace("customBiggerIsBetter", "go"),
    ],
    ids=["chapel", "asv", "action"],
)
def test_a_figure_of_unknown_direction_needs_one(text):
    with pytest.raises(InputError, match="--better"):
        read(text)
    assert read(text, better="higher")[-1].result.better == "higher"


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("benchmark,value,unit,{}\nput,1,s,2\nput,9,s,64\n", "np"),
        ("date,put (s),{}\n2026-05-04,1,smp\n2026-05-04,9,udp\n", "conduit"),
    ],
)
def test_a_left_out_column_merges_no_series(table, column):
    with pytest.raises(InputError, match=f"line 3: only the column '{column}'"):
        read(table.format(column))
    assert len(read(table.format(f"params.{column}"))) == 2
    assert [reading.samples for reading in read(table.format("trial"))] == [[1, 9]]


def dates_of(*cells, **hints):
    rows = "".join(f'b{number},1,s,"{cell}"\n' for number, cell in enumerate(cells))
    return [f"{reading.origin.date:%Y-%m-%d %H:%M}" for reading in read(HEADER + rows, **hints)]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-05-13 23:30:00 PDT",
        "Thu May 14 08:30:00 CEST 2026",
        "2026-05-14 08:30 GMT+2",
        "2026-05-14 01:30 UTC-05:00",
        "Thu May 14 2026 14:30:00 GMT+0800 (CST)",
        "2026-05-14T06:30Z",
        "20260514T0630",
        "Thu 14/05/2026 06:30",
        "06:30 5/14/26",
        "1778740200",
    ],
)
def test_a_clear_date_is_read(cell):
    assert dates_of(cell) == ["2026-05-14 06:30"]


@pytest.mark.parametrize(
    "cell",
    ["260504", "26-05-04", "26.05.04", "26/05/04 10:00", "26-May-04", "Mon 04/05/2026", "4 5 2026"],
)
def test_an_unclear_order_is_asked_for(cell):
    with pytest.raises(InputError, match=r"line 2: does .* start with .* --dates"):
        dates_of(cell)
    order = "ymd" if cell.startswith("26") else "dmy"
    assert dates_of(cell, dates=order)[0].startswith("2026-05-04")


@pytest.mark.parametrize("zone", ["CST", "IST", "BST", "XYZ"])
def test_a_name_of_several_zones_or_none_is_refused(zone):
    with pytest.raises(InputError, match=f"line 2: which time zone is '{zone}'"):
        dates_of(f"2026-05-04 23:30 {zone}")


def test_json_lines_and_the_date_option_guess_no_order(dry_run):
    line = {"benchmark": "a", "metric": "t", "unit": "s", "better": "lower", "samples": [1]}

    with pytest.raises(InputError, match="--dates"):
        read(json.dumps(line | {"date": "03/04/2026"}))
    assert dry_run(json.dumps(line).encode(), "--date", "03/04/2026") == []
    assert len(dry_run(json.dumps(line).encode(), "--date", "03/04/2026", "--dates", "dmy")) == 1


@given(
    st.lists(st.dates(date(2001, 1, 1), date(2031, 12, 31)), min_size=1, max_size=4),
    st.sampled_from(
        ["%y%m%d", "%d%m%y", "%m/%d/%y", "%d.%m.%y", "%y-%m-%d", "%d/%m/%Y", "%d-%b-%y", "%y %b %d"]
    ),
)
def test_dates_are_right_or_asked_about(days, form):
    try:
        found = dates_of(*(day.strftime(form) for day in days))
    except InputError as error:
        found = "asked" if "--dates" in str(error) else str(error)
    assert found in ("asked", [f"{day} 00:00" for day in days])


def test_a_row_of_the_future_is_refused(dry_run):
    now = datetime.now(timezone.utc)
    rows = f"{HEADER}put,1,s,{now:%Y-%m-%d %H:%M}\n"

    assert len(dry_run(rows.encode())) == 1
    with pytest.raises(InputError, match=r"line 3: the date .* is in the future"):
        dry_run(f"{rows}put,1,s,{now.year + 10}-01-01\n".encode())


@given(
    st.text("aé€µßÄ–“", min_size=1, max_size=4).map("x".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_tiny_file_needs_no_encoding(tmp_path_factory, name, encoding, end):
    file = tmp_path_factory.getbasetemp() / "tiny.csv"
    file.write_bytes(f"benchmark,value,unit{end}{name},1,s{end}".encode(encoding))

    assert read_file(str(file), Hints())[1][0].result.benchmark == name


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "utf-16-be"])
def test_any_other_encoding_can_be_named(dry_run, encoding):
    [result] = dry_run(f"{HEADER}задержка,1,s,\n".encode(encoding), "--encoding", encoding)

    assert result["benchmark"] == "задержка"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{HEADER}put,1,µs,\n".encode() + b"get \xff,1,s,\n", []),
        ("date,put (µs)\n2026-05-04,1\n".encode() + b"# \xff\n", []),
        (HEADER.encode("utf-8-sig") + b"get \xff,1,s,\n", []),
        (HEADER.encode() + b"get \x81,1,s,\n", []),
        (HEADER.encode() + b"get \xff,1,s,\n", ["--encoding", "utf-8"]),
        (b"caf\xe9\n" + '{"µ": {"latency": {"value": 1}}}'.encode(), []),
        (f"{HEADER}µ,1,s,\n".encode() + b"put,1,s,\n" * 120_000 + b"g\xe9t,1,s,\n", []),
        (HEADER.encode(), ["--encoding", "klingon"]),
        (HEADER.encode(), ["--encoding", "base64"]),
    ],
    ids=range(9),
)
def test_no_byte_of_a_result_is_replaced(dry_run, content, options):
    with pytest.raises(InputError, match="--encoding"):
        dry_run(content, *options)


def test_a_logs_other_lines_may_hold_any_bytes(dry_run):
    log = text_of("imb.txt").encode()

    assert dry_run("café ".encode() + b"\xff\x81\0\n" + log) == dry_run(log) != []

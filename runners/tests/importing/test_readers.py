import csv
import io
from datetime import datetime, timezone
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pgaswatch.client.importing.formats import read_source
from pgaswatch.client.importing.source import Hints, Source
from pgaswatch.client.transfer.files import read_file
from pgaswatch.errors import InputError

FILES = Path(__file__).parent / "files"
PUT = "window_creation=MPI_Win_allocate synchronization=MPI_Win_flush"
EXPECTED = {
    "osu.txt": [
        f"osu_put_latency {PUT} bytes=0 2 latency 0.11 us lower",
        f"osu_put_latency {PUT} bytes=8 2 latency 1.25 us lower",
        "osu_mbw_mr pairs=4 window_size=64 bytes=1024 8 bandwidth 9000.5 MB/s higher",
        "osu_mbw_mr pairs=4 window_size=64 bytes=1024 8 message_rate 8789550.78 messages/s higher",
        "osu_oshm_atomic_operation_rate operation=shmem_int_fadd 1 rate 0.8 Mop/s higher",
        "osu_oshm_atomic_operation_rate operation=shmem_int_fadd 1 latency 1.25 us lower",
        "osu_barrier_latency 1 latency 3.5 us lower",
        "osu_allreduce_latency datatype=MPI_INT bytes=4 1 latency 2.0 us lower",
        "osu_allreduce_latency datatype=MPI_INT bytes=4 1 min_latency 1.5 us lower",
        "osu_allreduce_latency datatype=MPI_INT bytes=4 1 max_latency 2.5 us lower",
        "osu_allreduce_latency datatype=MPI_INT bytes=8 1 latency wrong us lower",
        "osu_allreduce_latency datatype=MPI_INT bytes=8 1 min_latency wrong us lower",
        "osu_allreduce_latency datatype=MPI_INT bytes=8 1 max_latency wrong us lower",
        "osu_bw bytes=1 2 bandwidth 3.25 MB/s higher",
        "osu_bw bytes=2 2 bandwidth 16.75 MB/s higher",
    ],
    "imb.txt": [
        "IMB-Allreduce bytes=4 4 t_min 1.0 us lower",
        "IMB-Allreduce bytes=4 4 t_max 3.0 us lower",
        "IMB-Allreduce bytes=4 4 t_avg 2.0 us lower",
        "IMB-Unidir_Put mode=non-aggregate bytes=0 2 t 0.2 us lower",
        "IMB-Unidir_Put mode=non-aggregate bytes=1024 2 t 2.0 us lower",
        "IMB-Unidir_Put mode=non-aggregate bytes=1024 2 bandwidth 512.0 MB/s higher",
    ],
    "gasnet.txt": [
        "gasnet_testsmall operation=PutBlocking bytes=8 2 latency 1.5 us lower",
        "gasnet_testsmall operation=PutNBI+NOW bytes=8 2 bandwidth 5208.333 KiB/s higher",
        "gasnet_testlarge operation=GetBlocking bytes=1048576 sender=2 4 bandwidth 9000.25 MiB/s "
        "higher",
    ],
    "hpcc.txt": [
        "hpcc n=20000 4 HPL_Tflops 0.125 Tflop/s higher",
        "hpcc n=1048576 4 MPIRandomAccess_GUPs 0.03125 GUP/s higher",
        "hpcc n=500000 4 StarSTREAM_Triad 11.5 GB/s higher",
        "hpcc 4 AvgPingPongLatency_usec 0.75 us lower",
    ],
    "npb.txt": [
        "npb_ft class=A 4 time 2.5 s lower",
        "npb_ft class=A 4 rate 2854.6 Mop/s higher",
        "npb_cg class=B threads=8 1 time wrong s lower",
    ],
    "hpgmg.txt": [
        "hpgmg-fv dof=16777216 threads=2 8 time 0.5 s lower",
        "hpgmg-fv dof=16777216 threads=2 8 rate 33550000.0 DOF/s higher",
        "hpgmg-fv dof=2097152 threads=2 8 time 0.125 s lower",
        "hpgmg-fv dof=2097152 threads=2 8 rate 16780000.0 DOF/s higher",
    ],
    "google_benchmark.json": [
        "BM_Put/8 1 real_time 12.5 13.5 us lower",
        "BM_Put/8 1 cpu_time 12.0 13.0 us lower",
        "BM_Put/8 1 bytes_per_second 640000.0 590000.0 B/s higher",
        "BM_Get 1 real_time 40.0 ns lower",
        "BM_Rpc 1 real_time failed ns lower",
    ],
    "bencher.json": ["put 1 latency 88.0 ns lower", "put 1 throughput 1250.5 ops/s higher"],
    "reframe.json": [
        "Stream 4 triad 20500.5 MB/s higher",
        "Stream 4 figure 7.0 points higher",
        "Ping 1 latency 1.5 us lower",
    ],
    "stream.dat": [
        "stream 1 Execution time 1.5  lower",
        "stream 1 Performance (GB/s) 20.25 GB/s higher",
        "stream 1 Performance (GB/s) 21.5 GB/s higher",
        "stream 1 Execution time 1.75  lower",
        "stream 1 Performance (GB/s) 19.5 GB/s higher",
    ],
    "wide.csv": [
        "put bytes=4096 1 value 1.5 us lower",
        "flood bytes=4096 1 value 9500.25 MB/s higher",
        "put bytes=4096 1 value 1.75 us lower",
    ],
    "upcxx.txt": [
        "upcxx_misc_perf operation=upcxx::progress 4 latency 0.025 us lower",
        "upcxx_misc_perf peer=world() operation=upcxx::rput(peer) 4 latency 1.5 us lower",
        "upcxx_rpc_perf operation=rpc round-trip latency bytes=8 2 latency 2.5 us lower",
        "upcxx_rpc_perf operation=rpc_ff flood bandwidth window_size=100 bytes=1024 2 bandwidth "
        "976.5 MiB/s higher",
        "upcxx_cuda_microbenchmark bytes=8 operation=Local GPU -> Remote GPU 2 latency 2e-05 s "
        "lower",
        "upcxx_cuda_microbenchmark mode=Blocking uni-directional window_size=64 bytes=1024 "
        "operation=Local GPU -> Remote GPU 2 bandwidth 0.25 GiB/s higher",
    ],
    "upcxx_report.txt": [
        "upcxx_put_flood peer=local size=8 comp=gcc 2 bandwidth 25000000.0 B/s higher",
        "upcxx_alloc_burn opnew=std 1 time 0.5 s lower",
    ],
    "perflog.log": [
        "Ping %n=8 2 latency 1.5 us lower",
        "Stream 4 triad 20500.5 MB/s higher",
        "Ping %n=8 2 latency 1.75 us lower",
        "Ping %n=8 2 figure 7.0 points higher",
    ],
    "asv.json": [
        "rma.Put.time_put param1=8 param2=heap 1 time 2e-06 3e-06 s lower",
        "rma.Put.time_put param1=8 param2=static 1 time unsupported s lower",
        "rma.Put.time_put param1=64 param2=heap 1 time 4e-06 s lower",
        "rma.Put.time_put param1=64 param2=static 1 time failed s lower",
        "rma.peakmem_start 1 peak_memory 1048576.0 B lower",
    ],
    "pytest_benchmark.json": [
        "test_rma.py::test_put[8] 1 time 0.25 0.75 s lower",
        "test_rma.py::test_get 1 time 0.125 s lower",
    ],
    "github_action.js": [
        "put 1 value 88.5 ns lower",
        "put 1 value 1.25 us lower",
        "score 1 value 7.0 points higher",
    ],
    "table.csv": [
        "put bytes=8 2 value 1.5 1.75 µs lower",
        "flood 4 value 12500.25 MB/s higher",
        "put bytes=8 2 value 2.5 µs lower",
    ],
}
LOGS = [name for name in EXPECTED if name.endswith(".txt")]
TABLES = ("stream.dat", "table.csv", "wide.csv")
BANNER = "Job 4711 on n[01-02], started by sbatch\nLoading modules: gcc/12, openmpi/5\n\n"
WARNING = "[n01:4711] WARNING: There was an error initializing an OpenFabrics device.\n"


def text_of(name):
    return (FILES / name).read_text()


def brief(readings):
    return [
        " ".join(
            [
                result.benchmark,
                *(f"{key}={value}" for key, value in result.params.items()),
                str(result.ranks),
                result.metric,
                *(map(str, result.samples) if result.samples else [result.status]),
                result.unit,
                result.better,
            ]
        )
        for result in (reading.result for reading in readings)
    ]


def read(text, name="file", **hints):
    """With a rank count for the tests of osu.txt that give none."""
    return read_source(Source(name, text, Hints(**{"defaults": {"ranks": 1}, **hints})))


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(
    ("encoding", "line_end", "banner"),
    [
        ("utf-8", "\n", ""),
        ("utf-8-sig", "\r\n", ""),
        ("utf-16", "\r\n", ""),
        ("cp1252", "\r", ""),
        ("utf-8", "\n", BANNER),
    ],
)
def test_each_format_however_it_is_saved(tmp_path, name, encoding, line_end, banner):
    text = banner + text_of(name) + banner.partition(",")[0]
    (tmp_path / name).write_bytes(text.replace("\n", line_end).encode(encoding))

    assert brief(read_file(str(tmp_path / name), Hints({"ranks": 1}))[1]) == EXPECTED[name]


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize(
    "form",
    ["{}" + WARNING, " 0: {}", "[1,0]<stdout>:{}", "2026-05-04T14:00:00.1Z \x1b[32m{}"],
    ids=["warnings", "srun", "mpiexec", "ci"],
)
def test_what_launchers_add_to_each_line_changes_nothing(name, form):
    text = "".join(map(form.format, text_of(name).splitlines(keepends=True)))

    assert brief(read(text)) == EXPECTED[name]


@pytest.mark.parametrize("name", LOGS)
def test_no_break_spaces_are_spaces(name):
    assert brief(read(text_of(name).replace(" ", "\u00a0"))) == EXPECTED[name]


def test_a_chapel_header_may_have_a_no_break_space():
    text = text_of("stream.dat").replace("# Date", "#\u00a0Date")

    assert brief(read(text, "stream.dat")) == EXPECTED["stream.dat"]


@pytest.mark.parametrize(
    ("name", "old", "new", "warning"),
    [
        ("gasnet.txt", "A:  0 -", "A:  0 \u2013", "line 3: this row is cut off or garbled"),
        ("gasnet.txt", "B:  0", "WARNING: low memoryB:  0", "line 4: this row is cut off"),
        ("google_benchmark.json", "12.5", "NaN", "'BM_Put/8': real_time is nan, not a finite"),
        ("reframe.json", "1.5", "-1.5", "'Ping': latency is -1.5, not a finite number of 0 or"),
        ("bencher.json", "88", "-88", "'put': latency is -88"),
        ("stream.dat", "20.25", "-20.25", "line 2: Performance (GB/s) is -20.25"),
        ("reframe.json", "1.5", "null", "'Ping' has no value for latency"),
    ],
)
def test_no_figure_is_left_out_in_silence(name, old, new, warning):
    source = Source(name, text_of(name).replace(old, new), Hints({"ranks": 1}))

    assert brief(read_source(source)) != EXPECTED[name]
    assert any(warning in printed for printed in source.warnings)


def test_spellings_of_one_name_or_parameter_are_one_series():
    text = "benchmark,value,unit,params.n\ncaf\u00e9,1,s,8\ncafe\u0301,2,s,8.0\n"

    assert brief(read(text)) == ["café n=8 1 value 1.0 2.0 s lower"]


def test_one_log_may_hold_every_tool():
    found = brief(read("".join(map(text_of, LOGS))))

    assert found == [line for name in LOGS for line in EXPECTED[name]]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in TABLES])
def test_a_file_cut_anywhere_gives_no_wrong_number(name):
    text = text_of(name)
    for length in range(len(text)):
        try:
            found = brief(read(text[:length], name))
        except InputError:
            continue
        assert set(found) <= set(EXPECTED[name]), text[:length][-80:]


def test_a_cut_row_is_named():
    source = Source("osu.log", text_of("osu.txt")[:-2], Hints({"ranks": 1}))

    assert brief(read_source(source)) == EXPECTED["osu.txt"][:-1]
    assert source.warnings == [
        "osu.log, line 31: the file ends in the middle of this row; left out"
    ]


@pytest.mark.parametrize("name", ["osu.txt", "gasnet.txt", "hpcc.txt", "npb.txt", "table.csv"])
def test_a_whole_file_draws_no_warning(name):
    source = Source(name, text_of(name), Hints({"ranks": 4}))

    assert (bool(read_source(source)), source.warnings) == (True, [])


def test_files_tell_when_and_where():
    launch = datetime(2026, 5, 4, 14, tzinfo=timezone.utc)
    for name in ("hpcc.txt", "google_benchmark.json", "reframe.json"):
        assert {reading.origin.date for reading in read(text_of(name))} == {launch}
    assert {reading.origin.machine for reading in read(text_of("reframe.json"))} == {"alpha:cpu"}
    assert [reading.origin.date.day for reading in read(text_of("stream.dat"))] == [3, 3, 4, 6, 6]


def test_a_european_spreadsheet():
    sheet = (
        "Nightly timings;;;;;;\n;;;;;;\n"
        "Benchmark;Value;Unit;Commit;Date;Ranks;params.bytes\n"
        "put;1,5;µs;aaaaaaa;03.05.2026;2;8\nput;1,75;µs;aaaaaaa;03.05.2026;2;8\n"
        "flood;12.500,25;MB/s;aaaaaaa;03.05.2026;4;\nput;2,5;µs;bbbbbbb;14.05.2026;2;8\n;;;;;;\n"
    )
    clean = read(text_of("table.csv"))

    assert [(reading.result, reading.origin) for reading in read(sheet)] == [
        (reading.result, reading.origin) for reading in clean
    ]


@pytest.mark.parametrize(
    ("rows", "message", "hints"),
    [
        ('put,"1,250",s,', "line 2: does '1,250' have decimals or thousands", {"decimal": ","}),
        ("put,1,s,03/04/2026", "line 2: does '03/04/2026' start with the day", {"dates": "dmy"}),
        ("put,1,widgets,", "line 2: is lower or higher better", {"better": "higher"}),
        ("put,1,5,s,2026-01-01", "line 2: 5 cells under a header of 4", None),
        ('put,1.5,s,\nput,"2,5",s,', "line 3: value: '2,5' is not a number with", None),
        ("put,fast,s,", "line 2: value: 'fast' is not a number", None),
        ("put,-1,s,", "line 2: samples.0.: input should be greater", None),
        ("put,1e999,s,", "line 2: samples.0.: input should be a finite", None),
        ("put,1,s,4614", "line 2: '4614' is not a date", None),
        ("put,1,s,\nput,1,ms,", "line 3: 'put' is in 'ms' here", None),
        ('put,1,s,\n"put,1,s,', "line 3: a quoted cell is broken", None),
        ("put,1,s,\nput,1", "line 3: the file ends in the middle", None),
        ("", "line 1: .* ends here, with no result", None),
    ],
)
def test_doubts_and_faults_name_their_line(rows, message, hints):
    text = f"benchmark,value,unit,date\n{rows}"

    with pytest.raises(InputError, match=message):
        read(text)
    assert hints is None or len(read(text, **hints)) == 1


@pytest.mark.parametrize(
    ("unit", "better"),
    [
        ("GB/s", "higher"),
        ("GFLOPS", "higher"),
        ("ops per second", "higher"),
        ("Gbps", "higher"),
        ("ns/op", "lower"),
        ("s", "lower"),
        ("usec", "lower"),
        ("MiB", "lower"),
    ],
)
def test_the_unit_gives_the_direction(unit, better):
    assert read(f"benchmark,value,unit\nx,1,{unit}\n")[0].result.better == better


@given(
    st.lists(st.floats(0, 1e12), min_size=1, max_size=5),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ",")]),
    st.sampled_from(["{!r}", "{:,.2f}", "{:.4E}"]),
)
def test_numbers_survive_any_locale(values, marks, form):
    delimiter, decimal = marks
    written = [form.format(value) for value in values]
    swap = str.maketrans(".,", ",.") if decimal == "," else {}
    sheet = io.StringIO()
    rows = [
        ("benchmark", "value", "unit"),
        *(("x", number.translate(swap), "s") for number in written),
    ]
    csv.writer(sheet, delimiter=delimiter, lineterminator="\n").writerows(rows)

    [reading] = read(sheet.getvalue(), decimal=decimal)

    assert reading.result.samples == [float(number.replace(",", "")) for number in written]


@settings(max_examples=400)
@given(
    st.sampled_from(list(EXPECTED)),
    st.floats(0, 1),
    st.integers(0, 30),
    st.text('0123456789.,;:#-"{}[]\n\t eE\0\ud800', max_size=8),
)
def test_a_damaged_file_is_read_or_refused_by_name(name, place, length, insertion):
    text = text_of(name)
    at = int(place * len(text))
    try:
        outcome = [
            reading.result.model_dump_json()
            for reading in read(text[:at] + insertion + text[at + length :])
        ]
    except InputError as error:
        outcome = str(error).startswith("file")
    assert outcome

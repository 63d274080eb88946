"""What readers must neither drop nor guess in silence, and files too large to read at once."""

import io
import json
import shutil

import pytest

from pgaswatch.client.importing.formats import read_source
from pgaswatch.client.importing.readings import Origin
from pgaswatch.client.importing.source import Hints, Source
from pgaswatch.client.transfer import files, staging
from pgaswatch.client.transfer.dry_run import print_results
from pgaswatch.errors import InputError
from runners.tests.importing.test_readers import EXPECTED, FILES, brief, read, text_of

IBARRIER = """# OSU MPI Non-blocking Barrier Latency Test v7.0
# Overall = Coll. Init + Compute + MPI_Test + MPI_Wait

       Overall(us)       Compute(us)    Pure Comm.(us)        Overlap(%)
              9.00              5.00              4.50             11.11
"""


def read_with_warnings(text, **hints):
    source = Source("file", text, Hints(**{"defaults": {"ranks": 1}, **hints}))
    return brief(read_source(source)), "\n".join(source.warnings.lines())


def dry_run(path):
    output = io.BytesIO()
    print_results(str(path), Hints({"ranks": 1}), Origin(), output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_an_osu_test_without_sizes_is_read_within_a_long_log():
    found, _ = read_with_warnings(IBARRIER + text_of("osu.txt"), defaults={"ranks": 1})

    assert [line.split(" ", 2)[2] for line in found[:4]] == [
        "overall 9.0 us lower",
        "compute 5.0 us lower",
        "pure_comm 4.5 us lower",
        "overlap 11.11 % higher",
    ]
    assert found[4:] == EXPECTED["osu.txt"]


@pytest.mark.parametrize(
    ("title", "is_known"),
    [
        ("MPI-CUDA Bandwidth", True),
        ("MPI-ROCM Bi-Directional Bandwidth", True),
        ("MPI_Put-CUDA Latency", True),
        ("OpenSHMEM Get", True),
        ("MPI Multi Latency", False),
        ("MPI-CUDA Allreduce Latency", False),
    ],
)
def test_only_point_to_point_tests_have_a_known_rank_count(title, is_known):
    text = f"# OSU {title} Test v7.4\n# Size  Latency (us)\n8  1.50\n16  1.75\n"

    assert read(text, defaults={"ranks": 8})[0].result.ranks == (2 if is_known else 8)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("# OSU MPI Latency Test v7.4\n" + text_of("osu.txt"), "line 1: 'osu_latency' has no row"),
        (text_of("gasnet.txt").replace("5208.333", "0.000"), "too few iterations"),
        (
            text_of("stream.dat") + "# 05/07/26 \t-\t- ### EXECUTION TIMED OUT ###\n",
            "line 6: the t",
        ),
        (text_of("bencher.json") * 2, "line 7: more JSON begins here"),
        (text_of("bencher.json") + text_of("npb.txt"), "NAS Parallel Benchmarks is left out"),
        (text_of("perflog.log").replace("|1.75|", "|None|"), "has no value for 'latency'"),
        (text_of("perflog.log") + "pass|2026-05-07T14:00:00|gnu\n", "line 5: this row is cut off"),
        (text_of("upcxx_report.txt") + 'emit(["bw",], bw=open("x"))\n', "line 5: this row is cut"),
        ("date,put (us),note\n2026-05-04,1.5,quiet\n", "the column 'note' has no numbers"),
    ],
)
def test_what_is_left_out_is_named(text, warning):
    assert warning in read_with_warnings(text)[1]


def test_a_frequent_warning_hides_no_other():
    rows = "".join(f"{size} steps done\n" for size in range(500))
    _, warnings = read_with_warnings(text_of("osu.txt") + rows + "# OSU MPI Latency Test\n")

    assert len(warnings.splitlines()) < 20
    assert "and 490 more like: not a row" in warnings
    assert "'osu_latency' has no row" in warnings


def test_hpcc_tests_have_the_ranks_that_they_used():
    own = "HPL_nprow=1\nHPL_npcol=3\nMPIFFT_N=64\nMPIFFT_Gflops=5\nMPIFFT_Procs=2\n"
    results = [each.result for each in read(text_of("hpcc.txt").replace("HPL_N=", own + "HPL_N="))]

    ranks = {result.metric: result.ranks for result in results}
    assert (ranks["HPL_Tflops"], ranks["MPIFFT_Gflops"], ranks["MPIRandomAccess_GUPs"]) == (3, 2, 4)


def test_older_hpgmg_output():
    text = (
        "8 MPI Tasks of 2 threads\nattempting to create a 256^3 level\n"
        "attempting to create a 128^3 level\n   Total time in MGSolve  0.500000 seconds\n"
        "            Performance      3.355e+07 DOF/s\n"
    )

    assert brief(read(text)) == EXPECTED["hpgmg.txt"][:2]


def test_each_pair_of_ranks_gives_a_sample_of_one_launch():
    text = text_of("upcxx.txt").replace("2.5 us\n", "2.5 us\n  1:   8   0.003 s   3 us\n")

    assert read(text)[2].result.samples == [2.5, 3]


@pytest.mark.parametrize(
    ("value", "cell", "param"),
    [
        ("1.5", "4,096", 4096),
        ("1,5", "4.096", 4096),
        ("2", "1,048,576", 1048576),
        ("2", "4 096", 4096),
        ("1.5", "1.250", "1.250"),
        ("1.5", "4,4,8", "4,4,8"),
    ],
)
def test_a_parameter_with_thousands_is_a_number(value, cell, param):
    [reading] = read(f'benchmark,value,unit,params.n\nput,"{value}",us,"{cell}"\n')

    assert reading.result.params == {"n": param}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('benchmark,value,unit,params.n\nput,2,us,"4,096"\n', "line 2: does '4,096' have decimals"),
        ("date,put (us),depth\n2026-05-04,1.5,3\n", "better for the column 'depth'.*params.depth"),
        ("date,put (us)\n2026-05-04,1.5\n2026-05-05,slow\n", "line 3: put .us.: 'slow' is not a"),
    ],
)
def test_a_doubtful_cell_stops_the_import(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_wide_table_with_its_own_headings():
    text = "Version;Test;Size (B);latency_us;Rate (MB/s)\nv1;put;8;1,5;n/a\nv1;put;64;2,5;30\n"
    found, warnings = read_with_warnings(text)

    assert found == [
        "put size=8 1 latency 1.5 us lower",
        "put size=64 1 latency 2.5 us lower",
        "put size=64 1 Rate 30.0 MB/s higher",
    ]
    assert "taking the column 'Version' as 'commit'" in warnings


def test_the_github_actions_custom_input():
    text = '[\n  {"name": "put", "unit": "MB/s", "value": 12.5}\n]\n'

    assert brief(read(text)) == ["put 1 value 12.5 MB/s higher"]


def test_the_first_format_of_asv():
    results = {"time_put": 0.5, "time_get": {"params": [["1", "2"]], "result": [1.0, None]}}
    text = json.dumps({"commit_hash": "aaaaaaa", "results": results, "version": 1})

    assert brief(read(text)) == [
        "time_put 1 time 0.5 s lower",
        "time_get param1=1 1 time 1.0 s lower",
        "time_get param1=2 1 time failed s lower",
    ]


@pytest.mark.parametrize("name", ["asv.json", "pytest_benchmark.json"])
def test_a_file_names_its_commit_and_machine(name):
    origin = read(text_of(name))[0].origin

    assert (origin.commit, origin.machine, origin.date.day) == ("aaaaaaa", "alpha", 3)


def test_both_forms_of_perflog_continue_one_series():
    old, _, new, _ = read(text_of("perflog.log"))

    assert (old.template, old.origin.machine) == (new.template, new.origin.machine)
    assert (old.origin.date.day, new.origin.date.day) == (3, 6)


def test_a_folder_of_asv_results(tmp_path, capsys):
    (tmp_path / "alpha").mkdir()
    shutil.copy(FILES / "asv.json", tmp_path / "alpha")
    (tmp_path / "alpha/machine.json").write_text('{"machine": "alpha"}')
    (tmp_path / "alpha/notes.txt").write_text("Ask before deleting.\n")
    names = {"rma.Put.time_put": {"param_names": ["bytes", "memory"]}, "version": 2}
    (tmp_path / "benchmarks.json").write_text(json.dumps(names))

    assert dry_run(tmp_path / "alpha")[0]["params"] == {"bytes": 8, "memory": "heap"}
    warning, summary = capsys.readouterr().err.splitlines()
    assert "notes.txt: not in a format" in warning
    assert "commit aaaaaaa; machine alpha; config conda-py3.12" in summary


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["table.csv", "osu.txt", "hpcc.txt", "perflog.log"])
def test_blocks_and_staging_change_nothing(tmp_path, monkeypatch, name, encoding):
    (tmp_path / name).write_bytes(text_of(name).replace("\n", "\r\n").encode(encoding))
    whole = dry_run(FILES / name)
    monkeypatch.setattr(files, "_BLOCK", 64)
    monkeypatch.setattr(staging, "_ROWS_IN_MEMORY", 2)
    monkeypatch.setattr(staging, "_MOST_NUMBERED", 1)

    assert dry_run(tmp_path / name) == whole

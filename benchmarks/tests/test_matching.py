import functools
import gzip
import io
import itertools
import json
import math
import os
import random
import subprocess
import tarfile

import pytest

VERTICES = 512
BANNER = "%%MatrixMarket matrix coordinate"


def scramble(key):
    key = (key + 0x9E3779B97F4A7C15) % 2**64
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    key = (key ^ key >> 27) * 0x94D049BB133111EB % 2**64
    return key ^ key >> 31


def uniform(key):
    return (scramble(key) >> 11) / 2**53


def stream(purpose):
    return lambda index: uniform(scramble(purpose) + index)


def greedy(edges):
    """What the program's `check` must say of these edges, each with or without a weight."""
    weights = {}
    for *ends, weight in (edge if len(edge) == 3 else (*edge, None) for edge in edges):
        a, b = sorted(ends)
        weight = uniform(a << 32 | b) if weight is None else abs(weight)
        if a != b:
            weights[a, b] = max(weight, weights.get((a, b), 0))
    mates = {}
    for a, b in sorted(weights, key=lambda edge: (-weights[edge], edge)):
        if a not in mates and b not in mates:
            mates |= {a: b, b: a}
    fingerprint = sum(scramble(a << 32 | b) for a, b in mates.items()) % 2**64
    return {
        "edges": len(weights),
        "matched_edges": len(mates) // 2,
        "fingerprint": str(fingerprint),
    }


@functools.cache
def generated(name):
    if name == "power-law":
        shares = (stream(0)(index) for index in range(6 * VERTICES))
        ends = [int(share * share * share * VERTICES) * 2654435761 % VERTICES for share in shares]
        return greedy(zip(ends[::2], ends[1::2], strict=True))
    if name == "mesh":
        points, reach = list(itertools.product(range(8), repeat=3)), 1.5
    else:
        cells = (divmod(vertex // 4, 11) for vertex in range(4 * 11 * 11))
        points = [(x + stream(1)(n), y + stream(2)(n)) for n, (y, x) in enumerate(cells)]
        reach = 0.95
    pairs = itertools.combinations(range(len(points)), 2)
    edges = [(a, b) for a, b in pairs if math.dist(points[a], points[b]) < reach]
    extra = len(edges) * 15 // 100 if name == "geometric" else 0
    ends = [int(stream(3)(index) * len(points)) for index in range(2 * extra)]
    return greedy([*edges, *zip(ends[::2], ends[1::2], strict=True)])


def assert_greedy(result, expected):
    if result.status != "unsupported":
        assert {key: result.check[key] for key in expected} == expected


@pytest.mark.parametrize("ranks", [1, 2, 3, 4, 8])
def test_each_generators_graph_gets_the_serial_greedy_matching(suite, runtime, ranks):
    arguments = ["--samples", "2", "--set", f"vertices={VERTICES}"]

    results = [
        result for result in suite.results("matching", runtime, ranks, *arguments) if result.samples
    ]

    assert {result.params["graph"] for result in results} == {"mesh", "power-law", "geometric"}
    for result in results:
        assert_greedy(result, generated(result.params["graph"]))
        assert (result.counts["messages"] > 0) == (ranks > 1)


@pytest.mark.parametrize("ranks", [1, 2, 3, 4, 8])
def test_equal_weights_and_isolated_vertices(suite, runtime, ranks, tmp_path):
    chance = random.Random(1)
    # The last ranks' blocks have no edge at all.
    edges = [(2 * chance.randrange(100), 2 * chance.randrange(100), 7) for _ in range(400)]
    entries = "".join(f"{a + 1} {b + 1} {weight}\n" for a, b, weight in edges)
    (tmp_path / "g.mtx").write_text(f"{BANNER} integer general\n300 300 400\n{entries}")
    arguments = ["--samples", "1", "--set", f"graph={tmp_path / 'g.mtx'}"]

    for result in suite.results("matching", runtime, ranks, *arguments):
        assert_greedy(result, {**greedy(edges), "vertices": 300})


def test_notes_arrive_without_shared_memory(suite, off_node):
    runtime, options = off_node
    arguments = ["--samples", "2", "--set", f"vertices={VERTICES}", "--set", "graph=power-law"]

    for result in suite.results("matching", runtime, 2, *arguments, **options):
        assert_greedy(result, generated("power-law"))


def test_garbled_notes_make_the_result_wrong(corrupted):
    assert "wrong" in {result.status for result in corrupted("matching-shmem")}


@pytest.fixture
def read(suite, tmp_path):
    """Starts the MPI program as a single rank, with no launcher."""

    def start(content):
        (tmp_path / "g").write_bytes(content if isinstance(content, bytes) else content.encode())
        command = [suite.program("mpi", "matching-mpi"), "--set", f"graph={tmp_path / 'g'}"]
        quick = {
            "OMPI_MCA_pml": "ob1",
            "OMPI_MCA_btl": "self",
            "OMPI_MCA_ess_singleton_isolated": "1",
        }
        return subprocess.run(command, env=os.environ | quick, capture_output=True, text=True)

    return start


def archived(text):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in [
            ("g/g_coord.mtx", b"x" * 1_500_000),
            ("g/g.mtx", text),
            ("g/z", b"z"),
        ]:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


EDGES = [(1, 0, -2.5), (2, 1, 3e2), (2, 2, 9), (3, 2, 0.5), (2, 3, 400), (4, 0, 0)]
MATRIX = (
    f"{BANNER} real symmetric\n% from somewhere\n\n  5 5 6\n"
    "2 1 -2.5\n3 2 +3.e2\n3 3 9\n4\t3  .5 \n3 4 400\n5 1 0\n"
)
LIST = "# Nodes: 4 Edges: 3\n# From\tTo\n0\t4000000000\n4000000000\t7\n7\t9\n"
LISTED = [(0, 4000000000), (4000000000, 7), (7, 9)]


@pytest.mark.parametrize(
    ("content", "edges"),
    [
        (MATRIX.rstrip(), EDGES),
        ("\ufeff" + MATRIX.replace("\n", "\r\n"), EDGES),
        (MATRIX.replace("\n", "\r").upper(), EDGES),
        (gzip.compress(MATRIX.encode()), EDGES),
        (archived(MATRIX.encode()), EDGES),
        (f"{BANNER} pattern general\n3 3 2\n1 2\n3 2\n", [(0, 1), (2, 1)]),
        (f"{BANNER} pattern general\n0 0 0\n", []),
        (LIST, LISTED),
        (gzip.compress(LIST.replace("\n", "\r\n").encode()), LISTED),
        (
            "source,target,rating,time\n1,2,-4,1289241911\n2,3,3,1289241912\n",
            [(1, 2, 4), (2, 3, 3)],
        ),
    ],
    ids=itertools.count(),
)
def test_files_are_read_as_they_are_shipped(read, content, edges):
    answer = read(content)

    assert answer.returncode == 0, answer.stderr
    assert json.loads(answer.stdout)["check"].items() >= greedy(edges).items()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MATRIX[: -len("5 1 0\n")], "line 9: the file is cut off: it ends after 5 of its 6"),
        (MATRIX[: -len(" 0\n")], "line 10: the weight is missing"),
        (MATRIX + "1 2 3\n", "line 11: there are more than the 6"),
        (
            MATRIX.replace("3 4 400", "3 6 400"),
            "line 9: the column must be a whole number from 1 to 5",
        ),
        (MATRIX.replace("3 4 400", "0 4 400"), "line 9: the row must be"),
        (MATRIX.replace("400", "nan"), "line 9: the weight must be a finite number"),
        (MATRIX.replace("5 5 6", "5 7 6"), "line 4: the matrix is not square: 5 by 7"),
        (MATRIX.replace("real", "complex"), "line 1: a graph takes a coordinate matrix"),
        (gzip.compress(MATRIX.encode())[:-12], "cut off"),
        (LIST.replace("7\t9\n", ""), "line 4: the file is cut off"),
        (LIST.replace("7\t9", "7\t-9"), "line 5: the second vertex must be"),
        (LIST.encode("utf-16"), "UTF-16"),
        ("", "holds no edge"),
    ],
    ids=itertools.count(),
)
def test_a_faulty_file_is_refused_with_its_line(read, content, cause):
    answer = read(content)

    assert (answer.returncode, answer.stdout) == (2, "")
    assert cause in answer.stderr

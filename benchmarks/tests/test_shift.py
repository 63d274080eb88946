import functools
from collections import Counter

import pytest

RANKS = [1, 2, 3, 4, 6, 8]
SMOKE_PARTICLES, SMOKE_CHUNK = 2**15, 256
FIELDS = 6
WORD, TURN = 2**64, 2**32
HOPS = [0] * 800 + [1] * 100 + [-1] * 60 + [2] * 20 + [-2] * 12 + [3] * 5 + [-3] * 3
# For each rank, side and round.
CONTROL_MESSAGES = {
    "mpi/two-sided": 1,
    "mpi/pscw": 2,
    "mpi/pscw-pipelined": 2,
    "shmem/put": 2,
    "shmem/pipelined": 2,
    "upcxx/put": 1,
    "upcxx/pipelined": 2,
}


def splitmix64(key):
    key = (key + 0x9E3779B97F4A7C15) % WORD
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % WORD
    key = (key ^ key >> 27) * 0x94D049BB133111EB % WORD
    return key ^ key >> 31


@functools.cache
def population(count):
    """Each particle's fields, and how far from its owner it starts."""
    particles = []
    for number in range(count):
        even = number * ((WORD - 1) // count) // TURN
        payload = [splitmix64(number * FIELDS + field) for field in range(2, FIELDS)]
        fields = [(3 * even + even * even // TURN) // 4, number, *payload]
        particles.append((fields, HOPS[splitmix64(number * FIELDS) % 1000]))
    return particles


@functools.cache
def parcels(count, ranks):
    """How many particles move, by round, rank and step."""
    firsts = [-(-rank * TURN // ranks) for rank in range(ranks + 1)]
    moves = Counter()
    for (angle, *_), hops in population(count):
        owner = angle * ranks // TURN
        at, round_number = (owner - hops) % ranks, 0
        while at != owner:
            centre = (firsts[at] + firsts[at + 1] - 1) // 2
            step = 1 if (angle - centre) % TURN < TURN // 2 else -1
            moves[round_number, at, step] += 1
            at, round_number = (at + step) % ranks, round_number + 1
    return moves


def assert_right(results, ranks, count=SMOKE_PARTICLES, chunk=SMOKE_CHUNK):
    moves = parcels(count, ranks)
    rounds = len({key[0] for key in moves})
    chunks = FIELDS * sum(-(-particles // chunk) for particles in moves.values())
    for result in results:
        assert result.check == {
            "particles": count,
            "field_sum": str(sum(sum(fields) for fields, _ in population(count)) % WORD),
            "missing": 0,
            "surplus": 0,
            "moves": moves.total(),
            "rounds": rounds,
        }
        control = CONTROL_MESSAGES[result.variant] * 2 * ranks * rounds
        assert result.counts == {
            "messages": control + (chunks if "pipelined" in result.variant else 2 * ranks * rounds),
            "bytes": 8 * (control + FIELDS * moves.total()),
        }


@pytest.mark.parametrize("ranks", RANKS)
def test_every_variant_brings_the_same_particles_home(suite, runtime, ranks):
    assert_right(suite.smoke("shift", runtime, ranks), ranks)


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    assert_right(suite.results("shift", runtime, 4, "--samples", "2", **options), 4)


def test_empty_domains_empty_messages_and_chunks_of_one(suite, runtime):
    settings = ["--set", "particles=7", "--set", "chunk=1", "--samples", "2"]
    assert parcels(7, 8)
    assert_right(suite.results("shift", runtime, 8, *settings), 8, count=7, chunk=1)


def test_phases_sum_to_the_total_and_pipelines_unpack_nothing(suite, runtime):
    for result in suite.smoke("shift", runtime, 3):
        assert result.phases.keys() == {"pack", "communicate", "unpack", "imbalance"}
        totals = [sum(sample) for sample in zip(*result.phases.values(), strict=True)]
        assert totals == pytest.approx(result.samples, rel=0.05)
        unused = {name for name, seconds in result.phases.items() if not any(seconds)}
        assert unused == ({"unpack"} if "pipelined" in result.variant else set())


@pytest.mark.parametrize("variant", ["shmem/put", "shmem/pipelined"])
def test_one_wrong_bit_is_wrong(corrupted, variant):
    [result] = corrupted("shift-shmem", "--variant", variant)
    assert (result.status, result.check["missing"], result.check["surplus"]) == ("wrong", 1, 1)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("particles=0", "from 1 to 536870912, not '0'"),
        ("particles=536870913", "from 1 to 536870912"),
        ("chunk=0", "chunk takes a whole number from 1"),
    ],
)
def test_an_impossible_size_says_what_would_work(suite, setting, advice):
    outcome, _ = suite.launch("mpi", 2, suite.program("mpi", "shift-mpi"), "--set", setting)
    assert outcome.exit_status == 2
    assert advice in outcome.log.read_text()

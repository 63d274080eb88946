import itertools
import math

import pytest

RANKS = [1, 2, 3, 4, 6, 8]
RANK_GRIDS = {1: (1, 1, 1), 2: (2, 1, 1), 3: (3, 1, 1), 4: (2, 2, 1), 6: (3, 2, 1), 8: (2, 2, 2)}
PHASES = {"pack", "send", "wait", "local_copy", "unpack", "address_exchange"}
IRREGULAR_ONLY = {"mpi/pscw", "upcxx/signal"}


def directions(params):
    most_axes = 1 if params["neighbours"] == 6 else 3
    return [d for d in itertools.product((-1, 0, 1), repeat=3) if 0 < sum(map(abs, d)) <= most_axes]


def expected_check(params, boxes):
    """Visits every ghost cell of a regular mesh."""
    side, depth = params["box"], params["depth"]
    grid = [side * count for count in boxes]
    spans = {-1: range(-depth, 0), 0: range(side), 1: range(side, side + depth)}
    indices = []
    for box, direction in itertools.product(
        itertools.product(*map(range, boxes)), directions(params)
    ):
        axes = [
            [(b * side + at) % cells for at in spans[d]]
            for b, d, cells in zip(box, direction, grid, strict=True)
        ]
        indices += [i + grid[0] * (j + grid[1] * k) for i, j, k in itertools.product(*axes)]
    return {
        "boxes": [math.prod(boxes)],
        "ghost_cells": len(indices),
        "index_sum": str(sum(indices)),
        "wrong_cells": 0,
    }


def expected_counts(variant, params, boxes):
    """With one box a rank."""
    peers, blocks = set(), []
    for direction in directions(params):
        peer = tuple(d % count for d, count in zip(direction, boxes, strict=True))
        if any(peer):
            peers.add(peer)
            blocks.append([params["depth"] if d else params["box"] for d in direction])
    messages = {
        "upcxx/fine": sum(block[1] * block[2] for block in blocks),
        "upcxx/strided": len(blocks),
    }.get(variant, len(peers))
    ranks = math.prod(boxes)
    return {"messages": ranks * messages, "bytes": ranks * 8 * sum(map(math.prod, blocks))}


def fill(results, variant):
    [result] = [r for r in results if (r.variant, r.metric) == (variant, "fill_time")]
    return result


def assert_right(suite, results, ranks):
    alone = fill(suite.smoke("halo", "mpi", 1), "mpi/two-sided")
    for result in results:
        assert result.status == "ok"
        if result.metric == "fill_time":
            assert (result.params, result.check) == (alone.params, alone.check)
        elif result.params["scaling"] == "strong":
            assert result.check == expected_check(result.params, (2, 2, 2))
        else:
            boxes = RANK_GRIDS[ranks]
            assert result.check == expected_check(result.params, boxes)
            assert result.counts == expected_counts(result.variant, result.params, boxes)


@pytest.mark.parametrize("ranks", RANKS)
def test_every_variant_fills_the_same_cells_with_the_expected_messages(suite, runtime, ranks):
    results = suite.smoke("halo", runtime, ranks)
    assert_right(suite, results, ranks)
    for variant in {result.variant for result in results} - IRREGULAR_ONLY:
        stencils = {r.params.get("neighbours") for r in results if r.variant == variant}
        assert stencils >= {6, 26}


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    assert_right(suite, suite.results("halo", runtime, 3, "--samples", "2", **options), 3)


@pytest.mark.parametrize("ranks", RANKS)
@pytest.mark.parametrize(
    ("runtime", "variant"), [("mpi", "mpi/pscw"), ("upcxx", "upcxx/signal")], ids=["mpi", "upcxx"]
)
def test_addresses_cost_one_word_a_neighbour(suite, runtime, variant, ranks):
    baseline = fill(suite.smoke("halo", "mpi", ranks), "mpi/two-sided")
    messages, payload = baseline.counts["messages"], baseline.counts["bytes"]
    # MPI sends them once a grid, and UPC++ with every exchange.
    addresses = messages // baseline.params["exchanges_per_grid"] if runtime == "mpi" else messages
    assert fill(suite.smoke("halo", runtime, ranks), variant).counts == {
        "messages": messages + addresses,
        "bytes": payload + 8 * addresses,
    }


def test_two_ranks_trade_one_message_each_on_grids_that_differ(suite):
    result = fill(suite.smoke("halo", "mpi", 2), "mpi/two-sided")
    assert result.counts["messages"] == 2 * 3 * result.params["exchanges_per_grid"]
    assert len(set(result.check["boxes"])) > 1


def test_phases_sum_to_the_total(suite, runtime):
    for result in suite.smoke("halo", runtime, 3):
        assert result.phases.keys() == PHASES
        totals = [sum(sample) for sample in zip(*result.phases.values(), strict=True)]
        assert totals == pytest.approx(result.samples, rel=0.05)
        unused = {name for name, seconds in result.phases.items() if not any(seconds)}
        if result.variant in IRREGULAR_ONLY:
            assert unused == set()
        elif result.variant in ("upcxx/fine", "upcxx/strided"):
            assert unused == {"unpack", "address_exchange"}
        else:
            assert unused <= {"address_exchange"}


@pytest.mark.parametrize("runtime", ["upcxx", "mpi"])
def test_ghosts_as_deep_as_a_box_and_ranks_without_a_box(suite, runtime):
    settings = ["--set", "box=3", "--set", "depth=3", "--set", "cells=12", "--samples", "1"]
    for result in suite.results("halo", runtime, 8, *settings):
        if result.metric == "fill_time":
            assert min(result.check["boxes"]) < 8
        else:
            assert result.check == expected_check(result.params, RANK_GRIDS[8])


def test_one_wrong_bit_is_wrong(corrupted):
    spoilt, *others = corrupted("halo-shmem")
    assert (spoilt.status, spoilt.check["wrong_cells"]) == ("wrong", 1)
    assert [result.status for result in others] == ["ok", "ok"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (["neighbours=18"], "neighbours takes 6 or 26, not 18"),
        (["box=2", "depth=3"], "set depth to at most 2, or box to at least 3"),
        (["depth=5"], "from 1 to 4, not '5'"),
        (["cells=30"], "a multiple of 4, such as 28 or 32"),
    ],
)
def test_an_impossible_size_says_what_would_work(suite, settings, advice):
    arguments = [word for setting in settings for word in ("--set", setting)]
    outcome, _ = suite.launch("mpi", 1, suite.program("mpi", "halo-mpi"), *arguments)
    assert outcome.exit_status == 2
    assert advice in outcome.log.read_text()


def test_a_mesh_beyond_the_memory_says_how_many_nodes_it_takes(suite):
    arguments = ["--variant", "mpi/two-sided", "--set", "box=8192"]
    _, output = suite.launch("mpi", 1, suite.program("mpi", "halo-mpi"), *arguments)
    [result] = output.results
    assert result.status == "unsupported"
    assert "choose a smaller one, or at least" in result.message

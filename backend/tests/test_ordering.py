from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from backend.tests.generated import START
from pgaswatch.documents.ancestry import ancestors
from pgaswatch_server.history.ordering import Node, branch_history


def graph_of(**commits):
    return {
        name: Node(parents.split() if parents else [], START + timedelta(hours=hour))
        for name, (parents, hour) in commits.items()
    }


@given(st.lists(st.integers(0, 5), min_size=1, max_size=12), st.booleans())
def test_a_chain_keeps_its_order_whatever_its_dates(hours, head_is_known):
    names = [f"c{number}" for number in range(len(hours))]
    graph = graph_of(**dict(zip(names, zip([None, *names], hours, strict=False), strict=True)))

    assert branch_history(graph, names[-1] if head_is_known else None, names, []) == names


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3)), min_size=1, max_size=8))
def test_any_graph_even_with_cycles_places_each_commit_once(links):
    graph = graph_of(**{f"c{n}": (f"c{parent}", hour) for n, (parent, hour) in enumerate(links)})

    assert sorted(branch_history(graph, None, graph, [])) == sorted(graph)
    with_head = branch_history(graph, "c0", graph, [])
    assert "c0" in with_head
    assert len(set(with_head)) == len(with_head)


def test_commits_pushed_since_the_graph_extend_it_and_side_branches_do_not():
    graph = graph_of(a=(None, 0), b=("a", 1), side=("a", 5), c=("b", 0), far=("unknown", 9))

    assert branch_history(graph, "b", graph, ["a", "b"]) == ["a", "b", "c", "far"]


def test_a_rewound_head_abandons_what_lay_under_it():
    graph = graph_of(a=(None, 0), b=("a", 1), c=("b", 2))

    assert branch_history(graph, "a", graph, graph) == ["a"]


def test_a_shallow_graph_keeps_the_history_before_its_gap():
    graph = graph_of(a=(None, 0), b=("a", 1), y=("x", 8), z=("y", 9))

    assert branch_history(graph, "z", graph, graph) == ["a", "b", "y", "z"]


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3)), min_size=1, max_size=8),
    st.sampled_from([None, "c0"]),
    st.integers(0, 3),
)
def test_the_newest_commits_child_goes_last_and_moves_no_other(links, head, hour):
    """An upload relies on this to place such a commit without reading the history."""
    parents = [f"c{parent}" if parent < n else "unknown" for n, (parent, _) in enumerate(links)]
    graph = graph_of(**{f"c{n}": (parents[n], link[1]) for n, link in enumerate(links)})
    before = branch_history(graph, head, graph, [])

    graph |= graph_of(child=(before[-1], hour))

    assert branch_history(graph, head, graph, []) == [*before, "child"]


PULLED = {"a": (None, 0), "b": ("a", 1), "c": ("b", 2), "side": ("a", 3), "pull": ("side c", 4)}


def test_a_pull_keeps_the_measured_side_as_the_mainline():
    graph = graph_of(**PULLED)

    assert branch_history(graph, "pull", graph, graph, {"a", "c"}) == ["a", "b", "c", "pull"]
    assert branch_history(graph, "pull", graph, graph, {"a"}) == ["a", "side", "pull"]


def test_a_measured_commit_of_the_other_side_follows_its_fork():
    graph = graph_of(**PULLED)

    history = branch_history(graph, "pull", graph, graph, {"b", "c", "side"})

    assert history == ["a", "side", "b", "c", "pull"]


def test_a_measured_commit_stays_while_an_unknown_parent_may_lead_to_it():
    partial = graph_of(**PULLED | {"pull": ("side d", 5)})
    merged, abandoned = (partial | graph_of(d=(parent, 4)) for parent in "ca")

    assert "c" in branch_history(partial, "pull", partial, partial, {"c"})
    assert "c" in branch_history(merged, "pull", merged, merged, {"c"})
    assert "c" not in branch_history(abandoned, "pull", abandoned, abandoned, {"c"})


@given(
    st.lists(st.tuples(st.lists(st.integers(0, 11), min_size=1, max_size=3), st.integers(0, 4))),
    st.sets(st.integers(0, 12)),
)
def test_the_history_has_every_measured_ancestor_and_no_other_in_the_order_of_ancestry(
    links, numbers
):
    commits = {"c0": (None, 0)}
    for n, (parents, hour) in enumerate(links, start=1):
        commits[f"c{n}"] = (" ".join(dict.fromkeys(f"c{parent % n}" for parent in parents)), hour)
    graph, head = graph_of(**commits), f"c{len(links)}"
    measured = {f"c{number}" for number in numbers} & graph.keys()

    history = branch_history(graph, head, graph, graph, measured)

    assert measured & {*ancestors(graph, [head])} <= {*history} <= {*ancestors(graph, [head])}
    for position, commit in enumerate(history):
        assert {*ancestors(graph, [commit])}.isdisjoint(history[position + 1 :])
